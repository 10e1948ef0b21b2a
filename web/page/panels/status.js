// The box under the board, which has the verdict or else an error, and the sign that shows a wait.

import { Delay, Refusal } from "../api/errors.js";
import { byId } from "../dom.js";

/** @typedef {{headline: string, detail?: string, tone?: "good" | "bad"}} Words */

/** @type {{label: string, signal?: AbortSignal}[]} */
const waits = [];
let notice = "";
let trouble = "";
/** @type {(() => void)[]} Each tries one of the jobs again that the error on the page has stopped. */
let failed = [];

function showWaits() {
  const wanted = waits.filter(({ signal }) => !signal?.aborted);
  byId("wait").textContent =
    wanted.length > 0 ? trouble || wanted[wanted.length - 1].label : notice;
  byId("main").ariaBusy = String(wanted.length > 0);
}

/** @param {Words} words */
export function say({ headline, detail = "", tone }) {
  for (const [id, text] of Object.entries({ headline, detail })) {
    // A screen reader would read it again.
    if (byId(id).textContent === text) continue;
    byId(id).textContent = text;
    byId("verdict").scrollTop = 0;
  }
  byId("verdict").dataset.tone = tone ?? "";
}

export function clearError() {
  byId("error").hidden = true;
  failed = [];
}

/**
 * Shows an error, and offers to try again if its reason may pass. Where it is known when that is, the
 * page goes on by itself, even if the notice has been closed.
 * @param {unknown} error
 * @param {() => void} again
 * @param {AbortSignal} [signal] Once it is aborted, nobody wants the answer.
 */
export function explain(error, again, signal) {
  let isRetried = false;
  const retry = () => {
    if (!isRetried && !signal?.aborted) again();
    isRetried = true;
  };
  // One cause may have stopped several jobs.
  const retryAll = () => {
    const all = failed;
    clearError();
    all.forEach((retry) => retry());
  };
  if (!(error instanceof Refusal)) failed.push(retry);
  const remedy = error instanceof Delay ? error.remedy : undefined;
  byId("error-text").textContent = error instanceof Error ? error.message : String(error);
  byId("error").hidden = false;
  Object.assign(byId("retry"), {
    hidden: error instanceof Refusal,
    textContent: remedy?.label ?? "Try again",
    onclick: remedy?.run ?? retryAll,
  });
  if (error instanceof Delay)
    error.over.then(() => (failed.includes(retry) ? retryAll() : retry()));
}

/**
 * Runs a job, and explains its failure.
 * @param {string} label
 * @param {() => Promise<void>} job
 * @param {AbortSignal} [signal] Once it is aborted, neither its wait nor its failure shows.
 */
export async function during(label, job, signal) {
  const wait = { label, signal };
  waits.push(wait);
  showWaits();
  try {
    await job();
  } catch (error) {
    if (!signal?.aborted) explain(error, () => during(label, job, signal), signal);
  } finally {
    waits.splice(waits.indexOf(wait), 1);
    showWaits();
  }
}

/**
 * Says for a moment that something is done.
 * @param {string} text
 */
export function announce(text) {
  notice = text;
  showWaits();
  setTimeout(() => {
    notice = "";
    showWaits();
  }, 1500);
}

/**
 * Says why the waits are long, until it is called with no text.
 * @param {string} text
 */
export function excuseWaits(text) {
  trouble = text;
  showWaits();
}
