// Answers the page's calls.

import { Failure } from "./failure.js";
import { engine, startAfresh } from "./engine.js";
import { distrust, trim } from "./pieces.js";
import { TooCostly, inRounds } from "./rounds.js";

/** @import { Engine } from "./engine.js" */

const MOST_TEXT_BYTES = 1 << 20;
/** For one round. A search for a puzzle would go on wanting more, and needs few. */
const MOST_PIECES = { puzzle: 48, other: 600 };
/** The distances and traps of a view can take megabytes. Then the visitor must ask for them. */
const MOST_PIECES_IN_FULL = 150;

let underWay = 0;

/**
 * @param {Engine} engine
 * @param {[string, string, Uint8Array]} asked The call's name, query and text.
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
async function answer(engine, asked, signal) {
  const [name, query, text] = asked;
  const mayBeBrief = name === "view" && !new URLSearchParams(query).has("brief");
  const bounds = {
    mostInARound: name === "puzzle" ? MOST_PIECES.puzzle : MOST_PIECES.other,
    mostInAll: mayBeBrief ? MOST_PIECES_IN_FULL : Infinity,
    signal,
  };
  try {
    return JSON.parse(await inRounds(engine.files, () => engine.calls.answer(...asked), bounds));
  } catch (error) {
    if (!(error instanceof TooCostly)) throw error;
    return answer(engine, [name, `${query}&brief=true`, text], signal);
  }
}

/**
 * A table that fails may have been replaced on the host, or damaged in storage. So it gets one more
 * try, with the host's list of today and none of its old bytes.
 * @param {[string, string, Uint8Array]} asked
 * @param {AbortSignal} [signal]
 */
async function withSecondTry(asked, signal) {
  for (let isLast = false; ; isLast = true) {
    const current = await engine();
    try {
      return await answer(current, asked, signal);
    } catch (error) {
      const file = error instanceof Failure && current.files.get(error.file ?? "");
      if (file) await distrust(file);
      if (!file || isLast) throw error;
      startAfresh();
    }
  }
}

/**
 * @param {string} name
 * @param {string} query
 * @param {Blob | string} record
 * @param {{signal?: AbortSignal}} context
 */
export async function call(name, query, record, { signal }) {
  const file = new Blob([record]);
  if (file.size > MOST_TEXT_BYTES) {
    throw new Failure("refusal", `record: it has more than ${MOST_TEXT_BYTES} bytes; split it`);
  }
  // Unlike Blob.text, this knows UTF-16 by its mark.
  const decoded = typeof record === "string" ? record : new FileReaderSync().readAsText(file);
  // It replaces bytes that are no UTF-8. The reader refuses those, and names their line.
  const text = decoded.includes("\ufffd")
    ? new Uint8Array(await file.arrayBuffer())
    : new TextEncoder().encode(decoded);
  underWay++;
  try {
    return await withSecondTry([name, query, text], signal);
  } finally {
    if (--underWay === 0) trim();
  }
}
