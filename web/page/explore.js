// What every mode but the editor draws: the verdict, the board, and the lists.

import { markTurns } from "./board.js";
import { byId } from "./dom.js";
import { drawLine } from "./line.js";
import { pick } from "./picker.js";
import { drawTools } from "./tools.js";
import { drawTurns } from "./turns.js";

/** @import { Turn, View } from "./api.js" */
/** @import { Page } from "./app.js" */
/**
 * @typedef {object} Scene How a mode differs from plain exploring.
 * @property {string} [headline]
 * @property {string} [detail]
 * @property {"good" | "bad"} [tone]
 * @property {boolean} [hidesValues]
 * @property {boolean} [isLocked] Whether the board takes no turn.
 * @property {Turn[]} [marked]
 * @property {Map<import("./tree.js").Ply, string>} [marks]
 * @property {(move: string) => void} [onTurn]
 */

/**
 * @param {string} headline
 * @param {string} detail
 * @param {Scene["tone"]} [tone]
 */
export function say(headline, detail, tone) {
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("verdict").dataset.tone = tone ?? "";
}

/**
 * @param {Page} page
 * @param {View} view
 * @param {Scene} [scene]
 */
export function drawGame(page, view, scene = {}) {
  const { ply } = page.state;
  const showsValues = !scene.hidesValues;
  const onTurn = scene.onTurn ?? ((move) => page.go({ ply: ply.after(move) }));
  const headline = scene.headline ?? view.ending ?? view.verdict;
  const hint = view.hint ? ` Running ${view.hint.replaceAll("`", '"')}.` : "";
  const detail = scene.detail ?? (view.ending ? "" : `${view.task}.${hint}`);
  pick(view, {
    turns: scene.isLocked ? [] : view.turns,
    showsValues,
    onStep: (isRemoving) =>
      say(headline, isRemoving ? "A mill! Choose a stone to remove." : detail, scene.tone),
    onTurn,
  });
  markTurns(scene.marked ?? []);
  drawTurns(showsValues ? view.turns : [], onTurn);
  byId("in-full").hidden = !view.brief;
  drawLine(page, view, scene.marks ?? new Map());
  drawTools(view, showsValues);
}

/** @type {import("./app.js").Mode} */
export function exploreMode(page) {
  return async (view) => () => drawGame(page, view);
}
