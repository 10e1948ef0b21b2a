// The move list, going back and forth in it, and changing it.

import { byId, enable, make, refill } from "../dom.js";
import { Ply, inOrder } from "../game/tree.js";

/** @import { View } from "../api/types.js" */
/** @import { Page } from "../app.js" */

/** @type {Record<string, (ply: Ply) => Ply>} */
const STEPS = {
  first: (ply) => ply.root(),
  back: (ply) => ply.parent ?? ply,
  forward: (ply) => ply.children[0] ?? ply,
  last: (ply) => ply.end(),
};
/** @type {Record<string, string | undefined>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

/** @param {Page} page */
export function bindLine(page) {
  const { study } = page;
  for (const [id, step] of Object.entries(STEPS)) {
    byId(id).onclick = () => page.goTo(step(study.ply), "replace");
  }
  byId("cut").onclick = () => page.update({ note: study.cut() });
  byId("undo").onclick = () => {
    if (study.mode === "puzzle" || study.mode === "edit") study.mode = "explore";
    page.update({ note: study.undo() });
  };
  byId("promote").onclick = () => {
    study.ply.path().forEach((ply) => ply.promote());
    page.update();
  };
  const comment = byId("comment", HTMLTextAreaElement);
  comment.oninput = () => {
    [study.ply.comment, study.ply.preface] = [comment.value, ""];
    page.remember();
  };
  document.onkeydown = (event) => {
    const id = KEYS[event.key];
    const isTyping =
      event.target instanceof Element && event.target.matches("input, textarea, select");
    if (id && !(event.defaultPrevented || event.altKey || event.metaKey || isTyping)) {
      event.preventDefault();
      byId(id).click();
    }
  };
}

/**
 * What needs no call.
 * @param {Page} page
 */
export function drawSteps({ study }) {
  const { ply, mode } = study;
  const isInGame = mode !== "puzzle" && mode !== "edit";
  for (const [id, step] of Object.entries(STEPS)) enable(id, isInGame && step(ply) !== ply);
  enable("best", false);
  enable("undo", study.removed.length > 0);
  enable("cut", ply.parent !== null);
  enable("promote", !ply.isInMainLine());
  byId("comment", HTMLTextAreaElement).value = `${ply.preface}\n${ply.comment}`.trim();
}

/**
 * @param {Page} page
 * @param {View} view
 * @param {(ply: Ply) => string} [markOf] Such as ?? for a blunder.
 */
export function drawLine(page, view, markOf = () => "") {
  const { game, ply: current } = page.study;
  const lines = [make("span", {})];
  let lastNumber = NaN;
  for (const item of inOrder(game.root)) {
    if (item === "(") {
      lines.push(make("span", { className: "branch" }, "("));
    } else if (item === ")") {
      const [outer, inner] = lines.splice(-2);
      inner.append(") ");
      outer.append(inner);
      lines.push(outer);
    }
    if (!(item instanceof Ply)) {
      lastNumber = NaN;
      continue;
    }
    const { number, label } = game.numberOf(item, view);
    const [ours, start] = [
      markOf(item),
      number === lastNumber ? "" : `${label.replace("...", "…")} `,
    ];
    const marks = [...new Set([...item.marks, ours])].join("");
    const properties = {
      className: [ours && "mistake", (item.comment || item.preface) && "remarked"]
        .filter(Boolean)
        .join(" "),
      ariaCurrent: item === current ? "step" : null,
      onclick: () => page.goTo(item),
    };
    lines[lines.length - 1].append(make("button", properties, start + item.move + marks), " ");
    lastNumber = number;
  }
  const list = byId("line");
  const { scrollTop } = list;
  refill(list, [...lines[0].childNodes]);
  list.scrollTop = scrollTop;
  // It scrolls only when it must, so that a turn stays under the pointer.
  const shown = list.querySelector("[aria-current]");
  const [top, height] =
    shown instanceof HTMLElement ? [shown.offsetTop, shown.offsetHeight] : [0, 0];
  if (top + height < scrollTop + 4 || top + 4 > scrollTop + list.clientHeight) {
    list.scrollTop = top - list.clientHeight / 2;
  }
}
