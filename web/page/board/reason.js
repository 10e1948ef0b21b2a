// A reason, as marks on the board.

import { stepsOf } from "../api/calls.js";

/** @import { ReasonObject, View } from "../api/types.js" */
/** @import { Mark } from "./board.js" */

/**
 * For the position after a mistake, or before it: the turn, what it allows or misses, and what that is about.
 * @param {string} played
 * @param {ReasonObject} reason
 * @param {View} view
 * @returns {Mark[]}
 */
export function reasonMarks(played, reason, view) {
  const [first, reply] = reason.line;
  /** @type {Mark[]} */
  const marks = [{ turn: stepsOf(played), kind: "wrong" }];
  if (first !== played) marks.push({ turn: stepsOf(first), kind: "best" });
  else if (reply) marks.push({ turn: stepsOf(reply), kind: "reply" });
  // Later in a long line, the same points hold other stones.
  const isNear = reason.shown_after <= 4;
  const taken = new Set(view.points.filter((point) => point.stone).map((point) => point.name));
  const stones = reason.stones.filter((name) => isNear && taken.has(name));
  return [...marks, ...[...stones, ...reason.points].map((point) => ({ point }))];
}

/**
 * For the position in which it shows.
 * @param {ReasonObject} reason
 * @returns {Mark[]}
 */
export function focusMarks(reason) {
  return [...reason.stones, ...reason.points].map((point) => ({ point }));
}
