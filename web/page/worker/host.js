// Requests to the file host, and what to say when it answers with anything but the bytes.

import { Failure } from "./failure.js";
import { checksum } from "./malom.js";

export const ROOT = new URL("..", import.meta.url).href;
const LISTING = "list.bin";
/** Several times the list of the three largest games. */
const MOST_LISTING_BYTES = 4 << 20;
/** After so long with no byte the page says so, and after so long it gives up. */
const [STALL_MS, SILENCE_MS] = [4000, 20_000];
const LOST =
  "The connection is lost, and this is not on the device yet. The page goes on when it is back.";
const REJECTED =
  "the answers keep breaking off. If you run this site: the host compresses ranges, or it lies " +
  "elsewhere and does not send Access-Control-Allow-Origin";

/** @type {Set<AbortController>} */
const underWay = new Set();
/** @type {number[]} */
let timers = [];
let isStalled = false;

/** @param {boolean} now */
function tellStall(now) {
  if (now !== isStalled) postMessage({ isStalled: (isStalled = now) });
}

/** Requests queue behind one another, so it is the silence of all of them that counts. */
function waitAnew() {
  timers.forEach(clearTimeout);
  tellStall(false);
  if (underWay.size === 0) return;
  timers = [
    setTimeout(() => tellStall(true), STALL_MS),
    setTimeout(() => underWay.forEach((request) => request.abort()), SILENCE_MS),
  ];
}

/**
 * Says so if it takes long.
 * @template T
 * @param {Promise<T>} work
 * @param {AbortController} [request] It is aborted after a long silence.
 */
export function watched(work, request = new AbortController()) {
  underWay.add(request);
  if (underWay.size === 1) waitAnew();
  return work.finally(() => {
    underWay.delete(request);
    waitAnew();
  });
}

/**
 * The browser reports a lost connection and an answer that it rejects in the same way.
 * @param {Failure} [otherwise] What it is if the host can be reached.
 */
export function outage(otherwise) {
  return Object.assign(new Failure("outage", LOST), { otherwise });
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
function get(name, url, options, faultOf, most) {
  const request = new AbortController();
  const receive = async () => {
    const response = await fetch(url, { ...options, signal: request.signal });
    const fault = generalFault(response) ?? faultOf(response);
    const bytes = fault ? null : await body(response, most);
    if (bytes) return bytes;
    request.abort();
    throw new Failure("fault", fault ?? "the host sends more than was asked for", name);
  };
  return watched(receive(), request).catch((error) => {
    if (error instanceof Failure) throw error;
    throw outage(
      request.signal.aborted ? undefined : new Failure("fault", REJECTED, address(".").href),
    );
  });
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
 * It is fetched whole, so the host needs no ranges, and may compress it.
 * @param {Part} part
 */
export async function fetchPart({ name, length, checksum: due }) {
  const bytes = await get(name, address(name), { cache: "no-store" }, () => undefined, length);
  if (bytes.length === length && checksum(bytes) === due) return bytes;
  throw new Failure("fault", "it is cut short or damaged on the host", name);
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
  const signal = AbortSignal.timeout(STALL_MS);
  const url = address(SITE.packed[0]?.parts[0].name ?? LISTING);
  const answer = fetch(url, { method: "HEAD", mode: "no-cors", cache: "no-store", signal });
  return answer.then(
    () => true,
    () => false,
  );
}
