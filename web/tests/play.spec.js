import { WON, expect, test } from "./explorer.js";

test("each strength answers, and no value shows", async ({ explorer, page, isStatic }) => {
  await explorer.open();
  await explorer.press("Play");
  for (const strength of ["Beginner", "Club player", "Expert", "Perfect"]) {
    await page.getByLabel("Opponent").selectOption({ label: strength });
    await explorer.press("New game");
    const asked =
      isStatic ||
      page.waitForRequest(new RegExp(`strength=${strength.split(" ")[0].toLowerCase()}&seed`));
    await explorer.play("d2");
    await asked;
    await expect(explorer.line).toHaveText(/^1\. d2 [a-g][1-7] $/);
    await expect(explorer.headline).toHaveText("Your turn");
  }
  await expect(explorer.badges).toHaveCount(0);
  await expect(explorer.turns).toHaveCount(0);
  await expect(page.getByRole("button", { name: /draws|wins|loses/ })).toHaveCount(0);
  expect(await explorer.saved("Save diagram")).not.toContain("draw");
  await explorer.photograph("play");
});

test("as Black, a take-back returns to one's own turn", async ({ explorer, page }) => {
  await explorer.open({ mode: "play", strength: "perfect" });
  await page.getByLabel("You play").selectOption("black");
  await expect(explorer.line.getByRole("button")).toHaveCount(1);
  await expect(page.getByRole("button", { name: "Take back" })).toBeDisabled();
  const before = await explorer.position.inputValue();
  await explorer.press(page.locator(".point.target").first());
  await expect(explorer.line.getByRole("button")).toHaveCount(3);
  await explorer.press("Take back");
  await expect(explorer.position).toHaveValue(before);
  await page.reload();
  await expect(page.getByLabel("You play")).toHaveValue("black");
  await expect(explorer.position).toHaveValue(before);
});

test("a game goes on from the position on the board, whatever followed it", async ({
  explorer,
}) => {
  await explorer.open({ moves: "d2 d6 (b4) f4 b4", at: 1 });
  await explorer.press("Play");
  await expect(explorer.line).toHaveText(/^1\. d2 [a-g][1-7] $/);
  await explorer.press("To the start");
  await explorer.play("d2");
  await expect(explorer.headline).toHaveText("Your turn");
  await expect(explorer.line).toHaveText(/^1\. d2 [a-g][1-7] $/);
});

test("following the hints beats the perfect opponent in a won ending", async ({
  explorer,
  page,
}) => {
  await explorer.open({ mode: "play", strength: "perfect", position: WON });
  for (let turn = 0; turn < 4; turn++) {
    await explorer.press("Hint");
    await expect(page.locator(".marks .arrow").first()).toBeAttached();
    await explorer.play((await explorer.detail.textContent()).split(" ")[1]);
  }
  await expect(explorer.headline).toHaveText("White has won: Black has too few stones.");
  await explorer.press("Review");
  await expect(page.locator("#summary")).toContainText("No turn changed the outcome");
});

test("a wrong try at a puzzle is refuted, and the right one is told", async ({
  explorer,
  page,
}) => {
  await explorer.open({
    mode: "puzzle",
    position: "b6,f4,f2,d2,d1,g4,g1,g7,c4/b4,d6,f6,b2,d3,a1,e4+1 b",
  });
  await expect(explorer.headline).toHaveText("Black to move and win");
  await expect(explorer.badges).toHaveCount(0);
  await explorer.play("e3");
  await expect(explorer.detail).toHaveText(/^e3 loses to [a-g].*: White wins/);
  await expect(page.locator(".marks .arrow")).toHaveCount(1);
  await explorer.photograph("puzzle");
  await explorer.press("Try another turn");
  await explorer.play("d7");
  await expect(explorer.headline).toHaveText("That is the answer");
});

test("puzzles come by phase and task, and give up their answer", async ({ explorer, page }) => {
  await explorer.open();
  await explorer.press("Puzzles");
  await expect(explorer.detail).toHaveText("Only one turn does it.");
  await page.getByLabel("Phase").selectOption("placing");
  await page.getByLabel("Task").selectOption("draw");
  await explorer.press("New puzzle");
  await expect(explorer.headline).toContainText("to move and hold the draw");
  await expect(explorer.position).toHaveValue(/\+/);
  await explorer.press("Show the answer");
  await expect(explorer.detail).toContainText("holds, and every other turn loses");
});
