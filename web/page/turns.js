// The list of every turn, best first.

import { markTurns } from "./board.js";
import { byId, make, refill } from "./dom.js";

/**
 * @param {import("./api.js").Choice[]} turns
 * @param {(move: string) => void} onTurn
 */
export function drawTurns(turns, onTurn) {
  // Where all that keep the outcome are best, the word would say nothing.
  const hasBest = turns.some((turn) => !turn.best && turn.outcome === turns[0].outcome);
  const rows = turns.map((turn) => {
    const button = make(
      "button",
      { onclick: () => onTurn(turn.move) },
      make("span", { className: `badge ${turn.outcome ?? "unknown"}`, ariaHidden: "true" }),
      make("b", {}, turn.move),
      make("span", { className: "words" }, turn.words),
      turn.best && hasBest ? make("span", { className: "best" }, "best") : "",
    );
    // After a tap, the pointer and the focus rest on some other turn of the next list.
    button.onpointermove = (event) => markTurns(event.pointerType === "touch" ? [] : [turn]);
    button.onfocus = () => markTurns(button.matches(":focus-visible") ? [turn] : []);
    button.onpointerleave = button.onblur = () => markTurns([]);
    return make("li", {}, button);
  });
  refill(byId("turns"), rows);
  byId("turns").scrollTop = 0;
}
