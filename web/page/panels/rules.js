// The choice of rules, and the notice of what is lacking for them.

import { call } from "../api/calls.js";
import { CAN_SOLVE } from "../api/transport.js";
import { byId } from "../dom.js";
import { Game } from "../game/game.js";
import { during } from "./status.js";

/** @import { Coverage } from "../api/types.js" */
/** @import { Page } from "../app.js" */

const ENDING = "f6,g7,b2/b4,f2,d2 w";

/** @param {Page} page */
export function bindRules(page) {
  const { study } = page;
  const menu = byId("rules", HTMLSelectElement);
  /** @type {Coverage | undefined} */
  let known;
  /** @type {string | undefined} */
  let wanted;

  menu.onchange = () => {
    const chosen = known?.games?.find(({ variant }) => variant === menu.value);
    if (!chosen) return;
    const news = [study.add(new Game(chosen.variant, chosen.has_placing ? "" : chosen.start))];
    if (!chosen.has_placing) {
      study.mode = "edit";
      news.unshift("This game is played here once all stones are placed. Set up its position.");
    } else if (study.mode === "puzzle") {
      study.puzzle = null;
    }
    page.update({ note: news.join(" ").trim() });
  };
  byId("ending").onclick = () => {
    study.mode = "explore";
    page.update({ note: study.add(new Game("std", ENDING)) });
  };

  /** @param {Coverage} coverage */
  function draw(coverage) {
    const { variant, covered, sectors, rules, games = [] } = coverage;
    // A visitor can do nothing about a game that a site lacks. Some share a few endings with one that it has.
    const offered = games.filter((game) => CAN_SOLVE || game.covered === game.sectors);
    const all = offered.some((game) => game.variant === variant) ? offered : [...offered, coverage];
    menu.replaceChildren(...all.map((game) => new Option(game.title, game.variant)));
    all.forEach(
      (game, place) => (menu.options[place].dataset.placing = game.has_placing ? "yes" : "no"),
    );
    menu.value = variant;
    byId("rules-words").textContent = rules.replace(/^.*: /, "");
    byId("coverage").hidden = covered === sectors;
    byId("covered").textContent =
      `${covered > 0 ? "Only some" : "No"} positions of this game have values here.`;
    byId("advice").hidden = !CAN_SOLVE;
    byId("solve").textContent = `malom solve${variant === "std" ? "" : ` --variant ${variant}`}`;
    byId("ending").hidden = variant !== "std";
    document.dispatchEvent(new CustomEvent("rules", { detail: variant }));
  }

  /**
   * @param {string} variant
   * @param {AbortSignal} signal
   */
  return (variant, signal) => {
    wanted = variant;
    if (known?.variant === variant) return void (menu.value = variant);
    const job = async () => {
      const coverage = await call("coverage", { variant, games: "true" });
      if (wanted === variant) draw((known = coverage));
    };
    during("Looking up…", job, signal);
  };
}
