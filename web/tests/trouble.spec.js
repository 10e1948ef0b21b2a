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
    await expect(page.locator("#coverage")).toContainText("Only some positions of this game");
    await expect(page.getByText("run malom solve")).toBeVisible({ visible: !isStatic });
    await expect(explorer.headline).toHaveText("value not known");
    await explorer.play("d2");
    await expect(explorer.turns.first()).toHaveText("a1not known");
    await explorer.photograph("no-tables");
    await explorer.press("Try an ending");
    await expect(explorer.headline).toHaveText("White wins in 7 plies");
    await explorer.press("Puzzles");
    await expect(explorer.detail).toHaveText("Only one turn does it.");
    await explorer.open({ mode: "play", side: "black", strength: "perfect" }, server.url);
    await expect(explorer.error).toContainText("The perfect opponent has no values");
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
    await expect(explorer.headline).toHaveText("");
    await explorer.photograph("lost");
    server = await startServer(folder, new URL(server.url).port);
    await explorer.press(explorer.page.locator("#retry"));
    await expect(explorer.headline).toHaveText("White wins in 6 plies");
    await expect(explorer.error).toBeHidden();
  } finally {
    await server.stop();
  }
});

test("the board goes on while values are awaited, and a late answer undoes nothing", async ({
  explorer,
  page,
}) => {
  await explorer.open({ position: WON });
  const release = await explorer.holdBack(/moves=f6-a7&.*brief=true/);
  for (const name of ["f6", "a7"]) await explorer.point(name).click();
  await expect(explorer.headline).toHaveText("Black to move");
  await expect(page.getByRole("status")).toHaveText("Looking up…");
  for (const name of ["b4", "d7"]) await explorer.point(name).click();
  await expect(explorer.headline).toHaveText("White wins in 5 plies");
  release();
  await explorer.press("Copy position");
  await expect(explorer.headline).toHaveText("White wins in 5 plies");
  await expect(explorer.line).toHaveText("1. f6-a7 b4-d7");
});

test("a link gives its game up to the last good turn, with a note", async ({ explorer }) => {
  for (const [query, line, note] of [
    [{ moves: "d2 d6 f" }, "1. d2 d6", '"f" is no turn'],
    [{ moves: "d2 d2 d6" }, "1. d2", "d2 is illegal"],
    [{ moves: "d2 d6 (b4 b4) f4" }, "1. d2 d6 (1… b4 ) 2. f4", "b4 is illegal"],
    [{ moves: "d2 (d6" }, "1. d2 (1. d6 )", "never closed"],
    [{ moves: "a1", at: 5 }, "1. a1", 'no turn at "5"'],
  ]) {
    await explorer.open(query);
    await expect(explorer.line).toHaveText(line);
    await expect(explorer.detail).toContainText(note);
  }
});

test("a bad link or position says what is wrong, and leaves a board", async ({
  explorer,
  page,
}) => {
  for (const [query, cause] of [
    [{ position: "a1/a1 w" }, "overlap on a1"],
    [{ mode: "chess" }, 'mode cannot be "chess"'],
    [{ variant: "chess" }, "variant"],
    [{ move_limit: "many" }, "move_limit: "],
    [{ repetitions: 1 }, "repetitions: it must be 2 or more"],
  ]) {
    await explorer.open(query);
    await expect(explorer.error).toContainText(cause);
  }
  await explorer.load("<b>a1");
  await expect(explorer.error).toContainText("<b>a1");
  await explorer.press(page.locator("#dismiss"));
  await expect(explorer.headline).toHaveText("draw");
});
