// Does a job of the WebAssembly in rounds. Each round runs it on the bytes at hand. The run goes on past
// those that are lacking, so it lists many, and they are fetched together. Only a run that lacked none counts.

import { Failure } from "./failure.js";
import { download, heldPiece, piecesAround, recall } from "./pieces.js";
import { withReader } from "./reading.js";
import { size } from "./size.js";
import { keptBytes } from "./storage.js";

/** While an index is lacking, every lookup lacks that one piece, so the misses are bounded too. */
const MOST_MISSES_A_PIECE = 50;

/** @type {Set<DataFile["name"]>} The packed files that the visitor has agreed to download. */
export const allowed = new Set();

/** The job would take more pieces than it may. */
export class TooCostly extends Error {}

/** @param {Piece} piece */
function placeOf({ file, offset }) {
  return `${file.name} ${offset}`;
}

/**
 * @param {Map<string, DataFile>} files
 * @param {Map<string, Piece>} wanted It gets those that are lacking.
 * @param {number} most
 * @returns {import("./reading.js").Reader}
 */
function reader(files, wanted, most) {
  let missesLeft = most * MOST_MISSES_A_PIECE;
  return (name, offset, into) => {
    let isWhole = true;
    for (const piece of piecesAround(
      /** @type {DataFile} */ (files.get(name)),
      offset,
      into.length,
    )) {
      const [bytes, start] = [heldPiece(piece), Math.max(offset, piece.offset)];
      if (bytes)
        into.set(
          bytes.subarray(start - piece.offset, offset + into.length - piece.offset),
          start - offset,
        );
      else wanted.set(placeOf(piece), piece);
      isWhole &&= Boolean(bytes);
    }
    return isWhole ? "done" : wanted.size < most && --missesLeft > 0 ? "later" : "never";
  };
}

/** @param {Piece} piece */
function mayFetch({ file, part }) {
  return !part || part.isOpening || allowed.has(file.name);
}

/**
 * @template T
 * @param {Map<string, DataFile>} files
 * @param {() => T} job
 * @param {{mostInARound: number, mostInAll?: number, signal?: AbortSignal}} bounds They count the pieces of tables.
 * @returns {Promise<T>}
 */
export async function inRounds(files, job, { mostInARound, mostInAll = Infinity, signal }) {
  /** @type {Map<string, unknown>} A piece that turns out not to be needed may fail harmlessly. */
  const failures = new Map();
  for (let fetched = 0; ;) {
    // A message that cancels it may be waiting.
    if (signal) await new Promise((done) => setTimeout(done));
    signal?.throwIfAborted();
    /** @type {Map<string, Piece>} */
    const wanted = new Map();
    try {
      const answer = withReader(reader(files, wanted, mostInARound), job);
      if (wanted.size === 0) return answer;
    } catch (error) {
      if (wanted.size === 0 || !(error instanceof Failure)) throw error;
    }
    // Up to its first gap, the run is the one that will answer. After that it may go astray.
    const [needed] = wanted.values();
    if (failures.has(placeOf(needed))) throw failures.get(placeOf(needed));

    const pieces = [...wanted.values()].filter((piece) => !failures.has(placeOf(piece)));
    // What storage has may spare other pieces, so the host is asked only when it has no more.
    if (await recall(pieces)) continue;
    fetched += pieces.filter((piece) => !piece.part).length;
    if (fetched > mostInAll || (mostInAll < Infinity && !mayFetch(needed))) throw new TooCostly();
    if (!mayFetch(needed)) {
      const rest = needed.file.length - (await keptBytes([needed.file]).catch(() => 0));
      throw new Failure(
        "consent",
        `From here on, the values take a download of ${size(rest)}. It stays on this device.`,
      );
    }
    // Parts are large, so only those are fetched that the run is sure to need, or that are small.
    const likely = pieces.filter(
      (piece) => !piece.part || piece.part.isOpening || piece === needed,
    );
    await download(likely, (piece, error) => failures.set(placeOf(piece), error));
  }
}
