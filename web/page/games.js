// The choice of game, and the notice of what is lacking for it.

import { call } from "./api.js";
import { byId, make } from "./dom.js";
import { Ply } from "./tree.js";

const chooser = byId("game", HTMLSelectElement);
let drawn = "";

/** @param {import("./app.js").Page} page */
export function bindGames(page) {
  chooser.onchange = () => {
    // The empty board is no puzzle.
    const mode = page.state.mode === "puzzle" ? "explore" : page.state.mode;
    page.go({ mode, variant: chooser.value, start: "", ply: new Ply(), record: "" });
  };
}

/**
 * Makes any call that it needs, and returns what draws it.
 * @param {string} variant
 */
export async function prepareGame(variant) {
  const coverage = variant === drawn ? null : await call("coverage", { variant });
  return () => {
    // A link may name a game with house rules, or one that has no empty board to offer.
    chooser.querySelector(".linked")?.remove();
    if (![...chooser.options].some((option) => option.value === variant)) {
      chooser.append(make("option", { value: variant, className: "linked" }, variant));
    }
    chooser.value = variant;
    if (!coverage) return;
    const { covered, sectors } = coverage;
    drawn = variant;
    document.dispatchEvent(new CustomEvent("game", { detail: variant }));
    byId("coverage").hidden = covered === sectors;
    byId("covered").textContent =
      `Only ${covered} of the game's ${sectors} parts ${covered === 1 ? "has" : "have"} values so far.`;
    byId("solve").textContent = `malom solve${variant === "std" ? "" : ` --variant ${variant}`}`;
    byId("ending").hidden = variant !== "std";
  };
}
