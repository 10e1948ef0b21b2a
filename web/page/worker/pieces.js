// The pieces of files that calls read: from memory, from storage, or from the host.

import { fetchBytes, fetchPart } from "./host.js";
import { forget, keepStep, keyOf, storePieces, storedPieces } from "./storage.js";

/** A table with no more than this after its index comes whole, which saves a round. */
const SMALL_BYTES = 32 << 10;
/** Blocks this close share a request. */
const GAP_BYTES = 4 << 10;
/** Of tables, between calls. The parts of a packed file stay, since a search reads all over them. */
const MOST_HELD_BYTES = 16 << 20;

/** @type {Map<string, Map<number, Uint8Array>>} By file and offset. */
const held = new Map();
let heldBytes = 0;
/** @type {Map<Part, Promise<{bytes: Uint8Array, stored: Promise<void>}>>} */
const arriving = new Map();

/**
 * The pieces that a read falls in.
 * @param {DataFile} file
 * @param {number} offset
 * @param {number} length
 * @returns {Piece[]}
 */
export function piecesAround(file, offset, length) {
  if ("parts" in file) {
    const parts = file.parts.filter(
      (part) => part.offset < offset + length && offset < part.offset + part.length,
    );
    return parts.map((part) => ({ file, offset: part.offset, length: part.length, part }));
  }
  const front = file.length - file.indexEnd <= SMALL_BYTES ? file.length : file.indexEnd;
  return [offset < front ? { file, offset: 0, length: front } : { file, offset, length }];
}

/** @param {Piece} piece */
export function heldPiece({ file, offset }) {
  return held.get(keyOf(file))?.get(offset);
}

/**
 * @param {Piece} piece
 * @param {Uint8Array} bytes
 */
function hold({ file, offset, part }, bytes) {
  held.set(keyOf(file), (held.get(keyOf(file)) ?? new Map()).set(offset, bytes));
  heldBytes += part ? 0 : bytes.length;
}

/** No call may be under way. */
export function trim() {
  if (heldBytes <= MOST_HELD_BYTES) return;
  held.clear();
  heldBytes = 0;
}

/** @param {DataFile} file */
export function release(file) {
  held.delete(keyOf(file));
}

/** @param {DataFile} file */
export async function distrust(file) {
  release(file);
  await forget(file).catch(() => {});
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

/**
 * Fetches a part of a packed file and stores it. A call and the download of the whole game share that.
 * @param {Piece} piece
 */
export function arrive(piece) {
  const part = /** @type {Part} */ (piece.part);
  const fetched = () =>
    fetchPart(part).then((bytes) => ({ bytes, stored: keepStep(piece, bytes) }));
  const arrival = arriving.get(part) ?? fetched();
  arriving.set(part, arrival);
  const done = () => arriving.delete(part);
  arrival.then(({ stored }) => stored).then(done, done);
  return arrival;
}

/** @param {Piece[]} pieces They are of tables. */
function runsOf(pieces) {
  const inOrder = pieces.toSorted(
    (one, other) => one.file.name.localeCompare(other.file.name) || one.offset - other.offset,
  );
  /** @type {{table: Table, start: number, end: number, pieces: Piece[]}[]} */
  const runs = [];
  for (const piece of inOrder) {
    const [table, { offset, length }] = [/** @type {Table} */ (piece.file), piece];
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
  const fetchWhole = (/** @type {Piece} */ piece) =>
    arrive(piece).then(
      ({ bytes }) => hold(piece, bytes),
      (error) => onFailure(piece, error),
    );
  const [parts, others] = [true, false].map((isPart) =>
    pieces.filter((piece) => Boolean(piece.part) === isPart),
  );
  await Promise.all([...parts.map(fetchWhole), ...runsOf(others).map(fetchRun)]);
  arrived.forEach((arrival) => hold(...arrival));
  // The page works without storage, only more slowly.
  storePieces(arrived).catch(() => {});
}
