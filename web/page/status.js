// Shows every wait and every error.

import { byId } from "./dom.js";
import { Outage, Refusal } from "./errors.js";

/** @type {{label: string}[]} */
const waits = [];
let notice = "";

function showWaits() {
  byId("wait").textContent = waits.at(-1)?.label ?? notice;
  byId("main").ariaBusy = String(waits.length > 0);
}

export function clearError() {
  byId("error").hidden = true;
}

/**
 * Shows an error, and offers to try again if its reason may pass.
 * @param {unknown} error
 * @param {() => void} again
 */
export function explain(error, again) {
  const retry = () => {
    clearError();
    again();
  };
  byId("error-text").textContent = error instanceof Error ? error.message : String(error);
  byId("error").hidden = false;
  byId("retry").hidden = error instanceof Refusal;
  byId("retry").onclick = retry;
  if (error instanceof Outage) {
    error.over.then(() => byId("retry").onclick === retry && !byId("error").hidden && retry());
  }
}

/**
 * Runs a job, and explains its failure.
 * @param {string} label
 * @param {() => Promise<void>} job
 */
export async function during(label, job) {
  const wait = { label };
  waits.push(wait);
  showWaits();
  try {
    await job();
  } catch (error) {
    explain(error, () => during(label, job));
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
