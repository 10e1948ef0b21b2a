// Answers a call in rounds. Each round runs it on the bytes at hand. The run goes on past those that
// are lacking, so it lists many, and they are fetched together. Only a run that lacked none counts.

import { unwrap } from "./engine.js";
import { Failure } from "./failure.js";
import { engine, startAfresh } from "./opening.js";
import { distrust, download, heldPiece, pieceAround, recall, trim } from "./pieces.js";

/** @import { Engine, Reader } from "./engine.js" */
/** @import { Piece } from "./storage.js" */

const MOST_TEXT_BYTES = 1 << 20;
/** For one round. A search for a puzzle would go on wanting more, and needs few. */
const MOST_PIECES = { puzzle: 48, other: 600 };
/** While an index is lacking, every lookup lacks that one piece, so the misses are bounded too. */
const MOST_MISSES_A_PIECE = 50;
/** The distances and traps of a view can take megabytes. Then the visitor must ask for them. */
const MOST_PIECES_IN_FULL = 150;

let underWay = 0;

/** @param {Piece} piece */
function placeOf({ table, offset }) {
  return `${table.name} ${offset}`;
}

/**
 * @param {Map<string, Piece>} wanted It gets those that are lacking.
 * @param {number} most
 * @returns {Reader}
 */
function reader(wanted, most) {
  let missesLeft = most * MOST_MISSES_A_PIECE;
  return (table, offset, length) => {
    const piece = pieceAround(table, offset, length);
    const start = offset - piece.offset;
    const bytes = heldPiece(piece)?.subarray(start, start + length);
    if (bytes) return bytes;
    wanted.set(placeOf(piece), piece);
    return wanted.size < most && --missesLeft > 0 ? "later" : "never";
  };
}

/**
 * @param {Engine} engine
 * @param {[string, string, string | Uint8Array]} asked The call's name, query and text.
 * @returns {Promise<unknown>}
 */
async function inRounds(engine, asked) {
  const [name, query, text] = asked;
  const most = name === "puzzle" ? MOST_PIECES.puzzle : MOST_PIECES.other;
  const mayBeBrief = name === "view" && !new URLSearchParams(query).has("brief");
  /** @type {Map<string, unknown>} A piece that turns out not to be needed may fail harmlessly. */
  const failures = new Map();
  for (let fetched = 0; ;) {
    /** @type {Map<string, Piece>} */
    const wanted = new Map();
    const result = engine.run("answer", asked, reader(wanted, most));
    // Up to its first gap, the run is the one that will answer. After that it may go astray.
    const [needed] = wanted.keys();
    if (!needed) return unwrap(result);
    if (failures.has(needed)) throw failures.get(needed);

    const pieces = [...wanted.values()].filter((piece) => !failures.has(placeOf(piece)));
    // What storage has may spare other pieces, so the host is asked only when it has no more.
    if (await recall(pieces)) continue;
    fetched += pieces.length;
    if (mayBeBrief && fetched > MOST_PIECES_IN_FULL) {
      return inRounds(engine, [name, `${query}&brief=true`, text]);
    }
    await download(pieces, (piece, error) => failures.set(placeOf(piece), error));
  }
}

/**
 * A table that fails may have been replaced on the host, or damaged in storage. So it gets one more
 * try, with the host's list of today and none of its old bytes.
 * @param {[string, string, string | Uint8Array]} asked
 */
async function withSecondTry(asked) {
  for (let isLast = false; ; isLast = true) {
    const current = await engine();
    try {
      return await inRounds(current, asked);
    } catch (error) {
      const table = current.tables.find((it) => error instanceof Failure && it.name === error.file);
      if (table) await distrust(table);
      if (!table || isLast) throw error;
      startAfresh();
    }
  }
}

/**
 * @param {string} name
 * @param {string} query
 * @param {Blob | string} record
 */
export async function call(name, query, record) {
  const file = new Blob([record]);
  if (file.size > MOST_TEXT_BYTES) {
    throw new Failure("refusal", `record: it has more than ${MOST_TEXT_BYTES} bytes; split it`);
  }
  // Unlike Blob.text, this knows UTF-16 by its mark.
  const decoded = file.size > 0 ? new FileReaderSync().readAsText(file) : "";
  // It replaces bytes that are no UTF-8. The reader refuses those, and names their line.
  const text = decoded.includes("\ufffd") ? new Uint8Array(await file.arrayBuffer()) : decoded;
  underWay++;
  try {
    return await withSecondTry([name, query, text]);
  } finally {
    if (--underWay === 0) trim();
  }
}
