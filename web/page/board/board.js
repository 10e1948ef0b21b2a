// Draws a board, and turns a click, a touch, a drag or a key into the choice of a point. It knows no rules.

import { make, makeSvg } from "../dom.js";

/** @import { OutcomeName, Side, Steps, View } from "../api/types.js" */
/** @typedef {[number, number]} Place Columns from the left and rows from the top, 0 to 6. */
/**
 * @typedef {object} Look How a point is drawn.
 * @property {Side | null} stone
 * @property {"movable" | "target" | "removable" | "editable"} [role] Without one, choosing it plays nothing.
 * @property {OutcomeName | "unknown" | "open"} [badge]
 * @property {boolean} [isSelected]
 * @property {boolean} [isLast]
 */
/** @typedef {{turn: Steps, kind: "best" | "wrong" | "reply" | "shown"} | {point: string}} Mark */
/** @typedef {ReturnType<typeof createBoard>} Board */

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
  unknown: "not known",
  open: "",
};

/** @param {Place} place */
function centre(place) {
  return place.map((steps) => MARGIN + PITCH * steps);
}

/** @param {Place} place */
function readingOrder([column, row]) {
  return 7 * row + column;
}

/** @param {View["lines"]} lines */
function gridOf(lines) {
  const path = lines.map(([one, other]) => `M${centre(one)}L${centre(other)}`).join("");
  const labels = [..."abcdefg"].flatMap((letter, index) => [
    makeSvg("text", { x: MARGIN + PITCH * index, y: 97.6 }, letter),
    makeSvg("text", { x: 2.2, y: MARGIN + PITCH * index }, String(7 - index)),
  ]);
  return [makeSvg("path", { class: "grid", d: path }), ...labels];
}

/**
 * An arrow for a move, a ring for a placement, a cross for a removal, and a halo for a point.
 * @param {Mark} mark
 * @param {(name: string) => number[]} at
 */
function shapesOf(mark, at) {
  if ("point" in mark) {
    const [cx, cy] = at(mark.point);
    return [makeSvg("circle", { class: "halo", cx, cy, r: STONE_RADIUS + 1.2 })];
  }
  const { from, to, removal } = mark.turn;
  const shapes = [];
  if (from && to) {
    const [[x, y], [endX, endY]] = [at(from), at(to)];
    const tip = Math.hypot(endX - x, endY - y) - 3.4;
    const angle = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
    const [d, transform] = [
      `M3 0H${tip}m-2.6 -2l2.6 2l-2.6 2`,
      `translate(${x} ${y}) rotate(${angle})`,
    ];
    shapes.push(makeSvg("path", { class: `arrow ${mark.kind}`, d, transform }));
  } else if (to) {
    const [cx, cy] = at(to);
    shapes.push(makeSvg("circle", { class: `ring ${mark.kind}`, cx, cy, r: STONE_RADIUS }));
  }
  if (removal) {
    shapes.push(
      makeSvg("path", { class: `cross ${mark.kind}`, d: `M${at(removal)}m-3 -3l6 6m0 -6l-6 6` }),
    );
  }
  return shapes;
}

/**
 * @param {HTMLButtonElement} button
 * @param {string} name
 * @param {Look} look
 */
function drawPoint(button, name, { stone, role, badge, isSelected, isLast }) {
  const classes = ["point", role, role && "active", isSelected && "selected", isLast && "last"];
  const words = [name, stone, role && SPOKEN[role], badge && SPOKEN[badge], isSelected && "chosen"];
  button.className = classes.filter(Boolean).join(" ");
  button.ariaLabel = words.filter(Boolean).join(", ");
  // The layers stay, so that a stone which is being dragged is not replaced.
  const [stoneLayer, badgeLayer] = button.children;
  stoneLayer.className = stone ? `stone ${stone}` : "";
  badgeLayer.className = badge ? `badge ${badge}` : "";
}

/**
 * @param {HTMLElement} element It gets the class `board`, and its content is replaced.
 * @param {object} options
 * @param {(name: string | null) => void} options.onChoice It gets null when the player backs out.
 */
export function createBoard(element, { onChoice }) {
  const grid = makeSvg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  const marks = makeSvg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true", class: "marks" });
  /** @type {Map<string, {button: HTMLButtonElement, place: Place}>} */
  const points = new Map();
  let wasDragged = false;
  element.classList.add("board");
  element.replaceChildren(grid, marks);
  // A click leaves the arrow keys to the page. They go from point to point only after the Tab key.
  element.onmousedown = (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  };

  /** @param {View["points"][0]} point */
  function addPoint({ name, place }) {
    // One stop for the Tab key.
    const button = make(
      "button",
      { tabIndex: points.size === 0 ? 0 : -1 },
      make("span", {}),
      make("span", {}),
    );
    [button.style.left, button.style.top] = centre(place).map((share) => `${share}%`);
    button.dataset.point = name;
    button.onclick = (event) => {
      if (!wasDragged || event.detail === 0) onChoice(name);
    };
    button.onpointerdown = (event) => drag(event, name, button);
    button.onkeydown = (event) => steer(event, place);
    button.onfocus = () =>
      points.forEach((point) => (point.button.tabIndex = point.button === button ? 0 : -1));
    points.set(name, { button, place });
    element.append(button);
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
    const stone = /** @type {HTMLElement} */ (button.firstElementChild);
    button.onpointermove = (event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!wasDragged && Math.hypot(x, y) < SLOP) return;
      wasDragged = true;
      if (!button.classList.contains("selected")) onChoice(name);
      button.dataset.dragged = "";
      stone.style.translate = `${x}px ${y}px`;
    };
    button.onpointerup = button.onpointercancel = (event) => {
      button.onpointermove = button.onpointerup = button.onpointercancel = null;
      delete button.dataset.dragged;
      stone.style.translate = "";
      const target = document.elementFromPoint(event.clientX, event.clientY)?.closest(".target");
      if (wasDragged && event.type === "pointerup" && target instanceof HTMLElement) {
        onChoice(target.dataset.point ?? null);
      }
    };
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Place} here
   */
  function steer(event, here) {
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

  return {
    /**
     * @param {Pick<View, "points" | "lines">} layout
     * @param {(name: string, stone: Side | null) => Look} lookOf
     */
    draw(layout, lookOf) {
      grid.replaceChildren(...gridOf(layout.lines));
      if (points.size === 0) {
        layout.points
          .toSorted((a, b) => readingOrder(a.place) - readingOrder(b.place))
          .forEach(addPoint);
      }
      for (const { name, stone } of layout.points) {
        const button = points.get(name)?.button;
        if (button) drawPoint(button, name, lookOf(name, stone));
      }
    },

    /** @param {Mark[]} shown They replace those before. */
    mark(shown) {
      const at = (/** @type {string} */ name) => centre(points.get(name)?.place ?? [3, 3]);
      marks.replaceChildren(...shown.flatMap((mark) => shapesOf(mark, at)));
    },
  };
}
