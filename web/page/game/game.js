// One game: where it starts, what its record says of it, and its tree.

import { call } from "../api/calls.js";
import { Ply, addList, toList } from "./tree.js";

/** @import { BranchObject, GameObject, JudgedTurn, Side, Tree, View } from "../api/types.js" */
/** @typedef {{move_limit: string, repetitions: string}} Limits Empty for the usual one, 0 for none. */

export class Game {
  id = Math.random().toString(36).slice(2);
  /** @type {[string, string][]} */
  tags = [];
  /** @type {string | null} */
  result = null;
  /** The number of its first turn. */
  firstNumber = 1;
  /** Whether Black's turn comes first under each number. */
  blackLeads = false;
  /** @type {string[]} How its record was read. */
  notes = [];
  /** Why its record could not be read whole. */
  error = "";
  /** @type {string | null} That record, if nothing of it could. */
  unread = null;
  root = new Ply();

  /**
   * @param {string} variant Empty for the server's own.
   * @param {string} start Empty for the empty board.
   */
  constructor(variant = "", start = "") {
    this.variant = variant;
    this.start = start;
  }

  /**
   * @param {GameObject} read
   * @param {string} variant That of a record which could not be read.
   */
  static fromRecord(read, variant) {
    const game = new Game(read.variant ?? variant, read.start ?? "");
    const [first, second] = read.turns.map((turn) => turn.label);
    game.firstNumber = first ? parseInt(first) : 1;
    game.blackLeads = Boolean(first?.endsWith("...")) && parseInt(second) === game.firstNumber;
    game.unread = read.start === null ? (read.text ?? "") : null;
    Object.assign(game, { tags: read.tags, result: read.result, notes: [...read.notes] });
    game.root.comment = read.comment;
    game.#add(read, game.root);
    return game;
  }

  /**
   * @param {BranchObject} branch
   * @param {Ply} start
   */
  #add(branch, start) {
    // A line's own plies are made first, so that no side line takes their place.
    const end = start.afterAll(branch.turns.map((turn) => turn.move));
    let before = start;
    for (const turn of branch.turns) {
      const ply = before.after(turn.move);
      ply.marks = [...new Set([...ply.marks, ...turn.own_marks])];
      ply.remark(turn.comment);
      for (const variation of turn.variations) {
        this.#add(variation, before);
        const first = before.child(variation.turns[0]?.move ?? "");
        if (first && !first.preface) first.preface = variation.comment;
        else if (first) first.remark(variation.comment);
      }
      before = ply;
    }
    if (branch.unplayed) end.remark(`Not played: ${branch.unplayed}`);
    if (branch.error) this.error = `${this.error} ${branch.error}.`.trim();
  }

  /** @param {any} stored What `toJSON` has given. */
  static fromStored({ comment, turns, ...rest }) {
    const game = Object.assign(new Game(), /** @type {object} */ (rest));
    addList(game.root, turns).comment = comment;
    return game;
  }

  toJSON() {
    return { ...this, root: undefined, comment: this.root.comment, turns: toList(this.root) };
  }

  /** Whether the player would miss it. */
  hasWork() {
    const { root, tags, unread } = this;
    return root.children.length > 0 || root.comment !== "" || tags.length > 0 || unread !== null;
  }

  /** @param {string} name */
  tag(name) {
    return this.tags.find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1].trim() ?? "";
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  setTag(name, text) {
    const known = this.tags.find(([key]) => key.toLowerCase() === name.toLowerCase());
    if (known) known[1] = text;
    else this.tags.push([name, text]);
  }

  title() {
    const given = (/** @type {string} */ name) => this.tag(name).replace(/^[?.]+$/, "");
    const [white, black] = ["White", "Black"].map(given);
    const players = white || black ? `${white || "?"} against ${black || "?"}` : "";
    const names = ["Name", "Title", "Opening", "Variation", "Event", "Date"].map(given);
    const turns = this.root.end().moves();
    const bare = turns.length > 0 ? turns.slice(0, 4).join(" ") : this.start || "The empty board";
    return [...new Set([players, ...names])].filter(Boolean).join(", ") || bare;
  }

  /**
   * Who makes a turn, and its number.
   * @param {Ply} ply
   * @param {View} view Of any of this game's positions.
   */
  numberOf(ply, view) {
    const before = ply.depth - 1;
    const place = before + Number(before >= (view.second_in_a_row ?? Infinity));
    const blackBegins = view.start_side === "black";
    const isBlacks = (place % 2 === 0) === blackBegins;
    const number =
      this.firstNumber + Math.floor((place + Number(blackBegins && !this.blackLeads)) / 2);
    /** @type {Side} */
    const side = isBlacks ? "black" : "white";
    return { side, number, label: `${number}${isBlacks ? "..." : "."}` };
  }

  /**
   * The parameters that name one of its positions.
   * @param {Ply} ply
   * @param {Limits} limits
   */
  at(ply, limits) {
    return { variant: this.variant, position: this.start, moves: ply.moves().join(" "), ...limits };
  }

  /**
   * All of it, as the call `review` takes it.
   * @param {View} [view] Without one, its numbers start from 1.
   */
  asTree(view) {
    /** @param {Ply} ply */
    const labelOf = (ply) =>
      view && ply.depth <= 2 && ply.isInMainLine() ? this.numberOf(ply, view).label : "";
    const { tags, result, start, root } = this;
    /** @type {Omit<Tree, "turns">} */
    const head = { tags, result, start, comment: root.comment };
    return JSON.stringify({ ...head, turns: toList(root, labelOf) });
  }

  /**
   * @param {string} tree
   * @param {Record<string, string>} parameters
   * @param {AbortSignal} [signal]
   */
  async review(tree, parameters, signal) {
    const asked = { variant: this.variant, tree: "true", reasons: "false", ...parameters };
    return (await call("review", asked, { text: tree, signal })).games[0];
  }

  /**
   * What a review says of each of its plies.
   * @param {BranchObject} branch
   * @param {Map<Ply, JudgedTurn>} judged
   */
  judgements(branch, start = this.root, judged = new Map()) {
    let before = start;
    for (const turn of branch.turns) {
      const ply = before.child(turn.move);
      if (!ply) break;
      judged.set(ply, turn);
      for (const variation of turn.variations) this.judgements(variation, before, judged);
      before = ply;
    }
    return judged;
  }
}
