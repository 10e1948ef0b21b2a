// A game against the tables, with the values hidden.

import { call, randomSeed } from "./api.js";
import { byId } from "./dom.js";
import { drawGame } from "./explore.js";
import { NAMES } from "./hands.js";
import { moverOf } from "./line.js";
import { during } from "./status.js";
import { Ply } from "./tree.js";

/** @import { View } from "./api.js" */

/** Long enough to see one's own turn before the reply. */
const PAUSE_MS = 350;
const NAMED_HINTS = 3;

/** @type {import("./app.js").Mode} */
export function playMode(page) {
  const person = byId("person", HTMLSelectElement);
  const strength = byId("strength", HTMLSelectElement);
  person.onchange = () =>
    page.go({ person: person.value === "black" ? "black" : "white" }, "replace");
  strength.onchange = () => page.go({ strength: strength.value }, "replace");
  byId("new-game").onclick = () => page.go({ start: "", ply: new Ply(), record: "" });

  /** @param {View} view */
  function gameSoFar(view) {
    return { variant: view.variant, position: view.start, moves: page.state.ply.moves().join(" ") };
  }

  /** @param {View} view */
  function reply(view) {
    const { state } = page;
    const asked = { ...gameSoFar(view), strength: state.strength, seed: randomSeed() };
    during(`${NAMES[view.side]} is thinking…`, async () => {
      const pause = new Promise((done) => setTimeout(done, PAUSE_MS));
      const [{ move }] = await Promise.all([call("reply", asked), pause]);
      // The back button then skips the position in which the opponent would only move again.
      if (page.state === state) page.go({ ply: state.ply.after(move) }, "replace");
    });
  }

  /**
   * Without the distances, following the hints might never win.
   * @param {View} view
   */
  function showHint(view) {
    const { state } = page;
    const asked = gameSoFar(view);
    during("Looking up…", async () => {
      const full = view.brief ? await call("view", { ...asked, brief: "false" }) : view;
      if (page.state === state) draw(full, true);
    });
  }

  /**
   * @param {View} view
   * @param {boolean} wantsHint
   */
  function draw(view, wantsHint) {
    const { state } = page;
    const isPersons = view.side === state.person && !view.ending;
    const best = view.turns.filter((turn) => turn.best).slice(0, NAMED_HINTS);
    const hint =
      best.map((turn) => `${turn.move} ${turn.words}.`).join(" ") ||
      "The best turn is not covered.";
    const before = view.last ? `The last turn was ${view.last.move}.` : "The values are hidden.";
    drawGame(page, view, {
      headline: view.ending ?? (isPersons ? "Your turn" : view.task),
      detail: view.ending ? "Review shows what decided it." : wantsHint ? `Hint: ${hint}` : before,
      hidesValues: true,
      onTurn: (move) => page.go({ ply: state.ply.alone().after(move) }),
      isLocked: !isPersons,
      marked: wantsHint ? best : [],
    });

    [person.value, strength.value] = [state.person, state.strength];
    Object.assign(byId("hint"), { disabled: !isPersons, onclick: () => showHint(view) });
    let own = state.ply;
    while (own.parent && moverOf(own, view) !== state.person) own = own.parent;
    Object.assign(byId("take-back"), {
      disabled: !own.parent,
      onclick: () => page.go({ ply: own.cut() }),
    });
  }

  return async (view) => () => {
    draw(view, false);
    // Looking back through the game does not make the opponent move again.
    if (view.side !== page.state.person && !view.ending && page.state.ply.children.length === 0) {
      reply(view);
    }
  };
}
