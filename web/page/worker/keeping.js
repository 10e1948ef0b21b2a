// Fetches a whole game for use offline, a step at a time. What has been counted is stored, and stays.

import { engine, startAfresh } from "./engine.js";
import { Failure } from "./failure.js";
import { fetchBytes } from "./host.js";
import { verify } from "./malom.js";
import { arrive, release } from "./pieces.js";
import { allowed } from "./rounds.js";
import * as storage from "./storage.js";

const STEP_BYTES = 2 << 20;
const LANES = 3;

let isPaused = false;

/** @param {string} variant */
async function filesOf(variant) {
  const [{ calls, offered }, query] = [
    await engine(),
    new URLSearchParams({ variant, files: "true" }),
  ];
  const { files, variant: own } = JSON.parse(
    calls.answer("coverage", `${query}`, new Uint8Array()),
  );
  const [stems, games] = [
    new Set(files),
    new Set(files.map((/** @type {string} */ stem) => stem.split("_")[0])),
  ];
  const packed = offered.filter((file) => "parts" in file && games.has(file.variant));
  const exact = packed.filter((file) => "parts" in file && file.variant === own);
  if (packed.length > 0) return exact.length > 0 ? exact : packed;
  return offered.filter((file) => stems.has(file.name.split(".")[0]));
}

/** @param {string} variant */
export async function share(variant) {
  const [files, { offered, earlier }] = [await filesOf(variant), await engine()];
  const sum = (/** @type {DataFile[]} */ files) =>
    files.reduce((sum, file) => sum + file.length, 0);
  return {
    kept: await storage.keptBytes(files),
    all: sum(files),
    earlier: sum(earlier) + (await storage.bytesBeside(offered)),
    isPacked: SITE.packed.length > 0,
  };
}

/**
 * @param {DataFile} file
 * @returns {Piece[]}
 */
function stepsOf(file) {
  if ("parts" in file)
    return file.parts.map((part) => ({ file, offset: part.offset, length: part.length, part }));
  const offsets = Array.from(
    { length: Math.ceil(file.length / STEP_BYTES) },
    (_, place) => place * STEP_BYTES,
  );
  return offsets.map((offset) => ({
    file,
    offset,
    length: Math.min(STEP_BYTES, file.length - offset),
  }));
}

/** @param {unknown} error */
function noRoom(error) {
  throw new Failure("fault", `The browser cannot store the game. It may lack the room (${error}).`);
}

/**
 * A table is checked once it is whole. Until then, each block that is read from it is.
 * @param {Table} table
 * @param {Piece[]} steps Those that are lacking.
 * @param {(bytes: number) => void} count
 */
async function keepTable(table, steps, count) {
  for (const [place, step] of steps.entries()) {
    if (isPaused) return;
    await storage
      .keepStep(step, await fetchBytes(table, step.offset, step.offset + step.length))
      .catch(noRoom);
    if (place < steps.length - 1) count(step.length);
  }
  const [bytes = new Uint8Array()] = await storage.storedPieces([
    { file: table, offset: 0, length: table.length },
  ]);
  try {
    verify(table.name, bytes, table.stamp);
  } catch (damage) {
    await storage.forget(table);
    throw damage;
  }
  await storage.markWhole(table).catch(noRoom);
  count(steps.at(-1)?.length ?? 0);
}

/**
 * @param {string} variant
 * @param {{report: (progress: unknown) => void}} context
 */
export async function keep(variant, { report }) {
  isPaused = false;
  // The tables may have been replaced since the page was opened.
  if (SITE.packed.length === 0) startAfresh();
  const [files, progress, kept] = await Promise.all([
    filesOf(variant),
    share(variant),
    storage.keptKeys(),
  ]);
  files.forEach((file) => allowed.add(file.name));
  const count = (/** @type {number} */ bytes) =>
    report({ ...progress, kept: (progress.kept += bytes) });
  count(0);

  /** @type {(() => Promise<void>)[]} */
  const tasks = [];
  for (const file of files.filter((file) => !kept.has(storage.keyOf(file)))) {
    const steps = stepsOf(file).filter((step) => !kept.has(storage.stepKeyOf(step)));
    /** @param {Piece} step */
    const keepPart = async (step) => {
      await (await arrive(step)).stored.catch(noRoom);
      count(step.length);
    };
    tasks.push(
      ...("parts" in file
        ? steps.map((step) => () => keepPart(step))
        : [() => keepTable(file, steps, count)]),
    );
  }
  const failures = /** @type {unknown[]} */ ([]);
  const lane = async () => {
    for (let task; !isPaused && failures.length === 0 && (task = tasks.shift());) {
      await task().catch((error) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: LANES }, lane));
  if (failures.length > 0) throw failures[0];
}

export function pause() {
  isPaused = true;
  allowed.clear();
}

/** @param {string} variant */
export async function remove(variant) {
  const files = await filesOf(variant);
  allowed.clear();
  files.forEach(release);
  await storage.dropFiles(files.map(storage.keyOf));
}

export async function removeEarlier() {
  await storage.dropAllBeside((await engine()).offered);
  startAfresh();
}
