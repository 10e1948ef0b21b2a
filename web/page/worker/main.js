// A worker of the static site. static/link.js sends it jobs.

import "../site.js";
import { call } from "./calls.js";
import { Failure } from "./failure.js";
import { isReachable } from "./host.js";
import { keep, pause, remove, removeEarlier, share } from "./keeping.js";
import { program } from "./program.js";

/** A connection that was cut for a moment gets so many more tries, each after so long. */
const [MORE_TRIES, PAUSE_MS] = [2, 700];

/** @type {Record<string, (...details: any[]) => unknown>} Each gets a signal and a way to report last. */
const jobs = {
  program: () => program(),
  call,
  isReachable,
  share,
  keep,
  pause,
  remove,
  removeEarlier,
};
/** @type {Map<number, AbortController>} */
const underWay = new Map();

/** @param {() => unknown} job */
async function throughShortCuts(job) {
  for (let left = MORE_TRIES; ; left--) {
    try {
      return await job();
    } catch (error) {
      if (!(error instanceof Failure && error.otherwise && (await isReachable()))) throw error;
      if (left === 0) throw error.otherwise;
      await new Promise((done) => setTimeout(done, PAUSE_MS));
    }
  }
}

/** @param {unknown} error */
function described(error) {
  if (error instanceof Failure) return { kind: error.kind, message: error.message };
  const kind = error instanceof WebAssembly.RuntimeError ? "crash" : "fault";
  return { kind, message: `The explorer failed: ${error}` };
}

self.onmessage = async ({ data: { id, job, details, program: given } }) => {
  if (job === "cancel") return underWay.get(id)?.abort();
  const { signal } = /** @type {AbortController} */ (
    underWay.set(id, new AbortController()).get(id)
  );
  const report = (/** @type {unknown} */ progress) => postMessage({ id, progress });
  try {
    if (given) await program(given);
    postMessage({
      id,
      answer: await throughShortCuts(() => jobs[job](...details, { signal, report })),
    });
  } catch (error) {
    postMessage({ id, failure: described(error) });
  } finally {
    underWay.delete(id);
  }
};
