// The pieces of tables that calls read: from memory, from storage, or from the host.

import { fetchBytes } from "./host.js";
import { forget, keyOf, storePieces, storedPieces } from "./storage.js";

/** @import { Table } from "./engine.js" */
/** @import { Piece } from "./storage.js" */

/** A table with no more than this after its index comes whole, which saves a round. */
const SMALL_BYTES = 32 << 10;
/** Blocks this close share a request. */
const GAP_BYTES = 4 << 10;
/** Between calls. */
const MOST_HELD_BYTES = 16 << 20;

/** @type {Map<string, Map<number, Uint8Array>>} By table and offset. */
const held = new Map();
let heldBytes = 0;

/**
 * The piece that a read falls in.
 * @param {Table} table
 * @param {number} offset
 * @param {number} length
 * @returns {Piece}
 */
export function pieceAround(table, offset, length) {
  const front = table.length - table.indexEnd <= SMALL_BYTES ? table.length : table.indexEnd;
  return offset < front ? { table, offset: 0, length: front } : { table, offset, length };
}

/** @param {Piece} piece */
export function heldPiece({ table, offset }) {
  return held.get(keyOf(table))?.get(offset);
}

/**
 * @param {Piece} piece
 * @param {Uint8Array} bytes
 */
function hold({ table, offset }, bytes) {
  held.set(keyOf(table), (held.get(keyOf(table)) ?? new Map()).set(offset, bytes));
  heldBytes += bytes.length;
}

/** No call may be under way. */
export function trim() {
  if (heldBytes <= MOST_HELD_BYTES) return;
  held.clear();
  heldBytes = 0;
}

/** @param {Table} table */
export async function distrust(table) {
  held.delete(keyOf(table));
  await forget(table).catch(() => {});
}

/**
 * Returns whether storage had any of them.
 * @param {Piece[]} pieces
 */
export async function recall(pieces) {
  const found = await storedPieces(pieces).catch(() => []);
  found.forEach((bytes, place) => bytes && hold(pieces[place], bytes));
  return found.some(Boolean);
}

/** @param {Piece[]} pieces */
function runsOf(pieces) {
  const inOrder = pieces.toSorted(
    (one, other) => one.table.name.localeCompare(other.table.name) || one.offset - other.offset,
  );
  /** @type {{table: Table, start: number, end: number, pieces: Piece[]}[]} */
  const runs = [];
  for (const piece of inOrder) {
    const { table, offset, length } = piece;
    let run = runs.at(-1);
    if (run?.table !== table || offset > run.end + GAP_BYTES) {
      runs.push((run = { table, start: offset, end: offset, pieces: [] }));
    }
    run.pieces.push(piece);
    run.end = offset + length;
  }
  return runs;
}

/**
 * Asks the host for all of them at once.
 * @param {Piece[]} pieces
 * @param {(piece: Piece, error: unknown) => void} onFailure
 */
export async function download(pieces, onFailure) {
  /** @type {[Piece, Uint8Array][]} */
  const arrived = [];
  const fetchRun = (/** @type {ReturnType<typeof runsOf>[0]} */ run) =>
    fetchBytes(run.table, run.start, run.end).then(
      (bytes) => {
        for (const piece of run.pieces) {
          const start = piece.offset - run.start;
          arrived.push([piece, bytes.slice(start, start + piece.length)]);
        }
      },
      (error) => run.pieces.forEach((piece) => onFailure(piece, error)),
    );
  await Promise.all(runsOf(pieces).map(fetchRun));
  arrived.forEach((it) => hold(...it));
  // The page works without storage, only more slowly.
  storePieces(arrived).catch(() => {});
}
