// The bars above and below the board: who is to move, and the stones in hand.

import { byId, make } from "./dom.js";

/** @import { Colour } from "./api.js" */

export const NAMES = { white: "White", black: "Black" };

/**
 * @param {Record<Colour, number>} inHand
 * @param {Colour | null} mover
 * @param {boolean} isRemoving
 */
export function drawHands(inHand, mover, isRemoving) {
  for (const colour of /** @type {const} */ (["white", "black"])) {
    const count = inHand[colour];
    const stones = Array.from({ length: count }, () =>
      make("span", { className: `stone ${colour}` }),
    );
    byId(`hand-${colour}`).replaceChildren(
      make("b", {}, NAMES[colour]),
      colour === mover
        ? make("span", { className: "to-move" }, isRemoving ? "to remove" : "to move")
        : "",
      make("span", { className: "stones" }, ...stones),
      make("span", { className: "count" }, count > 0 ? `${count} in hand` : ""),
    );
  }
}
