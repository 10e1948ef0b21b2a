// The page's address, which is a link to what is on the board.

import { call } from "../api/calls.js";
import { Refusal } from "../api/errors.js";
import { Game } from "./game.js";
import { MODES } from "./study.js";
import { everyPly, fromText, toText } from "./tree.js";

/** @import { Study } from "./study.js" */

/** Servers refuse longer addresses. The link then has only the turns up to the board. */
const MOST_TREE_LENGTH = 6000;
const STRENGTHS = ["beginner", "club", "expert", "perfect"];

/** @param {Study} study */
function placeInGame({ game, ply }) {
  const [moves, { root }] = [toText(game.root), game];
  const isTooLong = moves.length > MOST_TREE_LENGTH;
  return {
    variant: game.variant,
    position: game.start,
    moves: isTooLong ? ply.moves().join(" ") : moves,
    at: isTooLong || ply === root.end() ? "" : String(everyPly(root).indexOf(ply)),
    number: game.firstNumber === 1 ? "" : String(game.firstNumber),
  };
}

/**
 * @param {Study} study
 * @param {"push" | "replace"} how Whether the browser's back button returns to the place before it.
 */
export function write(study, how) {
  const { mode, puzzle, game, ply, limits } = study;
  const isPlaying = mode === "play" && study.match !== null;
  const pairs = Object.entries({
    mode: mode === "explore" ? "" : mode,
    ...(mode === "puzzle" && puzzle
      ? { variant: puzzle.variant, position: puzzle.position, moves: puzzle.moves.join(" ") }
      : placeInGame(study)),
    side: isPlaying ? study.person : "",
    strength: isPlaying ? study.strength : "",
    ...limits,
  });
  // Commas and slashes are safe in a query, and keep it readable.
  const query = String(new URLSearchParams(pairs.filter(([, value]) => value))).replace(
    /%2[CF]/g,
    decodeURIComponent,
  );
  const search = query && `?${query}`;
  const isNew = how === "push" && search !== location.search;
  const place = { game: game.id, path: ply.moves(), mode, puzzle };
  try {
    history[isNew ? "pushState" : "replaceState"](place, "", location.pathname + search);
  } catch {
    // Safari refuses when a key is held down. The next change writes it.
  }
}

/**
 * Goes back or forward to a place that this tab has written. Returns whether it is one.
 * @param {Study} study
 */
export function revisit(study) {
  const game = study.games.find(({ id }) => id === history.state?.game);
  if (!game) return false;
  study.open(game, game.root.along(history.state.path));
  [study.mode, study.puzzle] = [history.state.mode, history.state.puzzle ?? study.puzzle];
  return true;
}

/**
 * @template {string} Name
 * @param {URLSearchParams} query
 * @param {string} key
 * @param {readonly Name[]} names
 */
function oneOf(query, key, names) {
  const name = names.find((name) => name === query.get(key));
  if (query.has(key) && !name)
    throw new Refusal(`The link's ${key} cannot be "${query.get(key)}".`);
  return name;
}

/**
 * The link's game, up to the last good turn of each line, and the ply that it names.
 * @param {URLSearchParams} query
 */
async function linkedGame(query) {
  const game = new Game(query.get("variant") ?? "", query.get("position") ?? "");
  const { root, note } = fromText(query.get("moves") ?? "");
  const named = query.has("at") ? everyPly(root)[Number(query.get("at"))] : root.end();
  const notes = [note, named ? "" : `The link has no turn at "${query.get("at")}".`];
  game.root = root;
  game.firstNumber = Number(/^\d{1,6}$/.exec(query.get("number") ?? "")?.[0] ?? 1);
  if (root.children.length > 0) {
    const read = await game.review(game.asTree(), { values: "false" });
    if (read.start === null) throw new Refusal(read.error?.replace(/^line 1: /, ""));
    const checked = Game.fromRecord(read, game.variant);
    notes.push(...[...checked.notes, checked.error].map((text) => text.replaceAll("line 1: ", "")));
    game.root = checked.root;
  }
  // The turns come back in their usual spelling.
  const moves = (named ?? root.end()).moves().map((move) => move.toLowerCase());
  return { game, ply: game.root.along(moves), note: notes.filter(Boolean).join(" ") };
}

/**
 * Adds what the address has to the player's work, unless it is bad. Returns what to say.
 * @param {Study} study
 */
export async function follow(study) {
  const query = new URLSearchParams(location.search);
  const mode = oneOf(query, "mode", MODES) ?? "explore";
  const [person, strength] = [
    oneOf(query, "side", ["white", "black"]),
    oneOf(query, "strength", STRENGTHS),
  ];
  const limits = {
    move_limit: query.get("move_limit") ?? "",
    repetitions: query.get("repetitions") ?? "",
  };
  const [variant, position] = [query.get("variant") ?? "", query.get("position") ?? ""];
  await call("view", { variant, position, ...limits, values: "false" });
  if (mode === "puzzle" && position) {
    const moves = query.get("moves")?.split(" ").filter(Boolean) ?? [];
    Object.assign(study, { mode, limits, puzzle: { variant, position, moves, isShown: false } });
    return "";
  }

  const { game, ply, note } = await linkedGame(query);
  const same = study.games.find(
    (known) =>
      [known.variant, known.start, toText(known.root)].join() ===
      [game.variant, game.start, toText(game.root)].join(),
  );
  if (!same) study.add(game);
  study.open(same ?? game, (same ?? game).root.along(ply.moves()));
  Object.assign(study, { mode, limits, strength: strength ?? study.strength, match: null });
  if (mode === "play" && person) {
    study.person = /** @type {"white" | "black"} */ (person);
    study.startMatch();
  }
  return note;
}
