import { expect, test } from "./explorer.js";

/** g4-b6 threatens two mills. */
const PUZZLE = "g4,d6,b2/d1,d2,d3 w";

test("a puzzle runs for its turns, and a wrong try gives nothing away", async ({
  explorer,
  page,
}) => {
  await explorer.open({ mode: "puzzle", position: PUZZLE });
  await expect(explorer.headline).toHaveText("White to move and win");
  await expect(explorer.badges).toHaveCount(0);
  await explorer.play("g4-a7");
  await expect(explorer.detail).toContainText("g4-a7 loses to");
  await expect(explorer.detail).not.toContainText("g4-b6");
  await expect(page.locator(".marks .reply")).toHaveCount(1);
  await explorer.photograph("puzzle");
  await page.getByRole("button", { name: "Try another turn" }).dblclick();
  await explorer.settled();
  await expect(explorer.detail).toHaveText("Only one turn does it.");

  await explorer.play("g4-b6");
  await expect(explorer.detail).toContainText("The reply was d1-b4");
  await explorer.reload();
  await explorer.play("b2-f6xb4");
  await expect(explorer.headline).toHaveText("Solved");
  await expect(explorer.detail).toContainText("threatens two mills");
});

test("puzzles come by theme and difficulty, give up their answer, and are played out", async ({
  explorer,
  page,
}) => {
  await explorer.open({ mode: "puzzle", position: PUZZLE });
  await page.getByLabel("Theme").selectOption("two_threats");
  await page.getByLabel("Difficulty").selectOption("Easy");
  await page.getByLabel("Phase").selectOption("placing");
  await page.getByLabel("Task").selectOption("win");
  await explorer.press("New puzzle");
  await expect(explorer.position).toHaveValue(/\+/);
  for (let turn = 0; turn < 2; turn++) await explorer.press("Show the answer");
  await expect(explorer.headline).toHaveText("That was the solution");
  await expect(explorer.detail).toContainText(/threatens \w+ mills/);
  await explorer.press("Play it out");
  await expect(explorer.headline).toHaveText("Your turn");
  await expect(explorer.line.getByRole("button")).toHaveCount(4);
});
