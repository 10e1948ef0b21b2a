// How the WebAssembly reads a file. It cannot wait, so it gets only what is at hand.

/** @typedef {(name: string, offset: number, into: Uint8Array) => "done" | "later" | "never"} Reader */

/** @type {Reader | undefined} */
let current;

/**
 * @template T
 * @param {Reader} reader
 * @param {() => T} job
 */
export function withReader(reader, job) {
  current = reader;
  try {
    return job();
  } finally {
    current = undefined;
  }
}

/**
 * web/site/src/engine.rs imports it.
 * @param {string} name
 * @param {number} offset
 * @param {Uint8Array} into
 */
export function readFile(name, offset, into) {
  return ["done", "later", "never"].indexOf(current?.(name, offset, into) ?? "never");
}
