// The Rust code, as WebAssembly. web/site/src/browser.rs is the other side.

import { Failure } from "./failure.js";

/**
 * @typedef {object} Table
 * @property {string} name
 * @property {number} length
 * @property {number} indexEnd Where its blocks begin.
 * @property {string} stamp It differs if the content does.
 * @property {number} partBytes A longer table lies on the host in parts of this size.
 */
/** @typedef {(table: Table, offset: number, length: number) => Uint8Array | "later" | "never"} Reader */
/** @typedef {Uint8Array | string} Input */
/** @typedef {{answer?: any, cause?: string, file?: string}} Result */

/** @param {Result} result */
export function unwrap({ answer, cause, file }) {
  if (cause !== undefined) throw new Failure(file ? "fault" : "refusal", cause, file);
  return answer;
}

/** One instance reads one list of tables, so it cannot mix them with those of another. */
export class Engine {
  /** @type {Table[]} */
  tables = [];
  /** After a trap, such as for lack of memory, its state is not to be trusted. */
  isBroken = false;
  /** @type {any} */
  #exports;
  /** @type {Uint8Array[]} */
  #inputs = [];
  /** @type {Reader | undefined} */
  #read;
  /** @type {Result} */
  #result = {};

  /**
   * @param {WebAssembly.Module} code
   * @param {Uint8Array} listing
   * @param {Uint8Array[]} ending The outcomes and the distances of 3v3.
   */
  static async open(code, listing, ending) {
    const engine = new Engine();
    engine.#exports = (await WebAssembly.instantiate(code, { worker: engine.#imports() })).exports;
    engine.tables = unwrap(engine.run("open", [listing, ...ending]));
    return engine;
  }

  /** @returns {Record<string, (...numbers: number[]) => unknown>} */
  #imports() {
    /** @type {(pointer: number, length?: number) => Uint8Array} */
    const at = (pointer, length) =>
      new Uint8Array(this.#exports.memory.buffer, pointer >>> 0, length);
    return {
      input_length: (place) => this.#inputs[place].length,
      copy_input: (place, into) => at(into).set(this.#inputs[place]),
      copy_table: (number, offset, into, length) => {
        const bytes = this.#read?.(this.tables[number], offset, length) ?? "never";
        if (typeof bytes === "string") return bytes === "later" ? 1 : 2;
        at(into, length).set(bytes);
        return 0;
      },
      take_output: (json, length) => {
        this.#result = JSON.parse(new TextDecoder().decode(at(json, length)));
      },
    };
  }

  /**
   * @param {"open" | "answer" | "verify"} job
   * @param {Input[]} inputs
   * @param {Reader} [read]
   * @returns {Result}
   */
  run(job, inputs, read) {
    if (this.isBroken) throw new Failure("fault", "The explorer has stopped. Try again.");
    this.#inputs = inputs.map((it) => (typeof it === "string" ? new TextEncoder().encode(it) : it));
    [this.#read, this.#result, this.isBroken] = [read, {}, true];
    this.#exports[`site_${job}`]();
    [this.#read, this.#inputs, this.isBroken] = [undefined, [], false];
    return this.#result;
  }
}
