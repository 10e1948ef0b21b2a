// Puzzles. One has its own position and turns, and leaves the player's games as they are.

import { call, randomSeed, stepsOf } from "../api/calls.js";
import { Refusal } from "../api/errors.js";
import { focusMarks } from "../board/reason.js";
import { byId, enable } from "../dom.js";
import { Game } from "../game/game.js";
import { during } from "../panels/status.js";
import { drawTools } from "../panels/tools.js";

/** @import { Attempt } from "../api/types.js" */
/** @import { Frame } from "../app.js" */
/** @import { Puzzle } from "../game/study.js" */

const WISHES = ["phase", "goal", "theme", "difficulty"];
/** Long enough to see one's own turn before the reply. */
const PAUSE_MS = 500;

/** @type {import("../app.js").Mode} */
export function puzzleMode(page) {
  const { study, table } = page;
  /** @type {{key: string, attempt: Attempt} | undefined} That of the puzzle's start. */
  let known;

  /** @param {Frame} frame */
  function findOne(frame) {
    const { variant } = frame.view;
    const wishes = Object.fromEntries(WISHES.map((id) => [id, byId(id, HTMLSelectElement).value]));
    const job = async () => {
      const { position } = await call("puzzle", { variant, ...wishes, seed: randomSeed() }, frame);
      study.puzzle = { variant, position, moves: [], isShown: false };
      page.update();
    };
    during("Finding a puzzle…", job, frame.signal);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} moves
   */
  function standAt(puzzle, moves, isShown = puzzle.isShown) {
    study.puzzle = { ...puzzle, moves, isShown };
    page.update({ how: "replace" });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Frame} frame
   */
  async function startOf({ variant, position }, frame) {
    const key = `${variant} ${position}`;
    if (known?.key !== key)
      known = { key, attempt: await call("attempt", { variant, position }, frame) };
    return known.attempt;
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Frame} frame
   */
  async function judge(puzzle, frame) {
    const [{ variant, position, moves }, { view }] = [puzzle, frame];
    const start = await startOf(puzzle, frame).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (!start) {
      return table.show({
        view,
        words: { headline: "This position is no puzzle", detail: "Ask for a new one." },
      });
    }
    const { task, line } = start;
    const wrong = moves.findIndex((move, place) => move !== line[place]);
    if (wrong >= 0 && wrong < moves.length - 1) return standAt(puzzle, moves.slice(0, wrong + 1));
    const isOnTheWay = wrong < 0 && moves.length < line.length;

    if (isOnTheWay && view.side !== view.start_side) {
      table.show({ view, words: { headline: "That is right", tone: "good" } });
      await new Promise((done) => setTimeout(done, PAUSE_MS));
      if (!frame.signal.aborted) standAt(puzzle, line.slice(0, moves.length + 1));
    } else if (isOnTheWay) {
      const detail = view.last
        ? `Right so far. The reply was ${view.last.move}. Go on.`
        : "Only one turn does it.";
      table.show({
        view,
        words: { headline: task, detail },
        onTurn: (move) => standAt(puzzle, [...moves, move]),
      });
      enable("give-up", () => standAt(puzzle, [...moves, line[moves.length]], true));
    } else {
      const [before, move] = [moves.slice(0, -1), moves[moves.length - 1]];
      const attempt = await call(
        "attempt",
        { variant, position, moves: before.join(" "), move },
        frame,
      );
      showVerdict(puzzle, attempt, frame);
    }
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Attempt} attempt That of its last turn, which has solved it or was wrong.
   * @param {Frame} frame
   */
  function showVerdict(puzzle, { solved, words, refutation, reason }, { view }) {
    const { moves } = puzzle;
    if (solved) {
      const isInFocus = reason?.shown_after === moves.length;
      const headline = puzzle.isShown ? "That was the solution" : "Solved";
      const marks = reason && isInFocus ? focusMarks(reason) : [];
      return table.show({ view, words: { headline, detail: words ?? "", tone: "good" }, marks });
    }
    const marks = [
      /** @type {const} */ ({ turn: stepsOf(moves[moves.length - 1]), kind: "wrong" }),
    ];
    table.show({
      view,
      words: { headline: "Not that one", detail: words ?? "", tone: "bad" },
      marks: refutation ? [...marks, { turn: refutation, kind: "reply" }] : marks,
    });
    enable("try-again", () => standAt(puzzle, moves.slice(0, -1)));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Frame} frame
   */
  function playOut({ variant, position, moves }, { view }) {
    const game = new Game(variant, position);
    const note = study.add(game);
    study.open(game, game.root.afterAll(moves));
    Object.assign(study, { mode: "play", person: view.start_side, strength: "perfect" });
    study.startMatch();
    page.update({ note });
  }

  return {
    place() {
      const { puzzle, game, ply, limits } = study;
      if (!puzzle) return game.at(ply, limits);
      const { variant, position, moves } = puzzle;
      return { variant, position, moves: moves.join(" "), move_limit: "0", repetitions: "0" };
    },

    show(frame) {
      const [{ puzzle }, { view }] = [study, frame];
      for (const id of ["try-again", "give-up"]) enable(id, false);
      enable("new-puzzle", () => findOne(frame));
      enable("play-out", puzzle && !view.ending && (() => playOut(puzzle, frame)));
      table.show({ view, words: { headline: puzzle ? "" : "Puzzles" } });
      drawTools(view, false);
      if (puzzle) during("Looking up…", () => judge(puzzle, frame), frame.signal);
      else findOne(frame);
    },
  };
}
