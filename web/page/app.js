// Holds the state, and draws it in the mode that it names.

import * as address from "./address.js";
import { call } from "./api.js";
import { byId } from "./dom.js";
import { editMode } from "./edit.js";
import { exploreMode } from "./explore.js";
import { bindGames, prepareGame } from "./games.js";
import { bindLimits, drawLimits } from "./limits.js";
import { bindLine } from "./line.js";
import { playMode } from "./play.js";
import { newPuzzle, puzzleMode } from "./puzzle.js";
import { reviewMode } from "./review.js";
import { clearError, during } from "./status.js";
import { bindTools } from "./tools.js";

/** @import { State } from "./address.js" */
/**
 * @typedef {object} Page
 * @property {State} state A change replaces it, so a late answer can tell that it is late.
 * @property {(changes: Partial<State>, how?: "push" | "replace") => void} go Changes it, and draws.
 * @property {(changes: Partial<State>) => void} remember Changes it to what has been drawn already.
 */
/**
 * A mode binds its controls once. For each view it then makes any calls of its own, and returns
 * what draws it.
 * @typedef {(page: Page) => (view: import("./api.js").View) => Promise<() => void>} Mode
 */

/** @type {Page} */
const page = {
  state: address.fresh(),
  go(changes, how = "push") {
    page.state = { ...page.state, ...changes };
    address.write(page.state, how);
    show();
  },
  remember(changes) {
    page.state = { ...page.state, ...changes };
    address.write(page.state, "replace");
  },
};

const modes = {
  explore: exploreMode(page),
  review: reviewMode(page),
  play: playMode(page),
  puzzle: puzzleMode(page),
  edit: editMode(page),
};
const tabs = [...byId("modes").querySelectorAll("button")];

/** @param {{brief?: string}} [wishes] */
function show(wishes) {
  clearError();
  return during("Looking up…", async () => {
    const { state } = page;
    const { mode, variant, start, ply } = state;
    const moves = ply.moves().join(" ");
    const view = await call("view", { variant, position: start, moves, ...wishes });
    const drawGame = await prepareGame(view.variant);
    if (page.state !== state) return;
    // It stays even if the mode fails, because it may say why.
    drawGame();
    const draw = await modes[mode](view);
    if (page.state !== state) return;
    for (const tab of tabs) {
      tab.ariaCurrent = tab.dataset.mode === mode ? "page" : null;
    }
    for (const section of document.querySelectorAll("section")) {
      section.hidden = section.dataset.modes?.includes(mode) === false;
    }
    drawLimits(state.limits, view);
    draw();
  });
}

function followAddress() {
  return during("Looking up…", () => {
    page.state = address.read();
    return show();
  });
}

for (const tab of tabs) {
  const mode = address.modeNamed(tab.dataset.mode);
  tab.onclick = () => {
    if (mode === "puzzle") newPuzzle(page);
    else if (mode === "play") page.go({ mode, ply: page.state.ply.alone() });
    else page.go({ mode });
  };
}
byId("restart").onclick = () => page.go(address.fresh());
byId("in-full").onclick = () => show({ brief: "false" });
byId("dismiss").onclick = clearError;
bindGames(page);
bindLimits(page);
bindLine(page);
bindTools(page);
addEventListener("popstate", followAddress);
followAddress();
