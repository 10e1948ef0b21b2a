// The move list, and going back and forth in it.

import { byId, make, refill } from "./dom.js";
import { Ply, inOrder } from "./tree.js";

/** @import { Page } from "./app.js" */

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
  for (const [id, step] of Object.entries(STEPS)) {
    byId(id).onclick = () => page.go({ ply: step(page.state.ply) }, "replace");
  }
  byId("cut").onclick = () => page.go({ ply: page.state.ply.cut() });
  document.onkeydown = (event) => {
    const id = KEYS[event.key];
    const isTyping =
      event.target instanceof Element && event.target.matches("input, textarea, select");
    const isTaken = event.defaultPrevented || event.altKey || event.metaKey || isTyping;
    if (id && !isTaken && byId(id).offsetParent) {
      event.preventDefault();
      page.go({ ply: STEPS[id](page.state.ply) }, "replace");
    }
  };
}

/**
 * @param {Page} page
 * @param {import("./api.js").View} view
 * @param {Map<Ply, string>} marks Such as ?? for a blunder.
 */
export function drawLine(page, view, marks) {
  const { ply: current, mode } = page.state;
  const lines = [make("span", {})];
  let needsNumber = true;
  for (const item of inOrder(current.root())) {
    if (item === "(") {
      lines.push(make("span", { className: "branch" }, "("));
    } else if (item === ")") {
      const [outer, inner] = lines.splice(-2);
      inner.append(") ");
      outer.append(inner);
      lines.push(outer);
    } else {
      const half = halfMove(item, view) + 1;
      needsNumber ||= item.moves().length - 1 === view.second_in_a_row;
      const number = half % 2 === 0 ? `${half / 2}. ` : needsNumber ? `${(half - 1) / 2}… ` : "";
      const mark = marks.get(item) ?? "";
      const properties = {
        className: mark && "mistake",
        ariaCurrent: item === current ? "step" : null,
        onclick: () => page.go({ ply: item }),
      };
      lines.at(-1)?.append(make("button", properties, number + item.move + mark), " ");
    }
    needsNumber = !(item instanceof Ply);
  }
  const list = byId("line");
  refill(list, [...lines[0].childNodes]);
  const shown = list.querySelector("[aria-current]");
  list.scrollTop = shown instanceof HTMLElement ? shown.offsetTop - list.clientHeight / 2 : 0;
  for (const [id, step] of Object.entries({ ...STEPS, cut: STEPS.back })) {
    byId(id, HTMLButtonElement).disabled = step(current) === current;
  }
  byId("cut").hidden = mode === "play";
}

/**
 * Its place among the turns of a game that White began, from 1, where a side that is passed over has one too.
 * @param {Ply} ply
 * @param {import("./api.js").View} view
 */
function halfMove(ply, view) {
  const plies = ply.moves().length;
  const isAfterAPass = plies > (view.second_in_a_row ?? Infinity);
  return plies + Number(view.start_side === "black") + Number(isAfterAPass);
}

/**
 * @param {Ply} ply
 * @param {import("./api.js").View} view
 */
export function moverOf(ply, view) {
  return halfMove(ply, view) % 2 === 1 ? "white" : "black";
}
