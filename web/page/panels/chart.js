// The outcome along a game, with a column for each position.

import { byId, make, refill } from "../dom.js";

const WORDS = { white: "White wins", draw: "Draw", black: "Black wins", unknown: "Not known" };

/**
 * @param {import("../api/types.js").GameObject} game
 * @param {number} current The plies to the position on the board, or -1 in a side line.
 * @param {(plies: number) => void} onJump
 */
export function drawChart(game, current, onJump) {
  const start = { label: "Start", move: "", mark: "", standing: game.standing };
  const columns = [start, ...game.turns].map(({ label, move, mark, standing }, plies) => {
    const column = make("button", {
      className: mark === "??" ? "ply mistake" : "ply",
      title: `${`${label} ${move}${mark}`.trim()}: ${WORDS[standing ?? "unknown"]}`,
      ariaCurrent: plies === current ? "step" : null,
      // The move list has the same positions for the keyboard.
      tabIndex: -1,
      onclick: () => onJump(plies),
    });
    column.dataset.standing = standing ?? "unknown";
    return column;
  });
  const lanes = [WORDS.white, WORDS.draw, WORDS.black].map((words) => make("span", {}, words));
  refill(byId("chart"), [
    make("div", { className: "lanes", ariaHidden: "true" }, ...lanes),
    ...columns,
  ]);
}
