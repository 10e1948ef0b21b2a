// What stays in the browser between visits. Every key has its table's stamp in it, so the bytes of
// a table that was replaced are never found again.

import { ROOT } from "./host.js";

/** @import { Table } from "./engine.js" */
/** @typedef {{table: Table, offset: number, length: number}} Piece */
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
    // A table has an empty record under its key, and its chunks under that key and their offsets.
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

/** @param {Table} table */
export function keyOf(table) {
  return `${table.name} ${table.stamp}`;
}

/** @param {string} key A table's. */
function placesIn(key, first = 0, end = Infinity) {
  return IDBKeyRange.bound([key, first], [key, end], false, true);
}

/** @returns {Promise<Uint8Array | undefined>} */
export function storedListing() {
  return using("listing", "readonly", (store) => result(store.get(0)));
}

/**
 * Whole tables that it no longer names are dropped.
 * @param {Uint8Array} listing
 * @param {Table[]} tables
 */
export async function storeListing(listing, tables) {
  await using("listing", "readwrite", (store) => result(store.put(listing, 0)));
  const current = new Set(tables.map(keyOf));
  await dropTables([...(await keptKeys())].filter((key) => !current.has(key)));
}

/**
 * @param {IDBObjectStore} tables
 * @param {Piece} piece
 */
async function fromKeptTable(tables, { table, offset, length }) {
  const first = offset - (offset % CHUNK_BYTES);
  const chunks = await result(tables.getAll(placesIn(keyOf(table), first, offset + length)));
  if (chunks.length === 0) return undefined;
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
      Promise.all(pieces.map((piece) => fromKeptTable(store, piece))),
    ),
    using("pieces", "readonly", (store) =>
      Promise.all(
        pieces.map((it) => result(store.index("place").get([keyOf(it.table), it.offset]))),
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
    for (const [{ table, offset }, bytes] of pieces) {
      store.put({ place: [keyOf(table), offset], bytes }, total);
      total += bytes.length + RECORD_BYTES;
    }
    // It marks the end, until the next piece takes its key.
    store.put({}, total);
    store.delete(IDBKeyRange.upperBound(total - MOST_BYTES, true));
  });
}

/** @param {Table} table */
export async function forget(table) {
  await using("pieces", "readwrite", async (store) => {
    const all = placesIn(keyOf(table));
    (await result(store.index("place").getAllKeys(all))).forEach((key) => store.delete(key));
  });
  await dropTables([keyOf(table)]);
}

/** Those of the whole tables. */
export async function keptKeys() {
  const beforeTheChunks = IDBKeyRange.upperBound([], true);
  const keys = await using("tables", "readonly", (it) => result(it.getAllKeys(beforeTheChunks)));
  return new Set(keys.map(String));
}

/**
 * @param {Table} table
 * @param {Uint8Array} bytes
 */
export function keepTable(table, bytes) {
  return using("tables", "readwrite", async (store) => {
    for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
      store.put(bytes.slice(offset, offset + CHUNK_BYTES), [keyOf(table), offset]);
    }
    store.put({}, keyOf(table));
  });
}

/** @param {string[]} keys */
export function dropTables(keys) {
  return using("tables", "readwrite", async (store) => {
    for (const key of keys) {
      store.delete(key);
      store.delete(placesIn(key));
    }
  });
}
