import { mkdir, writeFile } from "node:fs/promises";
import { WON, expect, test } from "./explorer.js";
import { startServer } from "./servers.js";

async function emptyFolder() {
  const folder = test.info().outputPath("tables");
  await mkdir(folder, { recursive: true });
  return folder;
}

test("with no tables it works for 3v3, and says how to get the rest", async ({
  explorer,
  page,
  serve,
  isStatic,
}) => {
  const folder = await emptyFolder();
  const server = await serve(folder);
  try {
    await explorer.open({}, server.url);
    await expect(page.locator("#coverage")).toContainText("Only 1 of the game's 498 parts");
    await expect(page.getByText("run malom solve")).toBeVisible({ visible: !isStatic });
    await expect(explorer.headline).toHaveText("not covered");
    await explorer.play("d2");
    await expect(explorer.turns.first()).toHaveText("a1not covered");
    await explorer.photograph("no-tables");
    await explorer.press(page.getByRole("link", { name: "Try an ending" }));
    await expect(explorer.headline).toHaveText("White wins in 7 plies");
    await explorer.press("Puzzles");
    await expect(explorer.detail).toHaveText("Only one turn does it.");
    await explorer.open({ mode: "play", side: "black", strength: "perfect" }, server.url);
    const command = isStatic ? "malom solve" : `malom solve --out ${folder}`;
    await expect(explorer.error).toContainText(`\`${command}\` would cover it`);
  } finally {
    await server.stop();
  }
});

test("a damaged table is named, and a lost server is told and found again", async ({
  explorer,
  isStatic,
}) => {
  test.skip(isStatic, "site-hosts.spec.js has these faults as a file host shows them");
  const folder = await emptyFolder();
  await writeFile(`${folder}/std_0_1_9_8.wdl`, Buffer.alloc(500));
  let server = await startServer(folder);
  try {
    await explorer.open({}, server.url);
    await expect(explorer.error).toContainText("std_0_1_9_8.wdl");
    await explorer.open({ position: WON }, server.url);
    await server.stop();
    await explorer.play("f6-a7");
    await expect(explorer.error).toContainText("The server does not answer");
    await explorer.photograph("lost");
    server = await startServer(folder, new URL(server.url).port);
    await explorer.press("Try again");
    await expect(explorer.headline).toHaveText("White wins in 6 plies");
    await expect(explorer.error).toBeHidden();
  } finally {
    await server.stop();
  }
});

test("a wait is shown, and a late answer does not undo a newer one", async ({
  explorer,
  page,
  isStatic,
}) => {
  await explorer.open({ moves: "d2 d6" });
  let release;
  const held = new Promise((done) => (release = done));
  await page.route(/view.*moves=d2$/, (route) => held.then(() => route.continue()));
  if (isStatic) {
    await page.exposeFunction("held", () => held);
    await page.evaluate(() => {
      const send = Worker.prototype.postMessage;
      Worker.prototype.postMessage = async function (message) {
        if (/moves=d2$/.test(message.details[1])) await self.held();
        send.call(this, message);
      };
    });
  }
  await page.getByRole("button", { name: "Back" }).click();
  await expect(page.getByRole("status")).toHaveText("Looking up…");
  await page.getByRole("button", { name: "To the start" }).click();
  await expect(explorer.position).toHaveValue("+9/+9 w");
  release();
  await explorer.settled();
  await expect(explorer.position).toHaveValue("+9/+9 w");
});

test("a bad link or position says what is wrong", async ({ explorer }) => {
  for (const [query, cause] of [
    [{ position: "a1/a1 w" }, "overlap on a1"],
    [{ moves: "d2 d2" }, "ply 2: d2 is illegal"],
    [{ moves: "d2 (d6" }, "never closed"],
    [{ moves: "d2", at: 5 }, 'at cannot be "5"'],
    [{ mode: "chess" }, 'mode cannot be "chess"'],
    [{ variant: "chess" }, "variant"],
    [{ move_limit: "many" }, "move_limit: "],
    [{ repetitions: 1 }, "repetitions: it must be 2 or more"],
  ]) {
    await explorer.open(query);
    await expect(explorer.error).toContainText(cause);
  }
  await explorer.press("Start afresh");
  await explorer.position.fill("<b>a1");
  await explorer.press("Load");
  await expect(explorer.error).toContainText("<b>a1");
  await expect(explorer.headline).toHaveText("draw");
});
