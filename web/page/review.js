// The review of the main line, which may come from a record or from the board.

import { call } from "./api.js";
import { drawChart } from "./chart.js";
import { byId, make, refill, save } from "./dom.js";
import { Refusal } from "./errors.js";
import { drawGame } from "./explore.js";
import { during } from "./status.js";
import { fromText } from "./tree.js";

/** @import { Game, JudgedTurn, View } from "./api.js" */
/** @import { Ply } from "./tree.js" */

const NAMED_BETTER_TURNS = 3;

/** @param {Game} game */
function title(game) {
  /** @param {string} name */
  const tag = (name) => game.tags.find(([key]) => key.toLowerCase() === name)?.[1];
  const players =
    (tag("white") || tag("black")) && `${tag("white") ?? "?"} against ${tag("black") ?? "?"}`;
  return [players, tag("event"), tag("date")].filter(Boolean).join(", ");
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

  /** @param {Game} game */
  function open(game) {
    if (!game.start) throw new Refusal(game.error ?? "");
    shown = game;
    form.open = false;
    const variant = game.variant === "std" && !page.state.variant ? "" : (game.variant ?? "");
    page.go({
      mode: "review",
      variant,
      start: game.start,
      ply: fromText(movesOf(game)),
      record: game.pgn ?? "",
    });
  }

  /** @param {Blob | string} text */
  function load(text) {
    during("Reviewing…", async () => {
      const { games } = await call("review", { variant: page.state.variant }, text);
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
    /** @param {string} text */
    const review = async (text) => (await call("review", { variant: view.variant }, text)).games[0];
    if (fits(shown)) return shown;
    if (!moves) return undefined;
    const recorded = record ? await review(record) : undefined;
    return fits(recorded) ? recorded : review(`${view.start}\n${moves}`);
  }

  /**
   * @param {JudgedTurn} turn
   * @param {Ply} before
   */
  function mistakeRow(turn, before) {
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
      ` ${turn.mistake}. ${better.length > 0 ? "Better:" : ""}`,
      ...better,
      more > 0 ? ` and ${more} more` : "",
    );
  }

  /**
   * @param {Game} game
   * @param {Ply[]} line The start and each ply of the game.
   */
  function drawReport(game, line) {
    const current = line.indexOf(page.state.ply);
    byId("players").textContent = title(game);
    byId("comment").textContent =
      current === 0 ? game.comment : (game.turns[current - 1]?.comment ?? "");
    byId("summary").textContent = game.summary.join(" ");
    drawChart(game, current, (plies) => page.go({ ply: line[plies] }));
    refill(
      byId("mistakes"),
      game.turns.flatMap((turn, index) => (turn.mistake ? mistakeRow(turn, line[index]) : [])),
    );
    byId("save-record").hidden = !game.pgn;
    byId("save-record").onclick = () => save("mill.pgn", "text/plain", game.pgn ?? "");
  }

  return async (view) => {
    const game = await gameOnTheBoard(view);
    return () => {
      if (game !== shown) form.open = !game;
      shown = game;
      const line = page.state.ply.root().end().path();
      menu.selectedIndex = game ? loaded.indexOf(game) : -1;
      menu.hidden = loaded.length < 2;
      byId("report").hidden = !game;
      const stop = game?.error
        ? [make("li", { className: "fault" }, `The review stops here: ${game.error}`)]
        : [];
      byId("notes").replaceChildren(
        ...stop,
        ...(game?.notes ?? []).map((note) => make("li", {}, note)),
      );
      if (game) drawReport(game, line);
      drawGame(page, view, {
        marks: new Map(game?.turns.map((turn, index) => [line[index + 1], turn.mark])),
      });
    };
  };
}
