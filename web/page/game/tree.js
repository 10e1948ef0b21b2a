// The turns of a game, with their side lines, comments and marks.

/** @import { TreeTurn } from "../api/types.js" */

export class Ply {
  /** The turns up to here. */
  depth = 0;

  /**
   * The start of a game has no turn and no parent.
   * @param {string} move
   * @param {Ply | null} parent
   */
  constructor(move = "", parent = null) {
    this.move = move;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    /** @type {Ply[]} The first goes on with this line, and the others are side lines. */
    this.children = [];
    /** @type {string[]} The record's own, such as !?. */
    this.marks = [];
    this.comment = "";
    /** The comment before the first turn of a side line. */
    this.preface = "";
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.move === move);
  }

  /**
   * It is added if it is new.
   * @param {string} move
   */
  after(move) {
    const known = this.child(move);
    if (known) return known;
    this.children.push(new Ply(move, this));
    return this.children[this.children.length - 1];
  }

  /**
   * The same for some turns in a row.
   * @param {string[]} moves
   */
  afterAll(moves) {
    return moves.reduce((/** @type {Ply} */ ply, move) => ply.after(move), this);
  }

  /**
   * As far along those turns as the tree goes.
   * @param {string[]} moves
   */
  along(moves) {
    let /** @type {Ply} */ ply = this;
    for (const move of moves) {
      const next = ply.child(move);
      if (!next) break;
      ply = next;
    }
    return ply;
  }

  /** From the start to this one. */
  path() {
    const path = [];
    for (let /** @type {Ply | null} */ ply = this; ply; ply = ply.parent) path.push(ply);
    return path.reverse();
  }

  moves() {
    return this.path()
      .slice(1)
      .map((ply) => ply.move);
  }

  root() {
    return this.path()[0];
  }

  /** The last ply of its line. */
  end() {
    let /** @type {Ply} */ ply = this;
    while (ply.children.length > 0) ply = ply.children[0];
    return ply;
  }

  isInMainLine() {
    return this.path().every((ply) => !ply.parent || ply.parent.children[0] === ply);
  }

  /**
   * Makes it the turn with which its parent's line goes on, or puts it at another place.
   * @param {number} place
   */
  promote(place = 0) {
    const siblings = this.parent?.children ?? [this];
    siblings.splice(siblings.indexOf(this), 1);
    siblings.splice(place, 0, this);
  }

  /**
   * Adds a comment, unless it has that one already.
   * @param {string} text
   */
  remark(text) {
    if (!this.comment.includes(text)) this.comment = `${this.comment}\n${text}`.trim();
  }
}

/**
 * All that follows a ply, in the order of PGN: a side line comes after the turn that it replaces.
 * @param {Ply} start
 * @returns {(Ply | "(" | ")")[]}
 */
export function inOrder(start) {
  /** @type {(Ply | "(" | ")")[]} */
  const items = [];
  for (let ply = start; ply.children.length > 0; ply = ply.children[0]) {
    items.push(ply.children[0]);
    for (const other of ply.children.slice(1)) items.push("(", other, ...inOrder(other), ")");
  }
  return items;
}

/**
 * The start, and all that follows it in that order.
 * @param {Ply} start
 */
export function everyPly(start) {
  return [start, ...inOrder(start).filter((item) => item instanceof Ply)];
}

/**
 * As a call takes it, and as it is stored. What is empty is left out.
 * @param {Ply} start
 * @param {(ply: Ply) => string} [labelOf]
 */
export function toList(start, labelOf = () => "") {
  /** @type {Partial<TreeTurn>[]} */
  const turns = [];
  let opens = false;
  for (const item of inOrder(start)) {
    const last = turns[turns.length - 1];
    if (item === ")") last.closes = (last.closes ?? 0) + 1;
    if (item instanceof Ply) {
      // A line that has become the main one has no place for a comment before it.
      const comment = opens ? item.comment : `${item.preface}\n${item.comment}`.trim();
      turns.push({
        move: item.move,
        label: labelOf(item) || undefined,
        own_marks: item.marks.length > 0 ? item.marks : undefined,
        comment: comment || undefined,
        opens: opens ? item.preface : undefined,
      });
    }
    opens = item === "(";
  }
  return turns;
}

/**
 * Adds what `toList` has written. Turns that are there already get its remarks.
 * @param {Ply} start
 * @param {Partial<TreeTurn>[]} turns
 */
export function addList(start, turns) {
  /** @type {Ply[]} */
  const outer = [];
  let ply = start;
  for (const { move = "", own_marks = [], comment = "", opens, closes = 0 } of turns) {
    const isSideLine = typeof opens === "string";
    if (isSideLine) outer.push(ply);
    ply = (isSideLine ? (ply.parent ?? ply) : ply).after(move);
    ply.marks = [...new Set([...ply.marks, ...own_marks])];
    ply.preface ||= opens ?? "";
    ply.remark(comment);
    for (let count = 0; count < closes; count++) ply = outer.pop() ?? ply;
  }
  return start;
}

/**
 * As a link has it.
 * @param {Ply} root
 */
export function toText(root) {
  return inOrder(root)
    .map((item) => (item instanceof Ply ? item.move : item))
    .join(" ");
}

/**
 * Reads what `toText` writes, as far as its brackets make sense. Whether the turns are legal is not its job.
 * @param {string} text
 */
export function fromText(text) {
  const root = new Ply();
  /** @type {Ply[]} */
  const outer = [];
  let ply = root;
  for (const word of text.match(/[()]|[^\s()]+/g) ?? []) {
    if (word === "(") outer.push(ply);
    const next = word === "(" ? ply.parent : word === ")" ? outer.pop() : ply.after(word);
    if (!next)
      return { root, note: `The link has a ${word} in the wrong place, and is read up to there.` };
    ply = next;
  }
  return {
    root,
    note: outer.length > 0 ? "The link has a ( that is never closed. Was it cut short?" : "",
  };
}
