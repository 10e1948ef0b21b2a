// The list of every turn, best first.

import { byId, make, refill } from "../dom.js";

/**
 * @param {import("./table.js").Table} table
 * @param {import("../api/types.js").Choice[]} turns
 * @param {(move: string) => void} [onTurn]
 */
export function drawTurns(table, turns, onTurn) {
  // Where all that keep the outcome are best, the word would say nothing.
  const hasBest = turns.some((turn) => !turn.best && turn.outcome === turns[0].outcome);
  const rows = turns.map((turn) => {
    const button = make(
      "button",
      { onclick: () => onTurn?.(turn.move) },
      make("span", { className: `badge ${turn.outcome ?? "unknown"}`, ariaHidden: "true" }),
      make("b", {}, turn.move),
      make("span", { className: "words" }, turn.words),
      turn.best && hasBest ? make("span", { className: "best" }, "best") : "",
    );
    const preview = (/** @type {boolean} */ isShown) =>
      table.preview(isShown ? { turn, kind: "shown" } : null);
    // After a tap, the pointer and the focus rest on some other turn of the next list.
    button.onpointermove = (event) => preview(event.pointerType !== "touch");
    button.onfocus = () => preview(button.matches(":focus-visible"));
    button.onpointerleave = button.onblur = () => preview(false);
    return make("li", {}, button);
  });
  refill(byId("turns"), rows);
  byId("turns").scrollTop = 0;
}
