// Fetches whole tables for use offline. Each is checked before it is stored, and stays if the rest fail.

import { unwrap } from "./engine.js";
import { Failure } from "./failure.js";
import { fetchBytes } from "./host.js";
import { engine, startAfresh } from "./opening.js";
import { dropTables, keepTable, keptKeys, keyOf } from "./storage.js";

/** @import { Table } from "./engine.js" */

const STEP_BYTES = 2 << 20;
const TABLES_AT_ONCE = 3;

let isPaused = false;

/** @param {string} variant */
async function tablesOf(variant) {
  const [site, query] = [await engine(), new URLSearchParams({ variant, files: "true" })];
  const stems = new Set(unwrap(site.run("answer", ["coverage", `${query}`, ""])).files);
  return site.tables.filter((table) => stems.has(table.name.split(".")[0]));
}

/** @param {string} variant */
async function survey(variant) {
  const [tables, keys] = await Promise.all([tablesOf(variant), keptKeys()]);
  const lacking = tables.filter((table) => !keys.has(keyOf(table)));
  const [all, rest] = [tables, lacking].map((some) => some.reduce((sum, it) => sum + it.length, 0));
  return { lacking, share: { kept: all - rest, all } };
}

/** @param {string} variant */
export async function share(variant) {
  return (await survey(variant)).share;
}

/**
 * @param {Table} table
 * @param {(bytes: number) => void} count
 */
async function keepOne(table, count) {
  const bytes = new Uint8Array(table.length);
  for (let start = 0; start < table.length; start += STEP_BYTES) {
    if (isPaused) return;
    const end = Math.min(start + STEP_BYTES, table.length);
    bytes.set(await fetchBytes(table, start, end), start);
    count(end - start);
  }
  unwrap((await engine()).run("verify", [table.name, bytes, table.stamp]));
  await keepTable(table, bytes).catch((error) => {
    throw new Failure(
      "fault",
      `The browser cannot store the tables. It may lack the room (${error}).`,
    );
  });
}

/**
 * @param {string} variant
 * @param {(share: {kept: number, all: number}) => void} report
 */
export async function keep(variant, report) {
  isPaused = false;
  // The tables may have been replaced since the page was opened.
  startAfresh();
  const { lacking, share } = await survey(variant);
  const count = (/** @type {number} */ bytes) => report({ ...share, kept: (share.kept += bytes) });
  count(0);
  const lane = async () => {
    for (let table; !isPaused && (table = lacking.pop());) {
      await keepOne(table, count).catch((error) => {
        pause();
        throw error;
      });
    }
  };
  const lanes = await Promise.allSettled(Array.from({ length: TABLES_AT_ONCE }, lane));
  for (const ended of lanes) if (ended.status === "rejected") throw ended.reason;
}

export function pause() {
  isPaused = true;
}

/** @param {string} variant */
export async function remove(variant) {
  await dropTables((await tablesOf(variant)).map(keyOf));
}
