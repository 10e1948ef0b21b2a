// Messages to the worker, which does all the work so that the page never freezes.

import { Outage, Refusal } from "../errors.js";

/**
 * @typedef {object} Message
 * @property {number} id
 * @property {any} [progress]
 * @property {any} [answer]
 * @property {{kind: "refusal" | "outage" | "fault", message: string}} [failure]
 */

const RECONNECT_MS = 3000;

/** @type {Map<number, (message: Omit<Message, "id">) => void>} */
const listeners = new Map();
let lastId = 0;
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<void> | undefined} */
let reconnecting;

function start() {
  const started = new Worker("worker/main.js", { type: "module" });
  started.onmessage = ({ data }) => listeners.get(data.id)?.(data);
  started.onerror = () => {
    started.terminate();
    worker = undefined;
    const message = "The page's worker cannot be loaded, or this browser is too old for it.";
    listeners.forEach((listener) => listener({ failure: { kind: "fault", message } }));
  };
  return started;
}

async function reconnect() {
  do {
    await new Promise((done) => setTimeout(done, RECONNECT_MS));
  } while (!(await ask("isReachable", []).catch(() => false)));
  reconnecting = undefined;
}

/**
 * @param {string} job One of those in worker/main.js.
 * @param {unknown[]} details
 * @param {(progress: any) => void} [onProgress]
 * @returns {Promise<any>}
 */
export function ask(job, details, onProgress) {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    listeners.set(id, ({ progress, answer, failure }) => {
      if (progress) return onProgress?.(progress);
      listeners.delete(id);
      if (!failure) return resolve(answer);
      const { kind, message } = failure;
      if (kind === "outage") reject(new Outage(message, (reconnecting ??= reconnect())));
      else reject(kind === "refusal" ? new Refusal(message) : new Error(message));
    });
    (worker ??= start()).postMessage({ id, job, details });
  });
}
