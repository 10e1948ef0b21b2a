import { expect, test } from "./explorer.js";

const TURNS = "1. d2 d6 2. f4 b4 3. f2 f6 4. b6 b2 5. d1 d3 6. g4 e4 7. g1 a1 8. g7xe4 e4 9. c4 e3";
const MARKUP = "<img src=x onerror=alert(1)>";

async function reviewText(explorer, text) {
  await explorer.open({ mode: "review" });
  await explorer.loadRecord(text);
}

test("a game shows its outcomes and mistakes, and what would have held", async ({
  explorer,
  page,
}) => {
  await reviewText(explorer, `[White "A"]\n[Black "B"]\n${TURNS}`);
  const standings = await page
    .locator("#chart .ply")
    .evaluateAll((all) => all.map((it) => it.dataset.standing[0]));
  expect(standings.join("")).toBe("dddddddddbbbbbbbbbw");
  await expect(page.locator("#summary")).toContainText("The game was decided by 9... e3");
  await expect(explorer.line.locator(".mistake")).toHaveText(["5. d1??", "e3??"]);

  await expect(explorer.headline).toHaveText("White stands to win. 9... e3?? decided it");
  const mistakes = page.getByRole("list", { name: "Mistakes" });
  await explorer.press("Next mistake");
  await expect(explorer.headline).toHaveText("5. d1?? turns a draw into a loss");
  await explorer.photograph("review");
  await explorer.press(mistakes.getByRole("button", { name: "d7", exact: true }));
  await expect(explorer.headline).toContainText("Black wins");
  await expect(explorer.line).toContainText("e3?? (9… d7 )");
  await explorer.press(page.getByTitle("1... d6: Draw"));
  await expect(explorer.position).toHaveValue("d2+8/d6+8 w");

  await page.reload();
  await expect(explorer.games).toContainText("A against B");
  expect(await explorer.saved("Save the game")).toMatch(/^\[White "A"\][^]*5\. d1\?\?/);
});

test("a record's variations are on the board, and are judged", async ({ explorer, page }) => {
  await reviewText(explorer, "1. d2 d6 2. f4 b4 3. f2 f6 4. b6 (4. a1 {Too slow} b6xd2) b2");
  await expect(explorer.line).toContainText("4. b6 (4. a1?? b6xd2 )");
  const mistakes = page.getByRole("list", { name: "Mistakes" });
  await expect(mistakes).toContainText("turns a draw into a loss, in a side line");
  await explorer.press(mistakes.getByRole("button", { name: "4. a1??" }));
  await expect(page.locator("#comment")).toHaveValue("Too slow");
});

test("a file that is not UTF-8 is refused with its line", async ({ explorer, page }) => {
  await explorer.open({ mode: "review" });
  const buffer = Buffer.from('[Event "x"]\n[White "M\u00fcller"]\n1. d2', "latin1");
  await page
    .getByLabel("File of games")
    .setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer });
  await expect(explorer.error).toContainText("line 2: it is not UTF-8");
});

test("names and comments stay text", async ({ explorer, page }) => {
  await explorer.open({ mode: "review" });
  await explorer.paste(`<img src=x> evening\n[White "${MARKUP}"]\n1. d2 {${MARKUP}} d6`);
  await explorer.press("Back");
  await expect(page.locator("#comment")).toHaveValue(MARKUP);
  for (const id of ["games", "notes"]) {
    await expect(page.locator(`#${id}`)).toContainText("<img src=x");
  }
  await expect(page.locator("section img")).toHaveCount(0);
});

test("a dropped file of several games, one of them bad", async ({ explorer, page }) => {
  await explorer.open();
  const text = `[White "A"]\n1. d2 d6 *\n\n[White "B"]\n1. a1 a4 2. a1 g7 *\n\n[White "C"]\n1. d2 z9 *\n`;
  const dataTransfer = await page.evaluateHandle((it) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([it], "games.pgn"));
    return transfer;
  }, text);
  await page.locator("#board").dispatchEvent("drop", { dataTransfer });
  await expect(explorer.line).toHaveText("1. d2 d6");
  await page
    .getByRole("combobox", { name: "Game" })
    .selectOption({ label: "2 of 3. B against ? (has an error)" });
  await expect(explorer.line).toHaveText("1. a1 a4");
  await expect(page.locator("#notes")).toContainText(
    "line 5: White's turn 2 (ply 3): a1 is illegal",
  );
  await explorer.reload();
  await explorer.games.selectOption({ index: 2 });
  await expect(explorer.headline).toHaveText("This game cannot be read");
  await expect(page.locator("#summary")).toBeEmpty();
  expect(await explorer.saved("Save all")).toMatch(
    /"A"[^]*a4\s+\{Not played: a1 g7\}[^]*1\. d2 z9/,
  );
});

test("a chosen file in PlayOK's form, saved as UTF-16", async ({ explorer, page }) => {
  await explorer.open({ mode: "review" });
  const buffer = Buffer.from("\ufeff1. 20 5 2. 14 11\r\n", "utf16le");
  await page
    .getByLabel("File of games")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await expect(explorer.line).toHaveText("1. d2 d6 2. f4 b4");
});

test("a record that cannot be read, or is too large, says why", async ({ explorer, page }) => {
  await reviewText(explorer, "1. d2 z9");
  await expect(explorer.error).toContainText('line 1: "z9" is not a turn');
  await explorer.press(page.locator("#dismiss"));
  await page
    .getByLabel("File of games")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.alloc(3 << 20, " ") });
  await expect(explorer.error).toContainText("it has more than 1048576 bytes");
});

test("turns from the board are reviewed too", async ({ explorer, page }) => {
  await explorer.open({ moves: "d2 d6 f4 b4 f2 f6 a1" });
  await explorer.press("Review");
  await expect(page.locator("#mistakes")).toContainText("4. a1?? turns a draw into a loss");
});

test("a mistake has its reason on the board, and can be tried again", async ({
  explorer,
  page,
}) => {
  await reviewText(explorer, "21. d2 d6 22. f4 b4 23. f2 f6 24. a1 b6xd2 0-1");
  await expect(explorer.headline).toHaveText("Black won. 24. a1?? decided it");
  await expect(page.locator(".marks .wrong")).toHaveCount(1);
  await expect(page.locator(".marks .halo")).not.toHaveCount(0);
  await explorer.photograph("reason");
  await explorer.press("Show why");
  await expect(explorer.headline).toHaveText(/This is where it shows|decided it/);

  await explorer.press(explorer.line.getByRole("button", { name: "24. a1??" }));
  await explorer.press("Try it again");
  await expect(explorer.badges).toHaveCount(0);
  await explorer.play("g7");
  await expect(explorer.headline).toHaveText("Not g7. Try another.");
  await expect(explorer.detail).not.toContainText(/b2x|With b6/);
  await explorer.play("b6");
  await expect(explorer.detail).toContainText("Right: b6 keeps the outcome.");
  await expect(explorer.line).toContainText("(24. b6 )");
});
