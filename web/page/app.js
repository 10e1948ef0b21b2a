// Draws the player's work in the mode that is chosen.
//
// Each change begins a frame. The rules alone draw the board first, so it never waits for values, and all
// that an earlier frame still waits for is dropped.

import { call } from "./api/calls.js";
import { byId } from "./dom.js";
import * as address from "./game/address.js";
import { MODES, Study } from "./game/study.js";
import { editMode } from "./modes/edit.js";
import { exploreMode } from "./modes/explore.js";
import { playMode } from "./modes/play.js";
import { puzzleMode } from "./modes/puzzle.js";
import { reviewMode } from "./modes/review.js";
import { bindGames, drawGames } from "./panels/games.js";
import { bindLimits, drawLimits } from "./panels/limits.js";
import { bindLine, drawSteps } from "./panels/line.js";
import { bindRules } from "./panels/rules.js";
import { clearError, during } from "./panels/status.js";
import { createTable } from "./panels/table.js";
import { bindTools } from "./panels/tools.js";
import { drawTurns } from "./panels/turns.js";

/** @import { ModeName } from "./game/study.js" */
/**
 * @typedef {object} Change
 * @property {"push" | "replace"} [how] Whether the browser's back button returns to the place before it.
 * @property {string} [note] What has just happened to the player's work.
 * @property {boolean} [isArrival] Whether the player has just come to this tab, or to this game.
 */
/**
 * @typedef {object} Frame
 * @property {import("./api/types.js").View} view By the rules alone, with no values.
 * @property {AbortSignal} signal It is aborted at the next change.
 * @property {string} note
 * @property {boolean} isArrival
 */
/**
 * @typedef {object} Page
 * @property {Study} study
 * @property {import("./panels/table.js").Table} table
 * @property {(change?: Change) => void} update Stores the study as it is now, and draws it.
 * @property {() => void} remember Only stores it.
 * @property {(ply: import("./game/tree.js").Ply, how?: Change["how"]) => void} goTo
 * @property {(mode: ModeName) => void} switchTo
 */
/**
 * A mode binds its controls once.
 * @callback Mode
 * @param {Page} page
 * @returns {{
 *   show: (frame: Frame) => void,
 *   place?: () => Record<string, string>,
 *   enter?: () => void,
 *   leave?: () => Promise<string>,
 * }} `place` names another position than the game's, and `leave` returns what to say.
 */

const NOT_STORED = "This browser cannot store your work, so save it before you reload.";

const study = Study.restore();
let current = new AbortController();

/** @type {Page} */
const page = {
  study,
  table: createTable(),
  update({ how = "push", note = "", isArrival = false } = {}) {
    address.write(study, how);
    show(study.store() ? note : `${note} ${NOT_STORED}`.trim(), isArrival);
  },
  remember() {
    study.store();
  },
  goTo(ply, how) {
    study.ply = ply;
    page.update({ how });
  },
  switchTo(mode) {
    during("Looking up…", async () => {
      const note = mode === study.mode ? "" : await modes[study.mode].leave?.();
      study.mode = mode;
      modes[mode].enter?.();
      page.update({ note, isArrival: true });
    });
  },
};

const modes = {
  explore: exploreMode(page),
  review: reviewMode(page),
  play: playMode(page),
  puzzle: puzzleMode(page),
  edit: editMode(page),
};
const drawRules = bindRules(page);
const tabs = [...byId("modes").querySelectorAll("button")];

/**
 * @param {string} note
 * @param {boolean} isArrival
 */
function show(note, isArrival) {
  current.abort();
  current = new AbortController();
  const [{ signal }, mode] = [current, modes[study.mode]];
  clearError();
  page.table.clear(note);
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.mode === study.mode ? "page" : null;
  for (const section of document.querySelectorAll("section")) {
    section.hidden = section.dataset.modes?.includes(study.mode) === false;
  }
  // They would act on the position that has gone.
  for (const button of document.querySelectorAll("button"))
    button.disabled ||= "frame" in button.dataset;
  byId("in-full").hidden = true;
  drawSteps(page);
  drawGames(page);
  drawTurns(page.table, []);

  const place = mode.place?.() ?? study.game.at(study.ply, study.limits);
  const job = async () => {
    const view = await call("view", { ...place, values: "false" }, { signal });
    drawLimits(study.limits, view);
    mode.show({ view, signal, note, isArrival });
    drawRules(view.variant, signal);
  };
  during("Looking up…", job, signal);
}

/** A bad link leaves the player's work as it was, with the error beside it. */
function followLink() {
  during("Looking up…", async () => {
    try {
      const note = await address.follow(study);
      page.update({
        how: "replace",
        note,
        isArrival: !new URLSearchParams(location.search).has("at"),
      });
    } catch (error) {
      show("", false);
      throw error;
    }
  });
}

for (const tab of tabs) {
  tab.onclick = () => page.switchTo(MODES.find((mode) => mode === tab.dataset.mode) ?? "explore");
}
byId("dismiss").onclick = clearError;
bindGames(page);
bindLimits(page);
bindLine(page);
bindTools(page);
addEventListener("popstate", () =>
  address.revisit(study) ? page.update({ how: "replace" }) : followLink(),
);
// After a reload, the stored work is newer than the address.
if (study.games.some(({ id }) => id === history.state?.game)) page.update({ how: "replace" });
else followLink();
