// Requests to the file host, and what to say when it answers with anything but the bytes.

import { Failure } from "./failure.js";

/** @import { Table } from "./engine.js" */

export const ROOT = new URL("..", import.meta.url).href;
const LISTING = "list.bin";
/** Several times the list of all three games. */
const MOST_LISTING_BYTES = 4 << 20;
const SILENCE_MS = 20_000;
const LOST =
  "The connection is lost, and this is not on the device yet. " +
  "The page goes on when it is back.";

let requests = new AbortController();
/** @type {number | undefined} */
let watchdog;

/** Requests queue behind one another, so it is the silence of all of them that ends them. */
function waitAnew() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    requests.abort();
    requests = new AbortController();
  }, SILENCE_MS);
}

/** @param {string} name */
function address(name) {
  return new URL(name, new URL(SITE.tables, ROOT));
}

/**
 * Stops the download if it is longer than `most`.
 * @param {Response} response
 * @param {number} most
 */
async function body(response, most) {
  const reader = response.body?.getReader();
  const chunks = [];
  let length = 0;
  for (let next; reader && !(next = await reader.read()).done;) {
    waitAnew();
    length += next.value.length;
    if (length > most) return null;
    chunks.push(next.value);
  }
  const bytes = new Uint8Array(length);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}

/**
 * @param {string} name
 * @param {URL} url
 * @param {RequestInit} options
 * @param {(response: Response) => string | undefined} faultOf It sees only the headers.
 * @param {number} most
 */
async function get(name, url, options, faultOf, most) {
  const own = new AbortController();
  waitAnew();
  try {
    const signal = AbortSignal.any([own.signal, requests.signal]);
    const response = await fetch(url, { ...options, signal });
    const fault = generalFault(response) ?? faultOf(response);
    const bytes = fault ? null : await body(response, most);
    if (bytes) return bytes;
    own.abort();
    throw new Failure("fault", fault ?? "the host sends more than was asked for", name);
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("outage", LOST);
  }
}

/** @param {Response} response */
function generalFault({ ok, status, headers }) {
  if (status === 404) return "it is missing on the host (status 404)";
  if (status === 416) return "it is cut short on the host";
  if (!ok) return `the host answers with status ${status}`;
  if (headers.get("Content-Type")?.startsWith("text/html")) {
    return "the host sends an HTML page in its place";
  }
  return undefined;
}

export function fetchListing() {
  const url = address(LISTING);
  return get(url.href, url, { cache: "no-cache" }, () => undefined, MOST_LISTING_BYTES);
}

/**
 * A range of one file.
 * @param {Table} table
 * @param {string} file The table, or a part of it.
 * @param {number} fileLength
 * @param {number} start
 * @param {number} end
 */
async function fetchRange(table, file, fileLength, start, end) {
  /** @param {Response} response */
  const faultOf = ({ status, headers }) => {
    if (status !== 206) {
      return end - start === fileLength
        ? undefined
        : "the host ignores range requests, which this site needs";
    }
    if ((headers.get("Content-Encoding") ?? "identity") !== "identity") {
      return "the host compresses ranges; turn that off for the tables";
    }
    // Another origin may hide it. The checksums then catch the fault.
    const length = Number(headers.get("Content-Range")?.split("/")[1]);
    return length > 0 && length !== fileLength
      ? `it is ${length < fileLength ? "cut short" : "too long"} on the host: ${length} bytes, not ${fileLength}`
      : undefined;
  };
  // The stamp keeps a cache on the way from answering with an older table.
  const url = address(`${file}?${table.stamp}`);
  const headers = { Range: `bytes=${start}-${end - 1}` };
  const bytes = await get(table.name, url, { headers, cache: "no-store" }, faultOf, end - start);
  if (bytes.length < end - start) {
    throw new Failure(
      "fault",
      "it is cut short on the host, or the host compresses ranges",
      table.name,
    );
  }
  return bytes;
}

/**
 * @param {Table} table
 * @param {number} start
 * @param {number} end
 */
export async function fetchBytes(table, start, end) {
  const { name, length, partBytes } = table;
  const bytes = new Uint8Array(end - start);
  const parts = [];
  for (let part = Math.floor(start / partBytes); part * partBytes < end; part++) {
    const first = part * partBytes;
    const file = length > partBytes ? `${name}.part${part + 1}` : name;
    const [from, to] = [Math.max(start - first, 0), Math.min(end - first, partBytes)];
    const range = fetchRange(table, file, Math.min(length - first, partBytes), from, to);
    parts.push(range.then((it) => bytes.set(it, first + from - start)));
  }
  await Promise.all(parts);
  return bytes;
}

export function isReachable() {
  const signal = AbortSignal.timeout(SILENCE_MS);
  const answer = fetch(address(LISTING), {
    method: "HEAD",
    mode: "no-cors",
    cache: "no-store",
    signal,
  });
  return answer.then(
    () => true,
    () => false,
  );
}

/**
 * The browser reports a lost connection and an answer that it rejects in the same way.
 * @param {unknown} error
 */
export async function diagnose(error) {
  if (!(error instanceof Failure && error.kind === "outage" && (await isReachable()))) return error;
  const cause =
    "its answer broke off, or the browser rejects it. If that goes on, the host compresses " +
    "ranges, or it lies elsewhere and does not send Access-Control-Allow-Origin";
  return new Failure("fault", cause, address(".").href);
}
