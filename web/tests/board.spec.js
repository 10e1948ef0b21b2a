import { WON, expect, test } from "./explorer.js";

const MIDDLE = "d2 d6 f4 b4 f2 f6";

test("the empty board shows a value on each point, and both hands", async ({ explorer, page }) => {
  await explorer.open();
  await expect(explorer.headline).toHaveText("draw");
  await expect(page.locator("#board .badge.draw")).toHaveCount(24);
  await expect(page.locator("#hand-white")).toHaveText(/to move\s*9 in hand/);
  await explorer.play("d2");
  await expect(page.locator("#hand-white")).toHaveText(/^White\s*8 in hand/);
  await expect(page.locator("#hand-black")).toHaveText(/to move\s*9 in hand/);
  await expect(explorer.point("d2")).toHaveAccessibleName("d2, white");
});

test("a mill asks for its removal, with the values, and can be backed out of", async ({
  explorer,
}) => {
  await explorer.open({ moves: MIDDLE });
  await expect(explorer.point("a1")).toHaveAccessibleName("a1, free, loses");
  await explorer.photograph("placing");
  await explorer.play("b2");
  await expect(explorer.detail).toContainText("Choose a stone to remove");
  await expect(explorer.point("f6")).toHaveAccessibleName("f6, black, can be removed, draws");
  await expect(explorer.badges).toHaveCount(3);
  await explorer.photograph("removal");
  await explorer.play("g1");
  await expect(explorer.point("b2")).toHaveAccessibleName("b2, free, draws");
  await explorer.play("b2xf6");
  await expect(explorer.position).toHaveValue("f4,f2,d2,b2+5/b4,d6+6 b");
});

test("a removal that is already owed is asked for at once", async ({ explorer }) => {
  await explorer.open({ position: "a7,d7,g7/a4,b6,d6 wx" });
  await explorer.play("xa4");
  await expect(explorer.headline).toHaveText("White has won: Black has too few stones.");
  await expect(explorer.turns).toHaveCount(0);
});

test("a stone moves by two presses, and each value has its own shape", async ({
  explorer,
  page,
}) => {
  await explorer.open({ position: WON });
  await expect(explorer.headline).toHaveText("White wins in 7 plies");
  await explorer.play("b2 f6");
  await expect(explorer.point("a7")).toHaveAccessibleName("a7, free, wins");
  await explorer.photograph("flying");
  const shapes = await page
    .locator(".legend .badge")
    .evaluateAll((all) => all.map((it) => getComputedStyle(it, "::before").clipPath));
  expect(new Set(shapes).size).toBe(3);
  await explorer.play("a7");
  await expect(explorer.headline).toHaveText("White wins in 6 plies");
});

test("a stone moves by dragging, and a bad drop plays nothing", async ({ explorer }) => {
  await explorer.open({ position: WON });
  await explorer.drag("f6", "b4");
  await expect(explorer.position).toHaveValue(WON);
  await explorer.drag("f6", "a7");
  await expect(explorer.line).toHaveText("1. f6-a7");
  await explorer.play("b4-d7");
  await expect(explorer.line).toHaveText("1. f6-a7 b4-d7");
});

test("the keyboard reaches every point, and plays", async ({ explorer, page }) => {
  await explorer.open({ position: WON });
  const focused = () => page.evaluate(() => document.activeElement.dataset.point);
  const reached = new Set(["a7"]);
  for (const name of reached) {
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
      await explorer.point(name).press(key);
      reached.add(await focused());
    }
  }
  expect(reached.size).toBe(24);

  await explorer.open({ position: WON });
  await page.getByRole("button", { name: "Edit" }).focus();
  const keys = "Tab ArrowRight ArrowDown ArrowRight Enter Escape";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await expect(explorer.point("f6")).not.toHaveAccessibleName(/chosen/);
  for (const key of "Enter ArrowLeft ArrowUp ArrowLeft Space".split(" "))
    await page.keyboard.press(key);
  await expect(explorer.line).toHaveText("1. f6-a7");
});

test("the list has every turn, best first, and shows one on the board", async ({
  explorer,
  page,
}) => {
  await explorer.open({ moves: MIDDLE });
  await expect(explorer.turns).toHaveCount(20);
  await expect(explorer.turns.first()).toHaveText("b2xf6draws; 17 of 18 replies lose");
  await expect(explorer.turns.last()).toHaveText("g7loses");
  await expect(page.locator(".marks .best")).toHaveCount(2);
  await explorer.turns.last().hover();
  await expect(page.locator(".marks .shown")).toHaveCount(1);

  await explorer.open({
    position: "a1,a7,b6,c3,c4,d3,d5,d7/a4,b2,c5,d6,e3,f6,g1 w",
    move_limit: 0,
  });
  await explorer.askForDetails();
  await expect(explorer.turns.first()).toHaveText(/wins; next removal in 187 plies/);
  const move = await explorer.turns.first().locator("b").textContent();
  await explorer.turns.first().hover();
  await expect(page.locator(".marks .arrow")).toHaveCount(1);
  await explorer.photograph("moving");
  await explorer.press(explorer.turns.first());
  await expect(explorer.line).toHaveText(`1. ${move}`);
  await explorer.askForDetails();
  await expect(explorer.headline).toContainText("186 plies");
});

test("the page follows the system's light or dark", async ({ explorer, page }) => {
  await explorer.open();
  for (const [colorScheme, paper] of [
    ["light", "rgb(245, 242, 236)"],
    ["dark", "rgb(23, 24, 27)"],
  ]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveCSS("background-color", paper);
    await explorer.photograph(colorScheme);
  }
});

test("a protected stone says why, and the mill stays", async ({ explorer }) => {
  await explorer.open({ position: "a7,d7,g4,c3/a1,d1,g1,b4 w" });
  await explorer.play("g4-g7 a1");
  await expect(explorer.detail).toContainText("That stone stands in a mill");
  await explorer.play("b4");
  await expect(explorer.line).toHaveText("1. g4-g7xb4");
});

test("one turn is marked as best, and following those wins", async ({ explorer, page }) => {
  await explorer.open({ position: "g4,d1,f6,c4,e4/c5,e5,e3,d3 w" });
  await explorer.askForDetails();
  await expect(page.locator(".marks .arrow.best")).toHaveCount(1);
  for (let ply = 0; ply < 80 && (await page.locator("#best").isEnabled()); ply++)
    await explorer.press("Best");
  await expect(explorer.headline).toContainText("White has won");
});

test("after a click on the board, the arrow keys step through the game", async ({
  explorer,
  page,
}) => {
  await explorer.open();
  await explorer.play("d2 d6");
  await page.keyboard.press("ArrowLeft");
  await expect(explorer.position).toHaveValue("d2+8/+9 b");
});
