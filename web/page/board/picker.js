// Narrows a position's turns down to one, a point at a time: a stone, where it goes, and what it removes.

/** @import { Choice, Side, View } from "../api/types.js" */
/** @import { Look } from "./board.js" */

const REMOVING = "A mill! Choose a stone to remove.";
const PROTECTED = "That stone stands in a mill. It is safe while there are others to take.";

/**
 * The value of a step is that of the best turn that begins with it.
 * @param {Choice[]} turns Best first.
 */
function valueOf(turns) {
  const best = turns[0].outcome;
  return best && (best === "win" || turns.every((turn) => turn.outcome)) ? best : "unknown";
}

/** It serves one position, and keeps what has been chosen while the values arrive. */
export class Picker {
  /** @type {string | null} */
  from = null;
  /** @type {string | null} Set while a mill waits for its removal. */
  to = null;
  /** Why the last choice did nothing. */
  objection = "";
  /** @type {Choice[]} Those that may be played. */
  turns = [];
  showsValues = false;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
  }

  isRemoving() {
    return this.turns.length > 0 && (this.to !== null || this.view.removal_pending);
  }

  /** What the player is to do next, if a turn is half made. */
  prompt() {
    return this.objection || (this.isRemoving() ? REMOVING : "");
  }

  inHand() {
    const { in_hand, side } = this.view;
    return { ...in_hand, [side]: in_hand[side] - Number(this.to !== null && this.from === null) };
  }

  /**
   * What choosing a point would mean, and the turns that it would leave.
   * @param {string} name
   * @returns {[Look["role"], Choice[]]}
   */
  #meaning(name) {
    const { turns, from, to } = this;
    if (this.isRemoving()) {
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
   * @param {Side | null} stone
   * @returns {Look}
   */
  lookOf(name, stone) {
    const [{ view, from, to }, [role, left]] = [this, this.#meaning(name)];
    const isLast =
      to === null && [view.last?.from, view.last?.to, view.last?.removal].includes(name);
    const shown = name === to ? view.side : to !== null && name === from ? null : stone;
    const look = { stone: shown, isLast, isSelected: name === (to ?? from) };
    if (left.length === 0) return look;
    // Once a stone is chosen, the values of the others would only distract.
    if (role === "movable" && from !== null) return { ...look, role };
    if (this.showsValues && this.turns[0].outcome) return { ...look, role, badge: valueOf(left) };
    return { ...look, role, badge: role === "target" && from !== null ? "open" : undefined };
  }

  /**
   * Returns the turn, once it is whole.
   * @param {string | null} name
   */
  choose(name) {
    const [role, left] = this.#meaning(name ?? "");
    const stone = this.view.points.find((point) => point.name === name)?.stone;
    this.objection = "";
    if (left.length === 0 && this.isRemoving() && stone && stone !== this.view.side) {
      this.objection = PROTECTED;
    } else if (left.length === 0) {
      this.from = this.to = null;
    } else if (role === "movable") {
      this.from = this.from === name ? null : name;
    } else if (role === "target" && left[0].removal !== null) {
      this.to = name;
    } else {
      this.from = this.to = null;
      return left[0].move;
    }
    return null;
  }
}
