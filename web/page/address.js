// The page's state, as its URL holds it.

import { Refusal } from "./errors.js";
import { Ply, fromText, inOrder, toText } from "./tree.js";

const MODES = /** @type {const} */ (["explore", "review", "play", "puzzle", "edit"]);

/**
 * @typedef {object} State
 * @property {(typeof MODES)[number]} mode
 * @property {string} variant Empty for the server's own.
 * @property {string} start Empty for the empty board.
 * @property {Ply} ply The one on the board. All the others hang from it.
 * @property {import("./api.js").Colour} person
 * @property {string} strength
 * @property {{move_limit: string, repetitions: string}} limits Empty for the usual one, 0 for none.
 * @property {string} record The game under review, with its names and comments. A link leaves it out.
 */

/** @returns {State} */
export function fresh() {
  return {
    mode: "explore",
    variant: "",
    start: "",
    ply: new Ply(),
    person: "white",
    strength: "club",
    limits: { move_limit: "", repetitions: "" },
    record: "",
  };
}

/** @param {string | undefined} name */
export function modeNamed(name) {
  return MODES.find((mode) => mode === name);
}

/** @param {Ply} root */
function numbered(root) {
  return [root, ...inOrder(root).filter((it) => it instanceof Ply)];
}

/** @returns {State["limits"]} */
export function limits() {
  const query = new URLSearchParams(location.search);
  return { move_limit: query.get("move_limit") ?? "", repetitions: query.get("repetitions") ?? "" };
}

/** @returns {State} */
export function read() {
  const query = new URLSearchParams(location.search);
  const usual = fresh();
  const root = fromText(query.get("moves") ?? "");
  const ply = query.has("at") ? numbered(root)[Number(query.get("at"))] : root.end();
  const mode = modeNamed(query.get("mode") ?? usual.mode);
  const person = query.get("side") ?? usual.person;
  if (!ply || !mode || (person !== "white" && person !== "black")) {
    const name = !ply ? "at" : !mode ? "mode" : "side";
    throw new Refusal(`The link's ${name} cannot be "${query.get(name)}".`);
  }
  return {
    mode,
    variant: query.get("variant") ?? "",
    start: query.get("position") ?? "",
    ply,
    person,
    strength: query.get("strength") ?? usual.strength,
    limits: limits(),
    record: history.state?.record ?? "",
  };
}

/**
 * @param {State} state
 * @param {"push" | "replace"} how Whether the browser's back button returns to the state before it.
 */
export function write(state, how) {
  const root = state.ply.root();
  const isPlay = state.mode === "play";
  const pairs = Object.entries({
    mode: state.mode === "explore" ? "" : state.mode,
    variant: state.variant,
    position: state.start,
    moves: toText(root),
    at: state.ply === root.end() ? "" : String(numbered(root).indexOf(state.ply)),
    side: isPlay ? state.person : "",
    strength: isPlay ? state.strength : "",
    ...state.limits,
  });
  // Commas and slashes are safe in a query, and keep it readable.
  const query = String(new URLSearchParams(pairs.filter(([, value]) => value))).replace(
    /%2[CF]/g,
    decodeURIComponent,
  );
  const search = query && `?${query}`;
  const isNew = how === "push" && search !== location.search;
  history[isNew ? "pushState" : "replaceState"](
    { record: state.record },
    "",
    location.pathname + search,
  );
}
