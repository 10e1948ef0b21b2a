// Positions into and out of the page: pasting, copying, and saving the diagram.

import { call } from "../api/calls.js";
import { Refusal } from "../api/errors.js";
import { byId, save } from "../dom.js";
import { Game } from "../game/game.js";
import { announce, during } from "./status.js";

/** @import { View } from "../api/types.js" */
/** @import { Page } from "../app.js" */

const field = byId("position", HTMLInputElement);
/** @type {{view: View, showsValues: boolean} | null} */
let shown = null;

/** @param {string} text */
async function copy(text) {
  // Browsers lend the clipboard only to localhost and to https.
  if (!navigator.clipboard) {
    field.value = text;
    field.select();
    throw new Refusal(
      "This browser keeps its clipboard to itself. The text is selected, for you to copy.",
    );
  }
  await navigator.clipboard.writeText(text);
  announce("Copied");
}

/** @param {Page} page */
export function bindTools(page) {
  const { study } = page;
  /** @param {string} position */
  const load = (position) =>
    during("Reading the position…", async () => {
      const { variant } = (study.mode === "puzzle" && study.puzzle) || study.game;
      const view = await call("view", { variant, position, values: "false" });
      const isOnTheBoard = view.position === shown?.view.position;
      if (isOnTheBoard && study.mode !== "puzzle")
        return page.update({ note: "That is the position on the board." });
      const note = study.add(new Game(variant, view.position));
      if (study.mode === "play") study.person = view.side;
      if (study.mode === "puzzle") study.mode = "explore";
      page.update({ note });
    });
  byId("position-form").onsubmit = (event) => {
    event.preventDefault();
    load(field.value);
    field.blur();
  };
  document.addEventListener("paste", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    const text = event.clipboardData?.getData("text").trim();
    if (text && !isTyping && study.mode !== "review") load(text);
  });

  byId("copy-position").onclick = () => during("Copying…", () => copy(shown?.view.position ?? ""));
  byId("copy-fen").onclick = () => during("Copying…", () => copy(shown?.view.fen ?? ""));
  byId("copy-link").onclick = () => during("Copying…", () => copy(location.href));
  byId("save-diagram").onclick = () =>
    during("Drawing…", async () => {
      if (!shown) return;
      const { variant, position } = shown.view;
      const { svg } = await call("diagram", {
        variant,
        position,
        answer: String(shown.showsValues),
      });
      save("mill.svg", "image/svg+xml", svg);
    });
}

/**
 * @param {View | null} view There is none while the editor's position is impossible.
 * @param {boolean} showsValues
 */
export function drawTools(view, showsValues) {
  shown = view && { view, showsValues };
  // An answer must not undo what is being typed.
  if (field.value === field.defaultValue || field !== document.activeElement) {
    field.value = field.defaultValue = view?.position ?? "";
  }
  for (const id of ["copy-position", "copy-fen", "copy-link", "save-diagram"]) {
    byId(id, HTMLButtonElement).disabled = !view;
  }
}
