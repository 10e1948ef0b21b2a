// The worker of the static site. static/link.js sends it jobs.

import "../site.js";
import { call } from "./calls.js";
import { Failure } from "./failure.js";
import { diagnose, isReachable } from "./host.js";
import { keep, pause, remove, share } from "./keeping.js";
import { engine } from "./opening.js";

const start = async () => void (await engine());
/** @type {Record<string, (...details: any[]) => unknown>} */
const jobs = { start, call, isReachable, share, keep, pause, remove };

self.onmessage = async ({ data: { id, job, details } }) => {
  try {
    const report = (/** @type {unknown} */ progress) => postMessage({ id, progress });
    postMessage({ id, answer: await jobs[job](...details, report) });
  } catch (caught) {
    const error = await diagnose(caught);
    const { kind, message } =
      error instanceof Failure
        ? error
        : { kind: "fault", message: `The explorer failed: ${error}` };
    postMessage({ id, failure: { kind, message } });
  }
};
