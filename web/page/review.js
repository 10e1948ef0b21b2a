// The review of a record with its variations, or else of the main line on the board.

import { call } from "./api.js";
import { drawChart } from "./chart.js";
import { byId, make, refill, save } from "./dom.js";
import { Refusal } from "./errors.js";
import { drawGame } from "./explore.js";
import { during } from "./status.js";
import { Ply } from "./tree.js";

/** @import { Branch, Game, JudgedTurn, View } from "./api.js" */
/** @typedef {{turn: JudgedTurn, before: Ply, ply: Ply, branch: Branch}} Placed */

const NAMED_BETTER_TURNS = 3;

/** @param {Game} game */
function title(game) {
  /** @param {string} name */
  const tag = (name) => game.tags.find(([key]) => key.toLowerCase() === name)?.[1];
  const parts = new Set([game.title, tag("event"), tag("date")]);
  return [...parts].filter(Boolean).join(", ");
}

/**
 * Each turn of a line and of its variations, with its ply.
 * @param {Branch} branch
 * @param {Ply} start
 * @param {(before: Ply, move: string) => Ply | undefined} next Without a ply, the line ends.
 * @returns {Placed[]}
 */
function placed(branch, start, next) {
  const found = [];
  let before = start;
  for (const turn of branch.turns) {
    const ply = next(before, turn.move);
    if (!ply) break;
    found.push({ turn, before, ply, branch });
    before = ply;
  }
  // A line's own plies are made first, so that no variation takes their place.
  return found.flatMap((own) => [
    own,
    ...own.turn.variations.flatMap((variation) => placed(variation, own.before, next)),
  ]);
}

/** @param {Game} game */
function movesOf(game) {
  return game.turns.map((turn) => turn.move).join(" ");
}

/** @type {import("./app.js").Mode} */
export function reviewMode(page) {
  const form = byId("record-form", HTMLDetailsElement);
  const menu = byId("games", HTMLSelectElement);
  const chooser = byId("record-file", HTMLInputElement);
  /** @type {Game[]} Those of the last record. */
  let loaded = [];
  /** @type {Game | undefined} */
  let shown;
  /** @type {WeakMap<Game, string>} The limits that each was judged under. */
  const judgedUnder = new WeakMap();

  /**
   * @param {string} variant
   * @param {Blob | string} text
   */
  async function review(variant, text) {
    const limits = JSON.stringify(page.state.limits);
    const { games } = await call("review", { variant }, text);
    for (const game of games) judgedUnder.set(game, limits);
    return games;
  }

  /** @param {Game} game */
  function open(game) {
    if (!game.start) throw new Refusal(game.error ?? "");
    shown = game;
    form.open = false;
    const variant = game.variant === "std" && !page.state.variant ? "" : (game.variant ?? "");
    const ply = new Ply();
    placed(game, ply, (before, move) => before.after(move));
    page.go({ mode: "review", variant, start: game.start, ply, record: game.pgn ?? "" });
  }

  /** @param {Blob | string} text */
  function load(text) {
    during("Reviewing…", async () => {
      const games = await review(page.state.variant, text);
      const first = games.find((game) => game.start) ?? games[0];
      open(first);
      loaded = games;
      const name = (/** @type {Game} */ game) =>
        `${title(game) || "No names"}${game.error ? " (has an error)" : ""}`;
      menu.replaceChildren(
        ...games.map((game, index) => new Option(`${index + 1} of ${games.length}. ${name(game)}`)),
      );
    });
  }

  byId("review-text").onclick = () => load(byId("record", HTMLTextAreaElement).value);
  menu.onchange = () => during("Opening the game…", async () => open(loaded[menu.selectedIndex]));
  chooser.onchange = () => {
    if (chooser.files?.[0]) load(chooser.files[0]);
    chooser.value = "";
  };
  document.addEventListener("paste", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    if (!isTyping && page.state.mode === "review") load(event.clipboardData?.getData("text") ?? "");
  });
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const files = event.dataTransfer?.files ?? [];
    if (files.length === 0) return;
    event.preventDefault();
    if (files.length === 1) load(files[0]);
    else during("Reviewing…", () => Promise.reject(new Refusal("Drop one file at a time.")));
  };

  /**
   * The record's game as long as the main line is its own, and otherwise the bare turns.
   * @param {View} view
   */
  async function gameOnTheBoard(view) {
    const { ply, record } = page.state;
    const moves = ply.root().end().moves().join(" ");
    /** @param {Game | undefined} game */
    const fits = (game) =>
      game?.start === view.start && game.variant === view.variant && movesOf(game) === moves;
    const isCurrent = shown && judgedUnder.get(shown) === JSON.stringify(page.state.limits);
    if (isCurrent && fits(shown)) return shown;
    const recorded = record ? (await review(view.variant, record))[0] : undefined;
    if (fits(recorded)) return recorded;
    return moves ? (await review(view.variant, `${view.start}\n${moves}`))[0] : undefined;
  }

  /**
   * @param {Placed} mistake
   * @param {boolean} isInVariation
   */
  function mistakeRow({ turn, before }, isInVariation) {
    /** @param {string} move */
    const jumpTo = (move) => () => page.go({ ply: before.after(move) });
    const better = turn.better
      .slice(0, NAMED_BETTER_TURNS)
      .map((move) => make("button", { onclick: jumpTo(move) }, move));
    const more = turn.better.length - better.length;
    return make(
      "li",
      {},
      make(
        "button",
        { className: "mistake", onclick: jumpTo(turn.move) },
        `${turn.label} ${turn.move}${turn.mark}`,
      ),
      ` ${turn.mistake}${isInVariation ? ", in a variation" : ""}. ${better.length > 0 ? "Better:" : ""}`,
      ...better,
      more > 0 ? ` and ${more} more` : "",
    );
  }

  /**
   * @param {Game} game
   * @param {Placed[]} turns
   */
  function drawReport(game, turns) {
    const line = page.state.ply.root().end().path();
    const current = line.indexOf(page.state.ply);
    byId("players").textContent = title(game);
    const comments = turns
      .filter(({ ply }) => ply === page.state.ply)
      .flatMap(({ turn, branch }) =>
        branch !== game && turn === branch.turns[0] ? [branch.comment, turn.comment] : turn.comment,
      );
    byId("comment").textContent = current === 0 ? game.comment : comments.join(" ").trim();
    byId("summary").textContent = game.summary.join(" ");
    drawChart(game, current, (plies) => page.go({ ply: line[plies] }));
    refill(
      byId("mistakes"),
      turns.filter(({ turn }) => turn.mistake).map((row) => mistakeRow(row, row.branch !== game)),
    );
    byId("save-record").hidden = !game.pgn;
    byId("save-record").onclick = () => save("mill.pgn", "text/plain", game.pgn ?? "");
  }

  return async (view) => {
    const game = await gameOnTheBoard(view);
    return () => {
      if (game !== shown) form.open = !game;
      shown = game;
      // The user may have cut a variation from the board.
      const onBoard = (/** @type {Ply} */ before, /** @type {string} */ move) =>
        before.children.find((child) => child.move === move);
      const turns = game ? placed(game, page.state.ply.root(), onBoard) : [];
      menu.selectedIndex = game ? loaded.indexOf(game) : -1;
      menu.hidden = loaded.length < 2;
      byId("report").hidden = !game;
      const stops = [game, ...turns.flatMap(({ turn }) => turn.variations)].flatMap((branch) =>
        branch?.error
          ? make("li", { className: "fault" }, `The review stops here: ${branch.error}`)
          : [],
      );
      byId("notes").replaceChildren(
        ...stops,
        ...(game?.notes ?? []).map((note) => make("li", {}, note)),
      );
      if (game) drawReport(game, turns);
      drawGame(page, view, {
        marks: new Map(turns.map(({ ply, turn }) => [ply, turn.mark])),
      });
    };
  };
}
