// Every rule and every value comes from the Rust code, through `call`. docs/explorer.md has the keys.

import { limits } from "./address.js";
import { send } from "./transport.js";

/** @typedef {"white" | "black"} Colour */
/** @typedef {"win" | "draw" | "loss"} Outcome */
/** @typedef {Colour | "draw" | null} Standing Who wins, or null if that is not covered. */
/** @typedef {[number, number]} Place Columns from the left and rows from the top, 0 to 6. */
/** @typedef {{move: string, from: string | null, to: string | null, removal: string | null}} Turn */
/** @typedef {Turn & {outcome: Outcome | null, best: boolean, words: string}} Choice */
/**
 * @typedef {object} View
 * @property {string} variant
 * @property {string} start
 * @property {Colour} start_side
 * @property {number} [second_in_a_row] The plies before a side moves twice.
 * @property {string} position
 * @property {string} fen
 * @property {Colour} side
 * @property {boolean} removal_pending
 * @property {Record<Colour, number>} in_hand
 * @property {number} stones_a_side
 * @property {{name: string, place: Place, stone: Colour | null}[]} points
 * @property {[Place, Place][]} lines
 * @property {string} task
 * @property {string | null} ending
 * @property {Standing} standing
 * @property {string} verdict
 * @property {string | null} hint
 * @property {Turn | null} last
 * @property {Choice[]} turns Best first.
 * @property {boolean} brief Whether it lacks the distances, and the counts of losing replies.
 * @property {{move_limit: number | null, repetitions: number | null, words: string}} limits
 */
/**
 * @typedef {object} JudgedTurn
 * @property {string} move
 * @property {string} label
 * @property {Standing} standing
 * @property {string} mark
 * @property {string | null} mistake
 * @property {string[]} better
 * @property {string[]} own_marks
 * @property {string} comment
 * @property {Branch[]} variations
 */
/** @typedef {{comment: string, turns: JudgedTurn[], error: string | null}} Branch */
/**
 * @typedef {object} Game
 * @property {[string, string][]} tags
 * @property {string} title
 * @property {string[]} notes
 * @property {string | null} error
 * @property {string | null} variant
 * @property {string | null} start
 * @property {Standing} standing
 * @property {string} comment
 * @property {JudgedTurn[]} turns
 * @property {string[]} summary
 * @property {string | null} pgn
 */
/**
 * @typedef {object} Answers What each call returns.
 * @property {View} view
 * @property {{move: string}} reply
 * @property {{games: Game[]}} review
 * @property {{position: string}} puzzle
 * @property {{task: string, answer: string, solved: boolean | null, words: string | null, refutation: Turn | null}} attempt
 * @property {{svg: string}} diagram
 * @property {{variant: string, covered: number, sectors: number}} coverage
 */

/** The calls about a game. They all get the limits that the address has. */
const UNDER_LIMITS = ["view", "reply", "review"];

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Record<string, string>} parameters
 * @param {Blob | string} [text]
 * @returns {Promise<Answers[Name]>}
 */
export function call(name, parameters, text) {
  const all = UNDER_LIMITS.includes(name) ? { ...limits(), ...parameters } : parameters;
  return send(name, String(new URLSearchParams(all)), text);
}

export function randomSeed() {
  return String(Math.floor(Math.random() * 2 ** 32));
}
