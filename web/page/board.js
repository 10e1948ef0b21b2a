// Draws the board, and turns a click, a touch, a drag or a key into the choice of a point.

import { byId, make, makeSvg } from "./dom.js";

/** @import { Colour, Outcome, Place, Turn, View } from "./api.js" */
/**
 * @typedef {object} Look How a point is drawn.
 * @property {Colour | null} stone
 * @property {"movable" | "target" | "removable" | "editable"} [role] Without one, choosing it plays nothing.
 * @property {Outcome | "unknown" | "open"} [badge]
 * @property {boolean} [isSelected]
 * @property {boolean} [isLast]
 */

/** In hundredths of the board's width. */
const MARGIN = 9.2;
const PITCH = (100 - 2 * MARGIN) / 6;
const STONE_RADIUS = 4.8;
/** A pointer that travels fewer pixels is a tap. */
const SLOP = 6;
/** @type {Record<string, Place | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SPOKEN = {
  movable: "can move",
  target: "free",
  removable: "can be removed",
  editable: "",
  win: "wins",
  draw: "draws",
  loss: "loses",
  unknown: "not covered",
  open: "",
};

const board = byId("board");
const grid = makeSvg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
const marks = makeSvg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true", class: "marks" });
/** @type {Map<string, {button: HTMLButtonElement, place: Place}>} */
const points = new Map();
/** @type {(name: string | null) => void} */
let choose = () => {};
let wasDragged = false;

/** @param {Place} place */
function centre(place) {
  return place.map((steps) => MARGIN + PITCH * steps);
}

/** @param {Place} place */
function readingOrder([column, row]) {
  return 7 * row + column;
}

/** @param {View} view */
function drawGrid(view) {
  const path = view.lines.map(([one, other]) => `M${centre(one)}L${centre(other)}`).join("");
  const labels = [..."abcdefg"].flatMap((letter, index) => [
    makeSvg("text", { x: MARGIN + PITCH * index, y: 97.6 }, letter),
    makeSvg("text", { x: 2.2, y: MARGIN + PITCH * index }, String(7 - index)),
  ]);
  grid.replaceChildren(makeSvg("path", { class: "grid", d: path }), ...labels);
  if (points.size > 0) {
    return;
  }
  board.append(grid, marks);
  for (const { name, place } of view.points.toSorted(
    (a, b) => readingOrder(a.place) - readingOrder(b.place),
  )) {
    // One stop for the Tab key. The arrow keys go from point to point.
    const button = make("button", { tabIndex: points.size === 0 ? 0 : -1 });
    [button.style.left, button.style.top] = centre(place).map((share) => `${share}%`);
    button.dataset.point = name;
    button.onclick = (event) => {
      if (!wasDragged || event.detail === 0) choose(name);
    };
    button.onpointerdown = (event) => drag(event, name, button);
    button.onkeydown = (event) => steer(event, place);
    button.onfocus = () =>
      points.forEach((it) => (it.button.tabIndex = it.button === button ? 0 : -1));
    points.set(name, { button, place });
    board.append(button);
  }
}

/**
 * @param {View} view
 * @param {(name: string, stone: Colour | null) => Look} lookOf
 * @param {typeof choose} onChoice It gets null when the player backs out.
 */
export function drawBoard(view, lookOf, onChoice) {
  drawGrid(view);
  choose = onChoice;
  for (const point of view.points) {
    const { stone, role, badge, isSelected, isLast } = lookOf(point.name, point.stone);
    const button = points.get(point.name)?.button;
    if (!button) continue;
    const classes = ["point", role, role && "active", isSelected && "selected", isLast && "last"];
    const words = [
      point.name,
      stone,
      role && SPOKEN[role],
      badge && SPOKEN[badge],
      isSelected && "chosen",
    ];
    button.className = classes.filter(Boolean).join(" ");
    button.ariaLabel = words.filter(Boolean).join(", ");
    const layers = [stone && `stone ${stone}`, badge && `badge ${badge}`];
    button.replaceChildren(
      ...layers.flatMap((className) => (className ? make("span", { className }) : [])),
    );
  }
}

/**
 * An arrow for a move, a ring for a placement and a cross for a removal.
 * @param {Turn[]} turns
 */
export function markTurns(turns) {
  const at = (/** @type {string} */ name) => centre(points.get(name)?.place ?? [3, 3]);
  marks.replaceChildren();
  for (const { from, to, removal } of turns) {
    if (from && to) {
      const [[x, y], [endX, endY]] = [at(from), at(to)];
      const tip = Math.hypot(endX - x, endY - y) - 3.4;
      const angle = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
      const d = `M3 0H${tip}m-2.6 -2l2.6 2l-2.6 2`;
      marks.append(
        makeSvg("path", { class: "arrow", d, transform: `translate(${x} ${y}) rotate(${angle})` }),
      );
    } else if (to) {
      const [cx, cy] = at(to);
      marks.append(makeSvg("circle", { class: "ring", cx, cy, r: STONE_RADIUS }));
    }
    if (removal) {
      marks.append(makeSvg("path", { class: "cross", d: `M${at(removal)}m-3 -3l6 6m0 -6l-6 6` }));
    }
  }
}

/**
 * @param {PointerEvent} down
 * @param {string} name
 * @param {HTMLButtonElement} button
 */
function drag(down, name, button) {
  wasDragged = false;
  if (down.button !== 0 || !button.classList.contains("movable")) return;
  button.setPointerCapture(down.pointerId);
  const stone = () => /** @type {HTMLElement | null} */ (button.querySelector(".stone"));
  button.onpointermove = (event) => {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!wasDragged && Math.hypot(x, y) < SLOP) return;
    wasDragged = true;
    if (!button.classList.contains("selected")) choose(name);
    button.classList.add("dragged");
    stone()?.style.setProperty("translate", `${x}px ${y}px`);
  };
  button.onpointerup = button.onpointercancel = (event) => {
    button.onpointermove = button.onpointerup = button.onpointercancel = null;
    button.classList.remove("dragged");
    stone()?.style.removeProperty("translate");
    const target = document.elementFromPoint(event.clientX, event.clientY)?.closest(".target");
    if (wasDragged && event.type === "pointerup" && target instanceof HTMLElement) {
      choose(target.dataset.point ?? null);
    }
  };
}

/**
 * @param {KeyboardEvent} event
 * @param {Place} here
 */
function steer(event, here) {
  if (event.key === "Escape") choose(null);
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey || event.metaKey) return;
  event.preventDefault();
  const ahead = [...points.values()].flatMap(({ button, place }) => {
    const [x, y] = [place[0] - here[0], place[1] - here[1]];
    const along = x * direction[0] + y * direction[1];
    const aside = Math.abs(x * direction[1] + y * direction[0]);
    // A point on the same line comes before any that is not.
    return along > 0 ? { button, distance: along + 10 * aside } : [];
  });
  ahead.sort((one, other) => one.distance - other.distance)[0]?.button.focus();
}
