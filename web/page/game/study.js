// All of a player's work: the games, the place in one of them, and what has been removed.
//
// Only `cut` and `close` take anything away, and `undo` brings it back.

import { Game } from "./game.js";
import { addList, everyPly, toList } from "./tree.js";

/** @import { Side } from "../api/types.js" */
/** @import { Ply } from "./tree.js" */
/** @typedef {(typeof MODES)[number]} ModeName */
/**
 * @typedef {object} Match A game against an opponent, within the tree of the current game.
 * @property {string[]} from The turns before it began.
 * @property {string[]} tip Those up to where it stands.
 * @property {boolean} isMain Whether it began at the end of a line, and so goes on with that.
 * @property {string} ended How the players have ended it, if they have.
 */
/** @typedef {{variant: string, position: string, moves: string[], isShown: boolean}} Puzzle */
/**
 * @typedef {object} Draft The editor's position, which may be impossible.
 * @property {string} source The game that it was made from.
 * @property {Record<string, Side | undefined>} stones
 * @property {Record<Side, number>} hands
 * @property {Record<Side, number>} lent The stones that came from each hand, and go back to it.
 * @property {Side} side
 * @property {boolean} isPending
 */
/**
 * @typedef {{game: string, path: string[], place: number, turns: ReturnType<typeof toList>}} CutTurns
 * @typedef {{games: [number, object][]}} ClosedGames Each with its place in the list.
 */

export const MODES = /** @type {const} */ (["explore", "review", "play", "puzzle", "edit"]);
const STORAGE_KEY = `malom ${location.pathname}`;

/**
 * @param {number} count
 * @param {string} thing
 */
export function counted(count, thing) {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

export class Study {
  games = [new Game()];
  game = this.games[0];
  /** The one on the board. */
  ply = this.game.root;
  /** @type {ModeName} */
  mode = "explore";
  /** @type {import("./game.js").Limits} */
  limits = { move_limit: "", repetitions: "" };
  /** @type {Side} */
  person = "white";
  strength = "club";
  /** @type {Match | null} */
  match = null;
  /** @type {Puzzle | null} */
  puzzle = null;
  /** @type {Draft | null} */
  draft = null;
  /** @type {(CutTurns | ClosedGames)[]} */
  removed = [];

  /** That of this tab before a reload, or else a new one. */
  static restore() {
    const study = new Study();
    try {
      const { games, current, path, ...rest } = JSON.parse(
        sessionStorage.getItem(STORAGE_KEY) ?? "",
      );
      const restored = games.map(Game.fromStored);
      const ply = restored[current].root.along(path);
      return Object.assign(study, /** @type {object} */ (rest), {
        games: restored,
        game: restored[current],
        ply,
      });
    } catch {
      return study;
    }
  }

  /** Returns whether the browser took it. */
  store() {
    const place = { current: this.games.indexOf(this.game), path: this.ply.moves() };
    try {
      sessionStorage.setItem(
        STORAGE_KEY,
        JSON.stringify({ ...this, ...place, game: undefined, ply: undefined }),
      );
      return true;
    } catch {
      return false;
    }
  }

  /**
   * @param {Game} game One of the list.
   * @param {Ply} [ply]
   */
  open(game, ply = game.root) {
    if (game !== this.game) this.match = null;
    [this.game, this.ply] = [game, ply];
  }

  /**
   * Opens the first of some new games. Returns what to say of the one before.
   * @param {Game[]} games
   */
  add(...games) {
    const before = this.game;
    const stays =
      before.hasWork() || this.removed.some((it) => "game" in it && it.game === before.id);
    this.games = [...this.games.filter((game) => game !== before || stays), ...games];
    this.open(games[0]);
    return before.hasWork() ? "Your earlier game stays in the list of games." : "";
  }

  /** From the ply on the board. */
  startMatch() {
    const from = this.ply.moves();
    return (this.match = { from, tip: from, isMain: this.ply.children.length === 0, ended: "" });
  }

  /** Removes the turn on the board and all that follows it. Returns what to say. */
  cut() {
    const { ply, game } = this;
    const { parent } = ply;
    if (!parent) return "";
    const [siblings, count] = [parent.children, everyPly(ply).length];
    parent.children = [ply];
    this.removed.push({
      game: game.id,
      path: parent.moves(),
      place: siblings.indexOf(ply),
      turns: toList(parent),
    });
    parent.children = siblings.filter((sibling) => sibling !== ply);
    [this.ply, this.match] = [parent, null];
    return `Deleted ${counted(count, "turn")}. Undo brings ${count === 1 ? "it" : "them"} back.`;
  }

  /**
   * Takes games off the list. Returns what to say.
   * @param {Game[]} games
   */
  close(games) {
    const place = this.games.indexOf(this.game);
    // Text, since a game may be changed again.
    const closed = games.map((game) => [
      this.games.indexOf(game),
      JSON.parse(JSON.stringify(game)),
    ]);
    this.removed.push({ games: /** @type {[number, object][]} */ (closed) });
    this.games = this.games.filter((game) => !games.includes(game));
    if (this.games.length === 0) this.games.push(new Game(this.game.variant, this.game.start));
    if (games.includes(this.game)) this.open(this.games[Math.min(place, this.games.length - 1)]);
    return `Closed ${counted(games.length, "game")}. Undo brings ${games.length === 1 ? "it" : "them"} back.`;
  }

  /** Brings back what was removed last, and leaves all later work as it is. Returns what to say. */
  undo() {
    const removed = this.removed.pop();
    if (!removed) return "";
    if ("games" in removed) {
      const games = removed.games.map(([, stored]) => Game.fromStored(stored));
      games.forEach((game, index) => this.games.splice(removed.games[index][0], 0, game));
      this.open(games[0], games[0].root.end());
      return `Brought back ${counted(games.length, "game")}.`;
    }
    const { game: id, path, place, turns } = removed;
    const game = this.games.find((game) => game.id === id) ?? this.game;
    const ply = addList(game.root.afterAll(path), turns).after(turns[0].move ?? "");
    ply.promote(place);
    this.open(game, ply);
    return `Brought back ${counted(turns.length, "turn")}.`;
  }
}
