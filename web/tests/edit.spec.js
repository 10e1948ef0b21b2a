import { WON, expect, test } from "./explorer.js";

test("the editor builds a position, and says why one is impossible", async ({ explorer, page }) => {
  await explorer.open();
  await explorer.press("Edit");
  await explorer.play("a1 a4 a4");
  await expect(explorer.position).toHaveValue("a1+8/+9 w");
  await page.getByLabel("White's hand").fill("9");
  await expect(explorer.headline).toHaveText("This position is impossible");
  await expect(explorer.detail).toHaveText(
    /^White's stones: too many: 1 on the board and 9 in hand, but a side has 9/,
  );
  await expect(page.getByRole("button", { name: "Explore it" })).toBeDisabled();
  await explorer.photograph("impossible");

  await explorer.press("Clear");
  await explorer.play("g7 f6");
  await explorer.press("Explore");
  await expect(explorer.detail).toContainText("It waits in Edit");
  await explorer.press("Edit");
  await explorer.play("b2 a1 a1");
  await explorer.press(page.getByLabel("a black stone"));
  await explorer.play("b4 f2 d2");
  await expect(explorer.headline).toContainText("White wins");
  await explorer.press(page.getByLabel("must remove a stone"));
  await expect(explorer.detail).toContainText("mill");
  await explorer.press(page.getByLabel("must remove a stone"));
  await explorer.reload();
  await explorer.press("Play");
  await expect(explorer.position).toHaveValue(WON);

  await explorer.press("Edit");
  await explorer.press("Fill the hands");
  await explorer.press("Explore it");
  await expect(explorer.position).toHaveValue("+9/+9 w");
});
