import { WON, expect, test } from "./explorer.js";

test("back, forward and side lines", async ({ explorer, page }) => {
  await explorer.open();
  await explorer.play("d2 d6 f4");
  await explorer.press("Back");
  await explorer.press("Back");
  await explorer.play("b4 g7");
  await expect(explorer.line).toHaveText("1. d2 d6 (1… b4 2. g7 ) 2. f4");
  await explorer.press("To the start");
  await expect(explorer.position).toHaveValue("+9/+9 w");
  await explorer.press("Forward");
  await expect(explorer.position).toHaveValue("d2+8/+9 b");
  await explorer.press("To the end");
  await expect(explorer.position).toHaveValue("f4,d2+7/d6+8 b");
  await page.keyboard.press("ArrowLeft");
  await expect(explorer.position).toHaveValue("d2+8/d6+8 w");
  await explorer.press("1… b4");
  await expect(explorer.position).toHaveValue("d2+8/b4+8 w");
  await explorer.press("Delete from here");
  await expect(explorer.line).toHaveText("1. d2 d6 2. f4");
  await expect(explorer.detail).toContainText("Deleted 2 turns");
  await explorer.play("a1");
  await explorer.reload();
  await explorer.press("Undo");
  await expect(explorer.line).toHaveText("1. d2 d6 (1… b4 2. g7 ) (1… a1 ) 2. f4");
  await explorer.press("Make main line");
  await expect(explorer.line).toHaveText("1. d2 b4 (1… d6 2. f4 ) (1… a1 ) 2. g7");
});

test("a reload, the browser's back button and a copied link keep the game", async ({
  explorer,
  page,
}) => {
  await explorer.open({ moves: "d2 d6 (b4 g7) f4", at: 4 });
  await explorer.play("a1");
  const expectIt = async () => {
    await expect(explorer.line).toHaveText("1. d2 d6 (1… b4 2. g7 a1 ) 2. f4");
    await expect(explorer.position).toHaveValue("g7,d2+7/a1,b4+7 w");
  };
  await page.reload();
  await expectIt();
  await page.goBack();
  await expect(explorer.position).toHaveValue("g7,d2+7/b4+8 b");
  await page.goForward();
  await expectIt();
  await explorer.press("Copy link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await explorer.open();
  await page.goto(link);
  await expectIt();
});

test("both notations are copied and pasted, and the diagram is saved", async ({
  explorer,
  page,
}) => {
  await explorer.open({ position: WON });
  const copied = async (button) => {
    await explorer.press(button);
    await expect(page.getByRole("status")).toHaveText("Copied");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const [list, fen] = [await copied("Copy position"), await copied("Copy FEN")];
  expect(list).toBe(WON);
  expect(fen).toMatch(/^[*O@]{8}\//);
  expect(await explorer.saved("Save diagram")).toMatch(/<svg[^]*White wins in 7 plies/);

  await explorer.open();
  await explorer.paste(fen);
  await expect(explorer.position).toHaveValue(WON);
  await explorer.position.fill("B4+8 / A1+8 w");
  await explorer.press("Load");
  await expect(explorer.position).toHaveValue("b4+8/a1+8 w");
});
