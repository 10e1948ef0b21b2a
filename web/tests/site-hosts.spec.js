// The static site on hosts that misbehave, with tables that change, and with no connection.

import {
  copyFile,
  mkdir,
  readFile,
  readdir,
  rm,
  stat,
  truncate,
  writeFile,
} from "node:fs/promises";
import { join } from "node:path";
import { crc32, gzipSync } from "node:zlib";
import { WON, expect, test as base } from "./explorer.js";
import { build, malom, startHost, startSite } from "./servers.js";

const TABLE = "std_6_6_0_0.wdl";
const [POSITION, OTHER] = [
  "a1,d2,f4,e5,b6,c3/g7,d6,b4,e3,g1,a7 w",
  "a4,d1,f2,d5,g4,c4/d7,f6,b2,e4,a1,d3 w",
];
const SMALLER = "a1,d2,f4,e5,b6/g7,d6,b4,e3,g1 w";

const test = base.extend({
  /** A solved folder of the endings up to six stones a side. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  endings: async ({}, use) => {
    const folder = test.info().outputPath("endings");
    await mkdir(folder, { recursive: true });
    for (const name of await readdir(process.env.MALOM_TABLES)) {
      if (/^std_[3-6]_[3-6]_0_0\./.test(name))
        await copyFile(join(process.env.MALOM_TABLES, name), join(folder, name));
    }
    await use(folder);
    await rm(folder, { recursive: true });
  },
  site: async ({ endings }, use) => {
    const site = await startSite(endings);
    await use(Object.assign(site, { table: join(site.folder, "tables", TABLE) }));
    await site.stop();
  },
});

async function expectTrueValues(explorer, position) {
  const { moves } = JSON.parse(
    malom(["moves", "--db", process.env.MALOM_TABLES, "--json", position]),
  );
  await expect(explorer.turns).toHaveCount(moves.length);
  const verbs = { win: "wins", draw: "draws", loss: "loses" };
  const shown = (await explorer.turns.allTextContents()).map(
    (it) => /.*?(wins|draws|loses)/.exec(it)?.[0],
  );
  expect(shown.sort()).toEqual(moves.map((it) => it.move + verbs[it.outcome]).sort());
  await expect(explorer.error).toBeHidden();
}

async function expectFault(explorer, site, words) {
  await explorer.open({ position: POSITION }, site.url);
  await expect(explorer.error).toContainText(words);
  await expect(explorer.turns).toHaveCount(0);
}

test("a cut, damaged or missing table is named, spoils no other, and may be mended", async ({
  explorer,
  site,
}) => {
  const sound = await readFile(site.table);
  const flipped = (from) =>
    sound.map((byte, place) => (place >= from && place % 100 === 0 ? byte ^ 1 : byte));
  for (const [damage, words] of [
    [() => rm(site.table), "it is missing on the host"],
    [() => writeFile(site.table, sound.subarray(0, -1)), "it is cut short on the host"],
    [() => truncate(site.table, 0), "it is cut short on the host"],
    [() => writeFile(site.table, flipped(100)), "its index fails its checksum"],
    [
      () => writeFile(site.table, flipped(101_168 + 8 * sound.readUInt32LE(44))),
      "the block at byte",
    ],
  ]) {
    await damage();
    await expectFault(explorer, site, `${TABLE}: ${words}`);
  }
  await explorer.open({ position: SMALLER }, site.url);
  await expectTrueValues(explorer, SMALLER);
  await expectFault(explorer, site, "fails its checksum");
  await writeFile(site.table, sound);
  await explorer.press(explorer.page.locator("#retry"));
  await expectTrueValues(explorer, POSITION);
});

test("a cut or missing list of tables, or a damaged file of the page, is named", async ({
  explorer,
  site,
}) => {
  const list = join(site.folder, "tables/list.bin");
  const ending = join(site.folder, "std_3_3_0_0.wdl");
  const sound = await readFile(ending);
  await writeFile(ending, sound.with(1000, sound[1000] ^ 1));
  await expectFault(explorer, site, "std_3_3_0_0.wdl: it cannot be loaded, or is not the file");
  await writeFile(ending, sound);
  await truncate(list, 16 + 64);
  await expectFault(explorer, site, "list.bin: it is cut short or damaged");
  await rm(list);
  await expectFault(explorer, site, "tables/list.bin: it is missing on the host");
});

test("a host that ignores ranges is told, and its download is stopped", async ({
  explorer,
  site,
}) => {
  // An answer that never ends would hang a page that waited for the whole.
  const ended = [];
  site.meddle = (name, _, response) => {
    if (name !== `tables/${TABLE}`) return false;
    ended.push(new Promise((done) => response.on("close", done)));
    return response.writeHead(200).write("MALOMWDL") || true;
  };
  await expectFault(explorer, site, "the host ignores range requests");
  expect(await Promise.all(ended)).toHaveLength(2);
});

test("a host that compresses ranges, or sends a page or an error, is told", async ({
  explorer,
  site,
}) => {
  const sound = await readFile(site.table);
  const range = (request, bytes) => {
    const [start, end] = request.headers.range.match(/\d+/g).map(Number);
    return bytes.subarray(start, end + 1);
  };
  const zipped = { "Content-Encoding": "gzip" };
  for (const [status, headers, content, words] of [
    [206, zipped, (request) => gzipSync(range(request, sound)), "compresses ranges"],
    [206, zipped, (request) => range(request, gzipSync(sound)), "compresses ranges"],
    [206, {}, () => sound, "the host sends more than was asked for"],
    [200, { "Content-Type": "text/html" }, () => "<h1>Log in</h1>", "an HTML page in its place"],
    [503, { "Content-Type": "text/html" }, () => "<h1>Busy</h1>", "answers with status 503"],
  ]) {
    site.meddle = (name, request, response) =>
      name === `tables/${TABLE}` && response.writeHead(status, headers).end(content(request));
    await expectFault(explorer, site, words);
  }
});

test("tables work from another origin and in parts, if that host allows it", async ({
  explorer,
  endings,
}) => {
  const folder = test.info().outputPath("elsewhere");
  const elsewhere = await startHost(folder);
  const flags = ["--tables-url", `${elsewhere.url}tables`, "--largest-file", "1"];
  await copyFile(
    join(process.env.MALOM_TABLES, "std_7_7_0_0.wdl"),
    join(endings, "std_7_7_0_0.wdl"),
  );
  build(folder, endings, ...flags);
  const site = await startSite(endings, ...flags);
  try {
    await rm(join(site.folder, "tables"), { recursive: true });
    const names = await readdir(join(folder, "tables"));
    expect(names).toContain("std_7_7_0_0.wdl.part2");
    for (const name of names)
      expect((await stat(join(folder, "tables", name))).size).toBeLessThanOrEqual(1e6);

    await expectFault(explorer, site, "Access-Control-Allow-Origin");
    elsewhere.headers = { "Access-Control-Allow-Origin": "*" };
    await explorer.press(explorer.page.locator("#retry"));
    await expectTrueValues(explorer, POSITION);
    // That reads and checks every byte, also across the ends of parts.
    await explorer.press("Keep it");
    await expect(explorer.page.locator("#keep")).toContainText("This game works offline");
  } finally {
    await Promise.all([site.stop(), elsewhere.stop()]);
    await rm(folder, { recursive: true });
  }
});

test("a table that is replaced during a visit is not mixed with its old blocks", async ({
  explorer,
  site,
  endings,
}) => {
  await explorer.open({ position: POSITION }, site.url);
  await expectTrueValues(explorer, POSITION);
  // The same outcomes in other bytes: the last block grows by a zero, and so the file's checksums change.
  const bytes = Buffer.concat([await readFile(site.table), Buffer.alloc(1)]);
  const indexEnd = 101_168 + 8 * bytes.readUInt32LE(44);
  const size = bytes.readUInt16LE(indexEnd - 6) + 1;
  bytes.writeUInt16LE(size, indexEnd - 6);
  bytes.writeUInt32LE(crc32(bytes.subarray(-size)), indexEnd - 4);
  bytes.writeUInt32LE(bytes.length, 48);
  bytes.writeUInt32LE(crc32(bytes.subarray(64, indexEnd)), 56);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, 60)), 60);
  await writeFile(join(endings, TABLE), bytes);
  build(site.folder, endings);

  const ranges = [];
  site.meddle = (name, request) =>
    void (name.endsWith(TABLE) && ranges.push(request.headers.range));
  await explorer.position.fill(OTHER);
  await explorer.press("Load");
  await expectTrueValues(explorer, OTHER);
  expect(ranges).toContain(`bytes=0-${indexEnd - 1}`);
});

test("after one visit, the page, 3v3 and what was seen work offline, and the rest waits", async ({
  explorer,
  page,
  site,
}) => {
  await explorer.open({ position: POSITION }, site.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.isDown = true;
  await explorer.open({ position: WON }, site.url);
  await expect(explorer.headline).toHaveText("White wins in 7 plies");
  await explorer.open({ position: POSITION }, site.url);
  await expectTrueValues(explorer, POSITION);
  await explorer.open({ position: SMALLER }, site.url);
  await expect(explorer.error).toContainText("The connection is lost");
  await explorer.photograph("offline");
  await explorer.press(page.locator("#dismiss"));
  site.isDown = false;
  await expectTrueValues(explorer, SMALLER);
});

test("a visitor is told the size, sees the progress, and then needs no host", async ({
  explorer,
  page,
  site,
  endings,
}) => {
  const sizes = await Promise.all(
    (await readdir(endings)).map((name) => stat(join(endings, name))),
  );
  const megabytes = sizes.reduce((sum, file) => sum + file.size, 0) / 1e6;
  const panel = page.locator("#keep");
  await explorer.open({ position: WON }, site.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await expect(panel).toContainText(
    `That downloads ${megabytes.toFixed(megabytes < 10 ? 1 : 0)} MB`,
  );

  let release;
  const held = new Promise((done) => (release = done));
  site.meddle = (name) => name.endsWith("std_4_4_0_0.wdl") && held;
  await explorer.press("Keep it");
  await expect
    .poll(() => page.getByRole("progressbar").evaluate((it) => it.position))
    .toBeGreaterThan(0.5);
  await explorer.photograph("keeping");
  // A table that comes damaged is not kept, and the others are not fetched again.
  const path = join(site.folder, "tables/std_4_4_0_0.wdl");
  const sound = await readFile(path);
  await writeFile(path, sound.with(-1, sound.at(-1) ^ 1));
  release(false);
  await expect(explorer.error).toContainText("std_4_4_0_0.wdl: the block at byte");
  await writeFile(path, sound);
  const before = site.bytesSent();
  await explorer.press(explorer.page.locator("#retry"));
  await expect(panel).toContainText("This game works offline");
  expect(site.bytesSent() - before).toBeLessThan(megabytes * 0.5e6);

  site.isDown = true;
  for (const position of [POSITION, OTHER, SMALLER]) {
    await explorer.open({ position }, site.url);
    await expectTrueValues(explorer, position);
  }
  page.once("dialog", (dialog) => dialog.dismiss());
  await explorer.press("Remove it");
  await expect(panel).toContainText("This game works offline");
  page.once("dialog", (dialog) => dialog.accept());
  await explorer.press("Remove it");
  await expect(panel).toContainText("That downloads");
  await expectFault(explorer, site, "The connection is lost");
});

test("a short cut is passed over, a stall is told, and what it says of offline use is true", async ({
  explorer,
  page,
  site,
}) => {
  const cut = new Set(["malom.wasm", `tables/${TABLE}`]);
  let isPageRefused = true;
  site.meddle = (name, request) =>
    (cut.delete(name) || (isPageRefused && name === "offline.js")) && request.socket.destroy();
  await explorer.open({ position: POSITION }, site.url);
  await expectTrueValues(explorer, POSITION);
  await explorer.press("Keep it");
  await expect(page.locator("#keep")).toContainText("but the page needs a connection");
  // Until it shows, the page tries again by itself.
  await expect(page.getByRole("button", { name: "Keep the page too" })).toBeVisible();
  isPageRefused = false;
  await explorer.press("Keep the page too");
  await expect(page.locator("#keep")).toContainText("This game works offline");
  site.isDown = true;
  await explorer.open({ position: OTHER }, site.url);
  await expectTrueValues(explorer, OTHER);

  site.isDown = false;
  page.once("dialog", (dialog) => dialog.accept());
  await explorer.press("Remove it");
  await expect(page.locator("#keep")).toContainText("That downloads");
  site.meddle = (name) => name.startsWith("tables/std");
  await page.goto(`${site.url}?${new URLSearchParams({ position: SMALLER })}`);
  await expect(page.getByRole("status")).toContainText("Nothing is arriving");
});

test("a pause keeps all that was shown as stored", async ({ explorer, page, site, endings }) => {
  const large = "std_7_7_0_0.wdl";
  await copyFile(join(process.env.MALOM_TABLES, large), join(endings, large));
  build(site.folder, endings);
  let release;
  const held = new Promise((done) => (release = done));
  const isSecondStep = (name, request) =>
    name.endsWith(large) && request.headers.range.startsWith(`bytes=${2 << 20}-`);
  const reached = new Promise(
    (done) => (site.meddle = (...asked) => isSecondStep(...asked) && (done(), held)),
  );
  await explorer.open({ position: WON }, site.url);
  await explorer.press("Keep it");
  await reached;
  const stored = () => page.locator("#keep-progress").evaluate((bar) => bar.value);
  const shown = await stored();
  await explorer.press("Pause");
  release(false);
  await expect(page.getByRole("button", { name: "Fetch the rest" })).toBeVisible();
  await explorer.reload();
  await expect.poll(stored).toBeGreaterThanOrEqual(shown + (2 << 20));
  await explorer.press("Fetch the rest");
  await expect(page.locator("#keep")).toContainText("This game works offline");
});

test("the build refuses a damaged table, a bad address, and another site's folder", async ({
  endings,
}) => {
  const folder = test.info().outputPath("site");
  expect(() => build(folder, endings, "--tables-url", "example.org")).toThrow("--tables-url");
  await truncate(join(endings, TABLE), 5000);
  expect(() => build(folder, endings)).toThrow(`${TABLE}": it is cut short`);
  await writeFile(join(folder, "index.html"), "Our club");
  expect(() => build(folder, endings)).toThrow("another site's index.html");
  expect(await readFile(join(folder, "index.html"), "utf8")).toBe("Our club");
});
