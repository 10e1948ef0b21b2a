// What the static site answers, and what that costs. docs/performance.md has the figures that it prints.

import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./explorer.js";
import { malom, startServer, startSite } from "./servers.js";

const TABLES = process.env.MALOM_TABLES;

function call(page, name, parameters, text) {
  return page.evaluate(
    async (asked) => (await import("./api/calls.js")).call(...asked),
    [name, parameters, { text }],
  );
}

/** Of a view, the outcomes must agree. The server's file of 3v3 also tells the plies after a removal into it. */
function essence(answer) {
  const outcomes = answer.turns?.map(({ move, outcome }) => `${move} ${outcome}`).sort();
  return outcomes ? [answer.standing, outcomes] : answer;
}

/** Returns what measures a job. A request begins a round if an answer has come since the last one. */
async function meter(page, host) {
  const worker = page.workers().at(-1);
  await worker.evaluate(() => {
    const send = self.fetch;
    let hasAnswer = true;
    self.rounds = 0;
    self.fetch = (...request) => {
      self.rounds += Number(hasAnswer);
      hasAnswer = false;
      return send(...request).finally(() => (hasAnswer = true));
    };
  });
  const read = async () => [host.bytesSent(), await worker.evaluate(() => self.rounds)];
  return async (job) => {
    const [before, answer, after] = [await read(), await job(), await read()];
    return { answer, bytes: after[0] - before[0], rounds: after[1] - before[1] };
  };
}

/** Prints them, and returns the medians. */
function summarise(what, costs) {
  const [bytes, rounds] = ["bytes", "rounds"].map((key) => {
    const sorted = costs.map((cost) => cost[key]).sort((one, other) => one - other);
    return [0.5, 0.9, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]);
  });
  console.log(
    `${costs.length} ${what}, median/90%/worst: bytes ${bytes.join("/")}, rounds ${rounds.join("/")}`,
  );
  return { bytes: bytes[0], rounds: rounds[0] };
}

test("the first visit is small, and so is every file", async ({ explorer, page, server }) => {
  const before = server.bytesSent();
  await explorer.open();
  await expect(explorer.turns.filter({ hasText: "draws" })).toHaveCount(24);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const [visit, wasm] = [
    server.bytesSent() - before,
    (await stat(join(server.folder, "malom.wasm"))).size,
  ];
  const names = await readdir(server.folder, { recursive: true });
  const sizes = await Promise.all(
    names.map(async (it) => (await stat(join(server.folder, it))).size),
  );
  console.log(
    `bytes: first visit ${visit}, WebAssembly ${wasm}, largest file ${Math.max(...sizes)}`,
  );
  expect(visit).toBeLessThanOrEqual(2e6);
  expect(wasm).toBeLessThan(1e6);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(95e6);
});

test("details that would take many blocks come when the visitor asks", async ({ explorer }) => {
  await explorer.open({ moves: "d7 b4 d5 d6 f2 b2 b6 a4 c4 f6 g4 d1" });
  await expect(explorer.turns.last()).toHaveText(/draws$/);
  await explorer.photograph("spared");
  await explorer.press("Add distances and traps (some MB)");
  await expect(explorer.turns.last()).toHaveText(/draws; 8 of 11 replies lose/);
  await expect(explorer.page.locator("#in-full")).toBeHidden();
});

test("1,000 positions of all phases have the command's answers, online and offline", async ({
  explorer,
  page,
  server,
}) => {
  test.setTimeout(900_000);
  const opening = ["std_1_2_8_7", "std_3_3_6_6", "std_4_5_5_4", "std_6_6_3_3"];
  const kinds = [
    [100, ...opening.flatMap((sector) => ["--sector", sector])],
    ...["placing", "moving", "flying"].map((phase) => [300, "--phase", phase, "--balanced"]),
  ];
  const sample = (flags) => malom(["sample", "--db", TABLES, "--seed", "20", ...flags]);
  const positions = kinds.flatMap((flags) => sample(flags).match(/(?<=^")[^"]+/gm));
  const answers = malom(["moves", "--db", TABLES, "--json", "--distance"], positions.join("\n"));
  const expected = answers
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(expected).toHaveLength(1000);
  await explorer.open();
  // Several at once, as when a visitor steps through a game faster than the answers come.
  const compare = async (isTaken) => {
    const asked = positions.filter(isTaken);
    const found = await page.evaluate(async (all) => {
      const [{ call }, found] = [await import("./api/calls.js"), []];
      while (all.length > 0) {
        const some = all.splice(0, 4).map((position) => call("moves", { position }));
        found.push(...(await Promise.all(some)));
      }
      return found;
    }, asked);
    expect(found).toEqual(expected.filter(isTaken));
  };
  await compare((_, place) => place % 4 === 0);
  const stored = await page.evaluate(async () => {
    const settled = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await settled(indexedDB.open((await indexedDB.databases())[0].name));
    const pieces = await settled(database.transaction("pieces").objectStore("pieces").getAll());
    return pieces.reduce((sum, piece) => sum + (piece.bytes?.length ?? 0), 0);
  });
  // They read more than is kept.
  expect(stored).toBeGreaterThan(48 << 20);
  expect(stored).toBeLessThanOrEqual(64 << 20);

  await explorer.press("Keep it");
  await expect(page.locator("#keep")).toContainText("works offline", { timeout: 600_000 });
  server.isDown = true;
  await compare((_, place) => place % 4 !== 0).finally(() => (server.isDown = false));
});

test("along games, each from a cold cache, a position takes few bytes and rounds @benchmark", async ({
  browser,
  server,
}) => {
  test.setTimeout(900_000);
  const peer = await startServer(TABLES);
  const ask = async (name, query, body) =>
    (
      await fetch(
        `${peer.url}api/${name}?${new URLSearchParams(query)}`,
        body && { method: "POST", body },
      )
    ).json();
  const costs = { positions: [], reviews: [], puzzles: [], replies: [] };
  const visit = async (job) => {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.evaluate(() => navigator.serviceWorker.ready);
    await expect(page.locator("#headline")).toHaveText("draw");
    const measure = await meter(page, server);
    await job(async (kind, name, query, text) => {
      const cost = await measure(() => call(page, name, query, text));
      const spared = cost.answer.brief && { brief: true };
      expect(essence(cost.answer)).toEqual(essence(await ask(name, { ...query, ...spared }, text)));
      costs[kind].push(cost);
      return cost.answer;
    });
    await page.close();
  };
  try {
    for (let seed = 0; seed < 4; seed++) {
      const [strength, turns] = [["club", "expert"][seed % 2], []];
      await visit(async (check) => {
        for (let view; turns.length < 60 && !view?.ending;) {
          turns.push((await ask("reply", { moves: turns.join(" "), strength, seed })).move);
          view = await check("positions", "view", { moves: turns.join(" ") });
        }
      });
      await visit((check) => check("reviews", "review", { reasons: false }, turns.join(" ")));
      await visit(async (check) => {
        await check("puzzles", "puzzle", { seed });
        const moves = turns.slice(0, turns.length / 2).join(" ");
        await check("replies", "reply", { moves, strength: "perfect", seed });
      });
    }
  } finally {
    await peer.stop();
  }
  console.log(`${costs.positions.filter((it) => it.answer.brief).length} views were brief`);
  const [median] = Object.entries(costs).map((kind) => summarise(...kind));
  expect(median.bytes).toBeLessThanOrEqual(300e3);
  expect(median.rounds).toBeLessThanOrEqual(2);
});

test("from the packed file, the bytes of the opening and the waits along games @benchmark", async ({
  explorer,
  page,
}) => {
  test.setTimeout(1_800_000);
  expect(process.env.MALOM_PACKED, "MALOM_PACKED must name the whole game's file").toBeTruthy();
  const [site, peer] = [await startSite(process.env.MALOM_PACKED), await startServer(TABLES)];
  const ask = async (name, query) =>
    (await fetch(`${peer.url}api/${name}?${new URLSearchParams(query)}`)).json();
  const games = [];
  for (let seed = 0; seed < 6; seed++) {
    const turns = [];
    for (
      let move;
      turns.length < 50 &&
      ({ move } = await ask("reply", { moves: turns.join(" "), strength: "club", seed })).move;
    )
      turns.push(move);
    games.push(turns.map((_, count) => turns.slice(0, count).join(" ")));
  }
  await explorer.open({}, site.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const first = site.bytesSent();
  for (const moves of games.flatMap((game) => game.slice(0, 8)))
    await call(page, "view", { moves });
  console.log(
    `bytes: first visit ${first}, with the first 7 plies of each game ${site.bytesSent()}`,
  );
  await explorer.press("Keep it");
  await expect(page.locator("#keep")).toContainText("works offline", { timeout: 600_000 });
  console.log(`bytes: all ${site.bytesSent()}`);

  const jobs = {
    outcomes: ["view", { brief: true }],
    details: ["view", { brief: false }],
    reply: ["reply", {}],
  };
  for (const kinds of [["outcomes", "details"], ["reply"]]) {
    await explorer.reload();
    const waits = kinds.map(() => []);
    for (const moves of games.flat()) {
      for (const [place, [name, query]] of kinds.map((kind) => jobs[kind]).entries()) {
        const start = performance.now();
        const answer = await call(page, name, { moves, ...query });
        waits[place].push(performance.now() - start);
        expect(essence(answer)).toEqual(essence(await ask(name, { moves, ...query })));
      }
    }
    waits.forEach((times, place) => {
      const at = (share) =>
        Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]);
      console.log(
        `${times.length} ${kinds[place]}, median/90%/worst: ${[0.5, 0.9, 1].map(at).join("/")} ms`,
      );
    });
  }
  await Promise.all([site.stop(), peer.stop()]);
});
