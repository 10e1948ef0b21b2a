// Messages to the two workers, which do all the work so that the page never freezes. One has the values.
// The other has only the rules, and so answers at once whatever the first is waiting for.

import { Delay, Refusal } from "../api/errors.js";
import { excuseWaits } from "../panels/status.js";

/**
 * @typedef {object} Message
 * @property {number} id
 * @property {boolean} [isStalled]
 * @property {any} [progress]
 * @property {any} [answer]
 * @property {{kind: import("../worker/failure.js").FailureKind, message: string}} [failure]
 */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: any) => void}} Options */

const RECONNECT_MS = 3000;
const STALLED = "Nothing is arriving. The connection is slow, or lost.";

/** The visitor has not agreed to a download yet. The message has its size. */
export class NoConsent extends Error {}

/** @type {Promise<void> | undefined} */
let reconnecting;

async function reconnect() {
  do {
    await new Promise((done) => setTimeout(done, RECONNECT_MS));
  } while (!(await rules.ask("isReachable", []).catch(() => false)));
  reconnecting = undefined;
}

/** @param {NonNullable<Message["failure"]>} failure */
function errorOf({ kind, message }) {
  if (kind === "outage") return new Delay(message, (reconnecting ??= reconnect()));
  return new (kind === "refusal" ? Refusal : kind === "consent" ? NoConsent : Error)(message);
}

class Link {
  /** @type {Map<number, (message: Omit<Message, "id">) => void>} */
  #listeners = new Map();
  #lastId = 0;
  /** @type {Worker | undefined} */
  #worker;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  #start() {
    const worker = new Worker("worker/main.js", { type: "module", name: this.name });
    /** @param {string} message */
    const stop = (message) => {
      worker.terminate();
      this.#worker = undefined;
      this.#listeners.forEach((listener) => listener({ failure: { kind: "fault", message } }));
    };
    worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
      if (data.isStalled !== undefined) excuseWaits(data.isStalled ? STALLED : "");
      // After a trap, such as for lack of memory, its state is not to be trusted.
      else if (data.failure?.kind === "crash") stop(data.failure.message);
      else this.#listeners.get(data.id)?.(data);
    };
    // WebKit only suspends the worker of a page that is left, and its transactions then block the next page's.
    addEventListener("pagehide", () => worker.terminate());
    worker.onmessageerror = worker.onerror = () =>
      stop("A part of the page cannot be loaded, or this browser is too old for it.");
    return worker;
  }

  /**
   * @param {string} job One of those in worker/main.js.
   * @param {unknown[]} details
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async ask(job, details, { signal, onProgress } = {}) {
    // The code is fetched once, for both.
    const isSecond = this !== rules && !this.#worker;
    const program = isSecond ? await rules.ask("program", []) : undefined;
    signal?.throwIfAborted();
    const [id, worker] = [++this.#lastId, (this.#worker ??= this.#start())];
    signal?.addEventListener("abort", () => worker.postMessage({ id, job: "cancel" }));
    return new Promise((resolve, reject) => {
      this.#listeners.set(id, ({ progress, answer, failure }) => {
        if (progress) return onProgress?.(progress);
        this.#listeners.delete(id);
        if (failure) reject(errorOf(failure));
        else resolve(answer);
      });
      worker.postMessage({ id, job, details, program });
    });
  }
}

// Such a page has lost its workers. A reload keeps the player's work.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

export const rules = new Link("rules");
export const values = new Link("values");
