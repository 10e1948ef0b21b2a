// The Rust code, as WebAssembly, and the tables that come with the page. web/build writes malom.js.

import { Failure } from "./failure.js";
import { ROOT, outage, watched } from "./host.js";
import start from "./malom.js";

// It is not the compiled code, since Firefox cannot pass that from a worker to the page.
/** @typedef {{code: Uint8Array<ArrayBuffer>, ending: [string, Uint8Array][]}} Program */

const ENDING = ["std_3_3_0_0.wdl", "std_3_3_0_0.dtr"];

/** @type {Promise<Program> | undefined} */
let loaded;

/**
 * It goes into the cache of offline.js, which then need not fetch it again.
 * @param {string} name
 */
async function ownFile(name) {
  const url = new URL(name, ROOT);
  const response = await fetch(url, { integrity: SITE.files[name], cache: "no-cache" }).catch(
    () => {
      throw outage(
        new Failure("fault", "it cannot be loaded, or is not the file that web/build wrote", name),
      );
    },
  );
  const keep = async () =>
    (await caches.open(`${ROOT} ${SITE.version}`)).put(url, response.clone());
  await keep().catch(() => {});
  return new Uint8Array(await response.arrayBuffer());
}

/** @returns {Promise<Program>} */
async function fetchProgram() {
  const [wasm, ...tables] = await watched(Promise.all(["malom.wasm", ...ENDING].map(ownFile)));
  return {
    code: wasm,
    ending: tables.map((bytes, place) => [ENDING[place], bytes]),
  };
}

/**
 * Its functions can be called once this has settled.
 * @param {Program} [given] That of the other worker.
 */
export function program(given) {
  loaded ??= (async () => {
    const own = given ?? (await fetchProgram());
    await start({ module_or_path: own.code });
    return own;
  })().catch((error) => {
    loaded = undefined;
    throw error;
  });
  return loaded;
}
