// Opens the database: the site's packed files or its list of tables, and what the visitor has kept.

import { fetchListing } from "./host.js";
import { Files, readHead, readListing } from "./malom.js";
import { program } from "./program.js";
import { inRounds } from "./rounds.js";
import { keptHeads, keyOf, storeListing, storedListing } from "./storage.js";

/**
 * @typedef {object} Engine
 * @property {import("./malom.js").Calls} calls
 * @property {Map<string, DataFile>} files All that it reads, by name.
 * @property {DataFile[]} offered Those that the site has.
 * @property {Table[]} earlier Whole tables on the device that the site no longer has.
 */

/** On a bad line, the last visit's list is better than a long wait. */
const LISTING_PATIENCE_MS = 3000;

/** @type {Promise<Engine> | undefined} */
let current;

/**
 * From the host, or else from the last visit.
 * @returns {Promise<Table[]>}
 */
async function listedTables() {
  const fresh = fetchListing().then(async (listing) => {
    const tables = JSON.parse(readListing(listing));
    await storeListing(listing).catch(() => {});
    return tables;
  });
  const late = new Promise((done) => setTimeout(done, LISTING_PATIENCE_MS));
  const inTime = await Promise.race([fresh.catch(() => {}), late]);
  const stored = inTime ? undefined : await storedListing().catch(() => {});
  return stored ? JSON.parse(readListing(stored)) : fresh;
}

/**
 * @param {DataFile[]} offered
 * @returns {Promise<Table[]>}
 */
async function earlierTables(offered) {
  const heads = await keptHeads(new Set(offered.map(keyOf))).catch(() => []);
  return heads.map((head) => JSON.parse(readHead(head)));
}

/** @returns {Promise<Engine>} */
async function open() {
  const { ending } = await program();
  const hasValues = self.name !== "rules";
  const offered = !hasValues ? [] : SITE.packed.length > 0 ? SITE.packed : await listedTables();
  const earlier = hasValues ? await earlierTables(offered) : [];
  // Tables never change their meaning, so those of an earlier site go on answering.
  const files = new Map([...earlier, ...offered].map((file) => [file.name, file]));
  ending.forEach(([name]) => files.delete(name));
  const job = () => {
    const all = new Files();
    files.forEach((file) =>
      all.addRemote(file.name, file.length, new Uint8Array("head" in file ? file.head : [])),
    );
    ending.forEach(([name, bytes]) => all.addOwn(name, bytes));
    return all.open();
  };
  return { calls: await inRounds(files, job, { mostInARound: 1 }), files, offered, earlier };
}

export function engine() {
  const opening = (current ??= open());
  opening.catch(() => current === opening && startAfresh());
  return opening;
}

/** The next engine reads the host's list again. */
export function startAfresh() {
  current = undefined;
}
