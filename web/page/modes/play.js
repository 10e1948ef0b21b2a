// A game against an opponent, with the values hidden. Its turns go into the same tree as all others.

import { call, randomSeed } from "../api/calls.js";
import { Refusal } from "../api/errors.js";
import { NAMES } from "../board/hands.js";
import { byId, enable } from "../dom.js";
import { Game } from "../game/game.js";
import { drawLine } from "../panels/line.js";
import { during } from "../panels/status.js";
import { drawTools } from "../panels/tools.js";

/** @import { View } from "../api/types.js" */
/** @import { Frame } from "../app.js" */
/** @import { Match } from "../game/study.js" */
/** @import { Ply } from "../game/tree.js" */

/** Long enough to see one's own turn before the reply. */
const PAUSE_MS = 350;
const RESULTS = { white: "1-0", black: "0-1", draw: "1/2-1/2" };

/** @type {import("../app.js").Mode} */
export function playMode(page) {
  const { study, table } = page;
  const person = byId("person", HTMLSelectElement);
  const strength = byId("strength", HTMLSelectElement);
  person.onchange = () => {
    // The opponent would otherwise make the player's turn at once.
    [study.person, study.match] = [person.value === "black" ? "black" : "white", null];
    page.update({ how: "replace" });
  };
  strength.onchange = () => {
    study.strength = strength.value;
    page.update({ how: "replace" });
  };
  byId("new-game").onclick = () => {
    const { variant, start } = study.game;
    const isFromEmptyBoard =
      byId("rules", HTMLSelectElement).selectedOptions[0]?.dataset.placing !== "no";
    const note = study.add(new Game(variant, isFromEmptyBoard ? "" : start));
    study.startMatch();
    page.update({ note });
  };

  /**
   * Takes the game there. What was taken back stays as a side line.
   * @param {Match} match
   * @param {Ply} ply
   * @param {"push" | "replace"} [how]
   */
  function standAt(match, ply, how) {
    const isOwn = match.from.every((move, place) => ply.moves()[place] === move);
    if (!isOwn) Object.assign(match, { from: ply.parent?.moves() ?? [], isMain: false });
    const own = ply.path().slice(match.from.length + (match.isMain ? 1 : 2));
    own.forEach((ply) => ply.promote());
    if (match.isMain && ply.isInMainLine() && ply.children.length === 0) study.game.result = null;
    Object.assign(match, { tip: ply.moves(), ended: "" });
    page.goTo(ply, how);
  }

  /**
   * @param {Match} match
   * @param {string} words
   * @param {keyof typeof RESULTS} result
   */
  function end(match, words, result) {
    match.ended = words;
    if (study.game.root.end() === study.ply) study.game.result = RESULTS[result];
    page.update({ how: "replace" });
  }

  /**
   * @param {Match} match
   * @param {Frame} frame
   */
  function reply(match, frame) {
    const { game, ply, limits } = study;
    const asked = { ...game.at(ply, limits), strength: study.strength, seed: randomSeed() };
    const job = async () => {
      const pause = new Promise((done) => setTimeout(done, PAUSE_MS));
      const { move } = await call("reply", asked, frame).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        throw new Refusal("The perfect opponent has no values for this position. Choose another.");
      });
      await pause;
      // The back button then skips the position in which the opponent would only move again.
      if (!frame.signal.aborted) standAt(match, ply.after(move), "replace");
    };
    during(`${NAMES[frame.view.side]} is thinking…`, job, frame.signal);
  }

  /**
   * @param {Match} match
   * @param {View} view
   */
  function bindTakingBack(match, view) {
    const { game, ply } = study;
    const isOwn = (/** @type {Ply} */ ply) =>
      ply.parent && game.numberOf(ply, view).side === study.person;
    const last = match.ended ? ply : ply.path().findLast(isOwn)?.parent;
    enable("take-back", last && (() => standAt(match, last)));
    const start = game.root.along(match.from);
    enable("start-play", (start !== ply || match.ended !== "") && (() => standAt(match, start)));
  }

  /**
   * @param {Match} match
   * @param {Frame} frame
   */
  function showMatch(match, frame) {
    const [{ game, ply, limits }, { view }] = [study, frame];
    const isAtTip = ply === game.root.along(match.tip);
    const over = view.ending ?? (isAtTip ? match.ended : "");
    const isPersons = view.side === study.person && !over;
    const before = view.last ? `The last turn was ${view.last.move}.` : "The values are hidden.";
    const words = {
      headline: over || (isPersons ? "Your turn" : view.task),
      detail: over
        ? "Review shows what decided it."
        : isAtTip
          ? before
          : "You are looking at another part of the game.",
    };
    const onTurn = isPersons
      ? (/** @type {string} */ move) => standAt(match, ply.after(move))
      : undefined;
    table.show({ view, words, onTurn });
    bindTakingBack(match, view);
    if (view.ending && isAtTip && view.standing && game.root.end() === ply) {
      game.result = RESULTS[view.standing];
      page.remember();
    }
    if (isAtTip && !isPersons && !over) reply(match, frame);
    if (!isPersons) return;

    const hint = async () => {
      const { best, turns } = await call(
        "view",
        { ...game.at(ply, limits), brief: "false" },
        frame,
      );
      const value = turns.find((turn) => turn.move === best?.move)?.words;
      const detail = best ? `Hint: ${best.move} ${value}.` : "The best turn is not known here.";
      table.show({
        view,
        words: { ...words, detail },
        onTurn,
        marks: best ? [{ turn: best, kind: "best" }] : [],
      });
    };
    const offer = async () => {
      if ((await call("offer", game.at(ply, limits), frame)).accepted) {
        return end(match, "The game is drawn by agreement.", "draw");
      }
      table.tell({ ...words, detail: "Your opponent plays on." });
    };
    enable("hint", () => during("Looking up…", hint, frame.signal));
    enable("offer-draw", isAtTip && (() => during("Thinking…", offer, frame.signal)));
    const winner = study.person === "white" ? "black" : "white";
    enable(
      "resign",
      isAtTip && (() => end(match, `You have resigned. ${NAMES[winner]} has won.`, winner)),
    );
  }

  return {
    enter() {
      // It asks again, unless the player comes back to where the game stood.
      if (study.ply.moves().join() !== study.match?.tip.join()) study.match = null;
    },

    show(frame) {
      const [{ match }, { view }] = [study, frame];
      [person.value, strength.value] = [study.person, study.strength];
      for (const id of ["hint", "take-back", "offer-draw", "resign"]) enable(id, false);
      byId("start-play").textContent = match ? "Try again" : "Play from here";
      drawLine(page, view);
      drawTools(view, false);
      if (match) return showMatch(match, frame);

      const start = () => {
        study.startMatch();
        page.update();
      };
      /** @param {string} move */
      const onTurn = (move) => standAt(study.startMatch(), study.ply.after(move));
      const isPersons = view.side === study.person;
      const detail = `Choose your side and your opponent. Then ${isPersons ? "make a turn" : "press Play from here"}.`;
      enable("start-play", !view.ending && start);
      table.show({
        view,
        words: view.ending ? { headline: view.ending } : { headline: view.task, detail },
        onTurn: isPersons ? onTurn : undefined,
      });
    },
  };
}
