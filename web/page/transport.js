// Carries a call to `malom serve`. The static site has static/transport.js in this file's place.

import { Refusal } from "./errors.js";

/** Somewhat more than the server allows itself. */
const PATIENCE_MS = 75_000;

/**
 * @param {string} name
 * @param {string} query
 * @param {Blob | string} [text]
 * @returns {Promise<any>}
 */
export async function send(name, query, text) {
  let response, answer;
  try {
    response = await fetch(`api/${name}?${query}`, {
      method: text === undefined ? "GET" : "POST",
      body: text,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    answer = await response.json();
  } catch (cause) {
    const what = response
      ? `gives no usable answer (status ${response.status})`
      : "does not answer";
    throw new Error(`The server ${what}. Is malom serve still running?`, { cause });
  }
  if (!response.ok) {
    throw new (response.status < 500 ? Refusal : Error)(answer.error);
  }
  return answer;
}
