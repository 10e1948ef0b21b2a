// Puzzles. The start is the puzzle, and a turn after it is a try.

import { call, randomSeed } from "./api.js";
import { byId } from "./dom.js";
import { Refusal } from "./errors.js";
import { drawGame } from "./explore.js";
import { during } from "./status.js";
import { Ply } from "./tree.js";

/** @param {import("./app.js").Page} page */
export function newPuzzle(page) {
  const [phase, goal] = ["phase", "goal"].map((id) => byId(id, HTMLSelectElement).value);
  during("Finding a puzzle…", async () => {
    const { state } = page;
    const { position } = await call("puzzle", {
      variant: state.variant,
      phase,
      goal,
      seed: randomSeed(),
    });
    if (page.state === state)
      page.go({ mode: "puzzle", start: position, ply: new Ply(), record: "" });
  });
}

/** @type {import("./app.js").Mode} */
export function puzzleMode(page) {
  byId("new-puzzle").onclick = () => newPuzzle(page);
  byId("try-again").onclick = () => page.go({ ply: new Ply() }, "replace");
  /** @param {string} move */
  const onTurn = (move) => page.go({ ply: new Ply().after(move) }, "replace");

  return async (view) => {
    const [move = ""] = page.state.ply.moves();
    const attempt = await call("attempt", {
      variant: view.variant,
      position: view.start,
      move,
    }).catch((error) => {
      if (error instanceof Refusal) return null;
      throw error;
    });
    return () => {
      const solved = attempt?.solved ?? null;
      byId("try-again").hidden = solved !== false;
      byId("give-up").hidden = !attempt || solved === true;
      byId("give-up").onclick = () => attempt && onTurn(attempt.answer);
      const verdict = solved ? "That is the answer" : "Not that one";
      drawGame(page, view, {
        headline: !attempt
          ? "This position is no puzzle"
          : solved === null
            ? attempt.task
            : verdict,
        detail: !attempt ? "Ask for a new one." : (attempt.words ?? "Only one turn does it."),
        tone: solved === null ? undefined : solved ? "good" : "bad",
        hidesValues: true,
        isLocked: !attempt || solved !== null,
        marked: attempt?.refutation ? [attempt.refutation] : [],
        onTurn,
      });
    };
  };
}
