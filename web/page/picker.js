// Narrows a position's turns down to one, a point at a time: a stone, where it goes, and what it removes.

import { drawBoard } from "./board.js";
import { drawHands } from "./hands.js";

/** @import { Choice, Colour, View } from "./api.js" */
/** @import { Look } from "./board.js" */

/**
 * The value of a step is that of the best turn that begins with it.
 * @param {Choice[]} turns Best first.
 */
function valueOf(turns) {
  const best = turns[0].outcome;
  return best && (best === "win" || turns.every((turn) => turn.outcome)) ? best : "unknown";
}

/**
 * @param {View} view
 * @param {object} options
 * @param {Choice[]} options.turns Those that may be played.
 * @param {boolean} options.showsValues
 * @param {(isRemoving: boolean) => void} options.onStep
 * @param {(move: string) => void} options.onTurn
 */
export function pick(view, { turns, showsValues, onStep, onTurn }) {
  /** @type {string | null} */
  let from = null;
  /** @type {string | null} Set while a mill waits for its removal. */
  let to = null;
  const isRemoving = () => to !== null || view.removal_pending;

  /**
   * What choosing a point would mean, and the turns that it would leave.
   * @param {string} name
   * @returns {[Look["role"], Choice[]]}
   */
  function meaning(name) {
    if (isRemoving()) {
      return [
        "removable",
        turns.filter((it) => it.from === from && it.to === to && it.removal === name),
      ];
    }
    const arrivals = turns.filter((it) => it.from === from && it.to === name);
    return arrivals.length > 0
      ? ["target", arrivals]
      : ["movable", turns.filter((it) => it.from === name)];
  }

  /**
   * @param {string} name
   * @param {Colour | null} stone
   * @returns {Look}
   */
  function lookOf(name, stone) {
    const [role, left] = meaning(name);
    const isLast =
      to === null && [view.last?.from, view.last?.to, view.last?.removal].includes(name);
    const shown = name === to ? view.side : to !== null && name === from ? null : stone;
    const look = { stone: shown, isLast, isSelected: name === (to ?? from) };
    if (left.length === 0) return look;
    // Once a stone is chosen, the values of the others would only distract.
    if (role === "movable" && from !== null) return { ...look, role };
    if (showsValues && turns[0].outcome) return { ...look, role, badge: valueOf(left) };
    return { ...look, role, badge: role === "target" && from !== null ? "open" : undefined };
  }

  /** @param {string | null} name */
  function choose(name) {
    const [role, left] = meaning(name ?? "");
    if (left.length === 0) {
      from = to = null;
    } else if (role === "movable") {
      from = from === name ? null : name;
    } else if (role === "target" && left[0].removal !== null) {
      to = name;
    } else {
      onTurn(left[0].move);
      return;
    }
    draw();
  }

  function draw() {
    const placed = to !== null && from === null ? 1 : 0;
    const inHand = { ...view.in_hand, [view.side]: view.in_hand[view.side] - placed };
    drawBoard(view, lookOf, choose);
    drawHands(inHand, view.ending ? null : view.side, isRemoving());
    onStep(isRemoving() && turns.length > 0);
  }

  draw();
}
