// The bar under the board: who is to move, and the stones in hand.

import { byId, make } from "../dom.js";

/** @import { Side } from "../api/types.js" */

export const NAMES = { white: "White", black: "Black" };

/**
 * @param {Record<Side, number>} inHand
 * @param {Side | null} mover
 */
export function drawHands(inHand, mover) {
  for (const side of /** @type {const} */ (["white", "black"])) {
    const hand = byId(`hand-${side}`);
    hand.classList.toggle("to-move", side === mover);
    hand.replaceChildren(
      make("span", { className: `stone ${side}` }),
      make("b", {}, NAMES[side]),
      make("span", { className: "spoken" }, side === mover ? " to move " : " "),
      inHand[side] > 0 ? `${inHand[side]} in hand` : "",
    );
  }
}
