// What stays in the browser between visits. Every key has its table's stamp in it, so the bytes of
// a table that was replaced are never found again.

import { ROOT } from "./host.js";

/** @typedef {"listing" | "pieces" | "tables"} StoreName */

/** The bound on pieces. The oldest go first. Whole tables that a visitor keeps do not count. */
const MOST_BYTES = 64 << 20;
/** About what a record takes beside its bytes. */
const RECORD_BYTES = 200;
/** A kept table lies in records of this size, since a read from a large one costs all of its length. */
const CHUNK_BYTES = 32 << 10;

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open(`malom ${ROOT}`, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("listing");
    // A file's bytes lie under its key and their offsets. Each step that is stored has a record with its
    // length under a text of those two. A whole table has an empty one under its key instead.
    request.result.createObjectStore("tables");
    // A piece's own key is the number of bytes that were stored before it, so it orders by age.
    request.result.createObjectStore("pieces").createIndex("place", "place");
  };
  return result(request);
}

/**
 * Settles once the transaction is over.
 * @template T
 * @param {StoreName} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} job
 */
async function using(name, mode, job) {
  const transaction = (await (opened ??= open())).transaction(name, mode);
  const over = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([job(transaction.objectStore(name)), over]))[0];
}

/** @param {DataFile} file */
export function keyOf(file) {
  return `${file.name} ${file.stamp}`;
}

/** @param {Piece} step */
export function stepKeyOf({ file, offset }) {
  return `${keyOf(file)} ${offset}`;
}

/** @param {string} key A file's. */
function stepsIn(key) {
  return IDBKeyRange.bound(`${key} `, `${key} ~`);
}

/** @param {string} key A table's. */
function placesIn(key, first = 0, end = Infinity) {
  return IDBKeyRange.bound([key, first], [key, end], false, true);
}

/** @returns {Promise<Uint8Array | undefined>} */
export function storedListing() {
  return using("listing", "readonly", (store) => result(store.get(0)));
}

/** @param {Uint8Array} listing */
export function storeListing(listing) {
  return using("listing", "readwrite", (store) => result(store.put(listing, 0)));
}

/**
 * @param {IDBObjectStore} tables
 * @param {Piece} piece
 * @returns {Promise<Uint8Array | undefined>}
 */
async function fromKeptFile(tables, { file, offset, length, part }) {
  if (part) return result(tables.get([keyOf(file), offset]));
  const first = offset - (offset % CHUNK_BYTES);
  const chunks = await result(tables.getAll(placesIn(keyOf(file), first, offset + length)));
  if (chunks.length * CHUNK_BYTES < offset - first + length) return undefined;
  const bytes = new Uint8Array(chunks.length * CHUNK_BYTES);
  chunks.forEach((chunk, place) => bytes.set(chunk, place * CHUNK_BYTES));
  return bytes.slice(offset - first, offset - first + length);
}

/**
 * @param {Piece[]} pieces
 * @returns {Promise<(Uint8Array | undefined)[]>}
 */
export async function storedPieces(pieces) {
  const [kept, records] = await Promise.all([
    using("tables", "readonly", (store) =>
      Promise.all(pieces.map((piece) => fromKeptFile(store, piece))),
    ),
    using("pieces", "readonly", (store) =>
      Promise.all(
        pieces.map((it) => result(store.index("place").get([keyOf(it.file), it.offset]))),
      ),
    ),
  ]);
  return pieces.map(({ length }, place) => {
    const bytes = kept[place] ?? records[place]?.bytes;
    return bytes?.length === length ? bytes : undefined;
  });
}

/** @param {[Piece, Uint8Array][]} pieces */
export function storePieces(pieces) {
  return using("pieces", "readwrite", async (store) => {
    let total = Number((await result(store.openKeyCursor(null, "prev")))?.key ?? 0);
    for (const [{ file, offset }, bytes] of pieces) {
      store.put({ place: [keyOf(file), offset], bytes }, total);
      total += bytes.length + RECORD_BYTES;
    }
    // It marks the end, until the next piece takes its key.
    store.put({}, total);
    store.delete(IDBKeyRange.upperBound(total - MOST_BYTES, true));
  });
}

/** @param {DataFile} file */
export async function forget(file) {
  await using("pieces", "readwrite", async (store) => {
    const all = placesIn(keyOf(file));
    (await result(store.index("place").getAllKeys(all))).forEach((key) => store.delete(key));
  });
  await dropFiles([keyOf(file)]);
}

/**
 * Those of the whole tables and of the steps, each step's with its length.
 * @returns {Promise<Map<string, number | undefined>>}
 */
export function keptKeys() {
  const beforeTheBytes = IDBKeyRange.upperBound([], true);
  return using("tables", "readonly", async (store) => {
    const [keys, records] = await Promise.all([
      result(store.getAllKeys(beforeTheBytes)),
      result(store.getAll(beforeTheBytes)),
    ]);
    return new Map(keys.map((key, place) => [String(key), records[place].length]));
  });
}

/** @param {string} key Of a file, or of one of its steps. */
function fileKeyIn(key) {
  return key.split(" ").slice(0, 2).join(" ");
}

/** @param {DataFile[]} files */
export async function keptBytes(files) {
  const lengths = new Map(files.map((file) => [keyOf(file), file.length]));
  const own = [...(await keptKeys())].filter(([key]) => lengths.has(fileKeyIn(key)));
  return own.reduce((sum, [key, length]) => sum + (length ?? lengths.get(key) ?? 0), 0);
}

/**
 * What is stored in steps of other files.
 * @param {DataFile[]} files
 */
export async function bytesBeside(files) {
  const keys = new Set(files.map(keyOf));
  const others = [...(await keptKeys())].filter(([key]) => !keys.has(fileKeyIn(key)));
  return others.reduce((sum, [, length = 0]) => sum + length, 0);
}

/**
 * The first bytes of each whole table that has none of those keys.
 * @param {Set<string>} keys
 * @returns {Promise<Uint8Array[]>}
 */
export async function keptHeads(keys) {
  const others = [...(await keptKeys())].filter(
    ([key, length]) => length === undefined && !keys.has(key),
  );
  return using("tables", "readonly", (store) =>
    Promise.all(others.map(([key]) => result(store.get([key, 0])))),
  );
}

/**
 * @param {Piece} step
 * @param {Uint8Array} bytes
 */
export function keepStep(step, bytes) {
  const chunk = step.part ? bytes.length : CHUNK_BYTES;
  return using("tables", "readwrite", async (store) => {
    for (let offset = 0; offset < bytes.length; offset += chunk) {
      store.put(bytes.slice(offset, offset + chunk), [keyOf(step.file), step.offset + offset]);
    }
    store.put({ length: bytes.length }, stepKeyOf(step));
  });
}

/** @param {Table} table */
export function markWhole(table) {
  return using("tables", "readwrite", async (store) => {
    store.delete(stepsIn(keyOf(table)));
    store.put({}, keyOf(table));
  });
}

/** @param {string[]} keys */
export function dropFiles(keys) {
  return using("tables", "readwrite", async (store) => {
    for (const key of keys)
      [key, stepsIn(key), placesIn(key)].forEach((range) => store.delete(range));
  });
}

/** @param {DataFile[]} files */
export async function dropAllBeside(files) {
  const [own, all] = [
    new Set(files.map(keyOf)),
    new Set([...(await keptKeys()).keys()].map(fileKeyIn)),
  ];
  await dropFiles([...all].filter((key) => !own.has(key)));
}
