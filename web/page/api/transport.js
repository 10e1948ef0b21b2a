// Carries a call to `malom serve`. The static site has static/transport.js in this file's place.

import { Refusal } from "./errors.js";

/** Somewhat more than the server allows itself. */
const PATIENCE_MS = 75_000;

/** Whoever runs the server can solve what it lacks. */
export const CAN_SOLVE = /** @type {boolean} */ (true);

/**
 * @param {string} name
 * @param {string} query
 * @param {import("./calls.js").Extras} extras
 * @returns {Promise<any>}
 */
export async function send(name, query, { text, signal }) {
  const request = new AbortController();
  const stop = () => request.abort();
  const timer = setTimeout(stop, PATIENCE_MS);
  signal?.addEventListener("abort", stop);
  let response, answer;
  try {
    response = await fetch(`api/${name}?${query}`, {
      method: text === undefined ? "GET" : "POST",
      body: text,
      signal: request.signal,
    });
    answer = await response.json();
  } catch (cause) {
    const what = response
      ? `gives no usable answer (status ${response.status})`
      : "does not answer";
    throw new Error(`The server ${what}. Is malom serve still running?`, { cause });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
  if (!response.ok) {
    throw new (response.status < 500 ? Refusal : Error)(answer.error);
  }
  return answer;
}
