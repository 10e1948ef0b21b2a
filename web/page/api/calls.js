// Every rule and every value comes from the Rust code, through `call`. docs/explorer.md has the keys.

import { send } from "./transport.js";

/** @import * as Api from "./types.js" */
/**
 * @typedef {object} Answers What each call returns.
 * @property {Api.View} view
 * @property {Api.OpponentsTurn} reply
 * @property {Api.Offer} offer
 * @property {Api.Explanation} reason
 * @property {Api.Games} review
 * @property {Api.PuzzleObject} puzzle
 * @property {Api.Attempt} attempt
 * @property {Api.Diagram} diagram
 * @property {Api.Coverage} coverage
 */
/** @typedef {{text?: Blob | string, signal?: AbortSignal}} Extras */

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Record<string, string>} parameters
 * @param {Extras} [extras]
 * @returns {Promise<Answers[Name]>}
 */
export async function call(name, parameters, extras = {}) {
  extras.signal?.throwIfAborted();
  const answer = await send(name, String(new URLSearchParams(parameters)), extras);
  extras.signal?.throwIfAborted();
  return answer;
}

export function randomSeed() {
  return String(Math.floor(Math.random() * 2 ** 32));
}

/**
 * The points that a turn touches.
 * @param {string} move Such as a1-a4xg7.
 * @returns {Api.Steps}
 */
export function stepsOf(move) {
  const [step, removal = null] = move.split("x");
  const [to = null, from = null] = step.split("-").filter(Boolean).reverse();
  return { move, from, to, removal };
}
