// The list of games: opening a record, choosing a game, naming its players, and saving.

import { call } from "../api/calls.js";
import { Refusal } from "../api/errors.js";
import { byId, enable, make, save } from "../dom.js";
import { Game } from "../game/game.js";
import { counted } from "../game/study.js";
import { announce, during } from "./status.js";

/** @import { Page } from "../app.js" */

const PLAYERS = { "white-name": "White", "black-name": "Black" };

/** @param {Page} page */
export function bindGames(page) {
  const { study } = page;
  const menu = byId("games", HTMLSelectElement);
  const chooser = byId("record-file", HTMLInputElement);
  const field = byId("record", HTMLTextAreaElement);

  /** @param {Blob | string} text */
  function load(text) {
    during("Reading the games…", async () => {
      const { variant } = study.game;
      // Under the usual rules, a record may name its own.
      const isUsual =
        variant === "std" && (await call("view", { values: "false" })).variant === "std";
      const asked = { variant: isUsual ? "" : variant, values: "false" };
      const read = (await call("review", asked, { text })).games;
      if (read.length === 1 && read[0].start === null) throw new Refusal(read[0].error ?? "");
      const games = read.map((game) => Game.fromRecord(game, variant));
      const note = study.add(...games);
      study.open(games.find((game) => game.unread === null) ?? games[0]);
      study.mode = "review";
      if (text === field.value) field.value = "";
      byId("record-form", HTMLDetailsElement).open = false;
      page.update({ note, isArrival: true });
    });
  }

  byId("review-text").onclick = () => load(field.value);
  chooser.onchange = () => {
    if (chooser.files?.[0]) load(chooser.files[0]);
    chooser.value = "";
  };
  document.addEventListener("paste", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    if (!isTyping && study.mode === "review") load(event.clipboardData?.getData("text") ?? "");
  });
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const files = event.dataTransfer?.files ?? [];
    if (files.length === 0) return;
    event.preventDefault();
    if (files.length === 1) load(files[0]);
    else
      during("Reading the games…", () => Promise.reject(new Refusal("Drop one file at a time.")));
  };

  menu.onchange = () => {
    study.open(study.games[menu.selectedIndex]);
    page.update({ isArrival: true });
  };
  byId("close-game").onclick = () => page.update({ note: study.close([study.game]) });
  byId("close-others").onclick = () =>
    page.update({ note: study.close(study.games.filter((game) => game !== study.game)) });
  for (const [id, name] of Object.entries(PLAYERS)) {
    byId(id).oninput = () => {
      study.game.setTag(name, byId(id, HTMLInputElement).value);
      page.remember();
      drawMenu(page);
    };
  }

  /**
   * With the review's marks and reasons where they are on the page, and can be had.
   * @param {Game} game
   */
  async function written(game) {
    if (game.unread !== null) return `${game.unread.trim()}\n\n`;
    const view = await call("view", { ...game.at(game.root, study.limits), values: "false" });
    const review = (/** @type {Record<string, string>} */ wishes) =>
      game.review(game.asTree(view), { ...study.limits, ...wishes });
    const plain = () => review({ values: "false" });
    const isReviewed = game === study.game && study.mode === "review";
    const { pgn, error } = await (isReviewed ? review({ reasons: "true" }).catch(plain) : plain());
    if (pgn === null) throw new Refusal(`${game.title()}: ${error}`);
    return pgn;
  }

  /** @param {Game[]} games */
  function saveAll(games) {
    during("Saving…", async () => {
      let text = "";
      for (const game of games) text += await written(game);
      save("mill.pgn", "text/plain", text);
      announce(`Saved ${counted(games.length, "game")}`);
    });
  }
  byId("save-game").onclick = () => saveAll([study.game]);
  byId("save-all").onclick = () => saveAll(study.games);
}

/** @param {Page} page */
function drawMenu({ study: { games, game } }) {
  const menu = byId("games", HTMLSelectElement);
  const name = (/** @type {Game} */ game, /** @type {number} */ index) =>
    `${index + 1} of ${games.length}. ${game.title().slice(0, 100)}${game.error ? " (has an error)" : ""}`;
  menu.replaceChildren(...games.map((game, index) => new Option(name(game, index))));
  menu.selectedIndex = games.indexOf(game);
}

/** @param {Page} page */
export function drawGames(page) {
  const { games, game } = page.study;
  drawMenu(page);
  for (const [id, name] of Object.entries(PLAYERS))
    byId(id, HTMLInputElement).value = game.tag(name);
  enable("close-game", game.hasWork() || games.length > 1);
  enable("close-others", games.length > 1);
  enable("save-all", games.length > 1);
  byId("notes").replaceChildren(
    game.error ? make("li", { className: "fault" }, `The record stops here: ${game.error}`) : "",
    ...game.notes.map((note) => make("li", {}, note)),
  );
}
