// Positions into and out of the page: pasting, copying, and saving the diagram.

import { call } from "./api.js";
import { byId, save } from "./dom.js";
import { Refusal } from "./errors.js";
import { announce, during } from "./status.js";
import { Ply } from "./tree.js";

/** @import { Page } from "./app.js" */

const field = byId("position", HTMLInputElement);
/** @type {{view: import("./api.js").View, showsValues: boolean} | null} */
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
  /** @param {string} position */
  const load = (position) =>
    during("Reading the position…", async () => {
      const view = await call("view", { variant: page.state.variant, position });
      const mode = page.state.mode === "edit" ? "edit" : "explore";
      page.go({ mode, start: view.position, ply: new Ply(), record: "" });
    });
  byId("position-form").onsubmit = (event) => {
    event.preventDefault();
    load(field.value);
  };
  document.addEventListener("paste", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    const text = event.clipboardData?.getData("text").trim();
    if (text && !isTyping && page.state.mode !== "review") load(text);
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
 * @param {import("./api.js").View | null} view There is none while the editor's position is impossible.
 * @param {boolean} showsValues
 */
export function drawTools(view, showsValues) {
  shown = view && { view, showsValues };
  field.value = view?.position ?? "";
  for (const id of ["copy-position", "copy-fen", "copy-link", "save-diagram"]) {
    byId(id, HTMLButtonElement).disabled = !view;
  }
}
