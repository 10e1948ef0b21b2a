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

test("it asks before it moves, and remembers the side in other tabs", async ({
  explorer,
  page,
}) => {
  await explorer.open({ moves: "d2 d6 (b4) f4", at: 1 });
  await explorer.press("Play");
  await expect(explorer.detail).toContainText("Choose your side and your opponent");
  await page.getByLabel("You play").selectOption("black");
  await page.getByLabel("Opponent").selectOption("expert");
  await explorer.play("a1");
  await expect(explorer.line).toHaveText(
    /^1\. d2 d6 \(1… b4 \) \(1… a1 2\. [a-g][1-7] \) 2\. f4 $/,
  );
  const before = await explorer.line.textContent();

  await explorer.press("Explore");
  await explorer.reload();
  await explorer.press("Play");
  await expect(explorer.headline).toHaveText("Your turn");
  await expect(page.getByLabel("Opponent")).toHaveValue("expert");
  await explorer.press("Take back");
  await expect(explorer.position).toHaveValue("d2+8/+9 b");
  await expect(explorer.line).toHaveText(before);
});

test("an ending stays in Play, and can be resigned, drawn and tried again", async ({
  explorer,
  page,
}) => {
  await explorer.open({ mode: "play", strength: "perfect" });
  await explorer.load("a7,g7,b2/b4,f2,d2 b");
  await expect(page.getByLabel("You play")).toHaveValue("black");
  await expect(explorer.badges).toHaveCount(0);
  await explorer.play("b4-d7");
  await explorer.press("Offer a draw");
  await expect(explorer.detail).toHaveText("Your opponent plays on.");
  await explorer.press("Resign");
  await expect(explorer.headline).toHaveText("You have resigned. White has won.");
  expect(await explorer.saved("Save the game")).toMatch(/1-0\s*$/);
  await explorer.press("Try again");
  await expect(explorer.position).toHaveValue("a7,g7,b2/b4,f2,d2 b");

  await explorer.press("New game");
  await explorer.press("Offer a draw");
  await expect(explorer.headline).toHaveText("The game is drawn by agreement.");
});

test("following the hints beats the perfect opponent in a won ending", async ({
  explorer,
  page,
}) => {
  await explorer.open({ mode: "play", side: "white", strength: "perfect", position: WON });
  for (let turn = 0; turn < 4; turn++) {
    await explorer.press("Hint");
    await expect(page.locator(".marks .arrow")).toHaveCount(1);
    await explorer.play((await explorer.detail.textContent()).split(" ")[1]);
  }
  await expect(explorer.headline).toHaveText("White has won: Black has too few stones.");
  await explorer.press("Review");
  await expect(explorer.headline).toHaveText("White won.");
  await expect(explorer.detail).toHaveText("No turn changed the outcome.");
});
