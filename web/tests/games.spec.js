import { expect, test } from "./explorer.js";
import { malom } from "./servers.js";

const rules = (page) => page.getByLabel("Rules", { exact: true });

test("another game has its own board, rules and values", async ({
  explorer,
  page,
  serve,
  isStatic,
}) => {
  const folder = test.info().outputPath("tables");
  malom(["solve", "--out", folder, "mora_3_3_0_0"]);
  const server = await serve(folder);
  try {
    await explorer.open({ moves: "d2" }, server.url);
    const lines = async () => (await page.locator("path.grid").getAttribute("d")).match(/M/g);
    expect(await lines()).toHaveLength(32);
    // A site offers only the games that it has whole.
    await expect(rules(page).getByRole("option")).toHaveCount(isStatic ? 1 : 13);
    if (isStatic) await explorer.open({ variant: "mora" }, server.url);
    else await rules(page).selectOption({ label: "Morabaraba" });
    await expect(explorer.position).toHaveValue("+12/+12 w");
    expect(await lines()).toHaveLength(40);
    await expect(page.locator("#coverage")).toContainText("run malom solve --variant mora");

    await explorer.position.fill("a7,b6,g1/a4,d2,f6 w");
    await explorer.press("Load");
    await expect(explorer.headline).toHaveText("White wins in 1 ply");
    await explorer.photograph("morabaraba");
    await explorer.play("g1-c5xa4");
    await expect(explorer.headline).toContainText("White has won");
    await page.reload();
    await expect(rules(page)).toHaveValue("mora");
  } finally {
    await server.stop();
  }
});

test("a record is read by the rules that are chosen", async ({ explorer, page }) => {
  await explorer.open({ mode: "review", variant: "lask" });
  await explorer.loadRecord("d6 a1 d6-d7");
  await explorer.press(explorer.line.getByRole("button", { name: "d6-d7" }));
  await expect(explorer.position).toHaveValue("d7+9/a1+9 b 1");
  await expect(rules(page)).toHaveValue("lask");
});

test("in Nerenchi, Black places last and moves first", async ({ explorer, page, serve }) => {
  const folder = test.info().outputPath("tables");
  malom(["solve", "--out", folder, "nerenchi_3_3_1_1"]);
  const server = await serve(folder);
  try {
    const game = { variant: "nerenchi", position: "a1,a4,b2+1/g1,g4,d6+1 w" };
    await explorer.open({ ...game, moves: "c5 f4 d6-d7 c5-c4" }, server.url);
    await expect(explorer.line).toHaveText("1. c5 f4 2… d6-d7 3. c5-c4");
    await explorer.photograph("nerenchi");

    await explorer.open({ ...game, moves: "c5", mode: "play", side: "white" }, server.url);
    await expect(explorer.line.getByRole("button")).toHaveCount(3);
    await explorer.press(page.locator("#take-back"));
    await expect(explorer.position).toHaveValue(/\+1\/.*\+1 w/);

    await explorer.open({ variant: "dooz", position: "a1,a4,b2/g1,g4,d6 b" }, server.url);
    await expect(rules(page)).toHaveValue("dooz");
    await expect(explorer.headline).toHaveText("Black wins in 1 ply");
  } finally {
    await server.stop();
  }
});
