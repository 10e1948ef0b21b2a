// Gets the code and the list of tables, from the host or else from the last visit.

import { Engine } from "./engine.js";
import { Failure } from "./failure.js";
import { ROOT, fetchListing } from "./host.js";
import { storeListing, storedListing } from "./storage.js";

/** On a bad line, the last visit's list is better than a long wait. */
const LISTING_PATIENCE_MS = 3000;
const ENDING = ["std_3_3_0_0.wdl", "std_3_3_0_0.dtr"];

/** @type {Promise<[WebAssembly.Module, Uint8Array[]]> | undefined} */
let program;
/** @type {Promise<Engine> | undefined} */
let current;

/**
 * It goes into the cache of offline.js, which then need not fetch it again.
 * @param {string} name
 */
async function ownFile(name) {
  const url = new URL(name, ROOT);
  const response = await fetch(url, { integrity: SITE.files[name], cache: "no-cache" }).catch(
    () => {
      throw new Failure(
        "fault",
        "it cannot be loaded, or is not the file that web/build wrote",
        name,
      );
    },
  );
  const keep = async () =>
    (await caches.open(`${ROOT} ${SITE.version}`)).put(url, response.clone());
  await keep().catch(() => {});
  return response.arrayBuffer();
}

function loadProgram() {
  return (program ??= Promise.all([
    ownFile("malom.wasm").then((bytes) => WebAssembly.compile(bytes)),
    Promise.all(ENDING.map(async (name) => new Uint8Array(await ownFile(name)))),
  ])).catch((error) => {
    program = undefined;
    throw error;
  });
}

/** @param {Promise<Uint8Array>} listing */
async function openWith(listing) {
  const [[code, ending], bytes] = await Promise.all([loadProgram(), listing]);
  return Engine.open(code, bytes, ending);
}

async function open() {
  const listing = fetchListing();
  const fresh = openWith(listing).then(async (engine) => {
    await storeListing(await listing, engine.tables).catch(() => {});
    return engine;
  });
  const late = new Promise((done) => setTimeout(done, LISTING_PATIENCE_MS));
  const inTime = await Promise.race([fresh.catch(() => {}), late]);
  const stored = inTime ? undefined : await storedListing().catch(() => {});
  return stored ? openWith(Promise.resolve(stored)) : fresh;
}

/** @returns {Promise<Engine>} */
export async function engine() {
  const opening = (current ??= open());
  try {
    const opened = await opening;
    if (!opened.isBroken) return opened;
  } catch (error) {
    if (current === opening) startAfresh();
    throw error;
  }
  if (current === opening) startAfresh();
  return engine();
}

/** The next engine reads the host's list again. */
export function startAfresh() {
  current = undefined;
}
