// Nothing that a player does loses a turn.

import { WON, expect, test } from "./explorer.js";

const RECORD = `[White "Ada"]\n[Black "Ben"]\n7. d2! {first} d6 (7... b4 {other} 8. g7) 8. f4 b4 1-0`;

test("no tab, menu or position drops a turn, and Save writes what is on the page", async ({
  explorer,
  page,
}) => {
  await explorer.open();
  await explorer.loadRecord(RECORD);
  await explorer.press("Explore");
  await explorer.play("f2");
  await explorer.press(explorer.line.getByRole("button", { name: "7. d2!" }));
  await explorer.play("a1");
  await page.getByLabel("Comment").fill("mine {too}");
  const whole = "7. d2! d6 (7… b4 8. g7 ) (7… a1 ) 8. f4 b4 9. f2";

  await explorer.load(await explorer.position.inputValue());
  for (const tab of ["Play", "Puzzles", "Edit", "Explore"]) await explorer.press(tab);
  await expect(explorer.line).toHaveText(whole);
  await explorer.load(WON);
  await expect(explorer.detail).toContainText("Your earlier game stays in the list");
  await explorer.reload();
  await explorer.games.selectOption({ index: 0 });
  await expect(explorer.line).toHaveText(whole);

  const saved = (await explorer.saved("Save the game")).replaceAll("\n", " ");
  expect(saved).toMatch(/^\[White "Ada"\] \[Black "Ben"\]/);
  expect(saved).toContain(
    "7. d2! {first} 7... d6 (7... b4 {other} 8. g7) (7... a1 {mine ｛too｝}) 8. f4 b4 9. f2 1-0",
  );
});

/** Each turn of each game that the list offers, as a player can read them. */
async function everyTurn(explorer) {
  await explorer.press("Explore");
  const found = new Set();
  for (let index = 0; index < (await explorer.games.getByRole("option").count()); index++) {
    await explorer.games.selectOption({ index });
    await explorer.settled();
    (await turnsOnThePage(explorer.page)).forEach((turn) => found.add(turn));
  }
  return found;
}

/** Each as its game's rules and start, and the turns up to it. */
function turnsOnThePage(page) {
  return page.evaluate(async () => {
    const { everyPly, fromText } = await import("./game/tree.js");
    const query = new URLSearchParams(location.search);
    if (query.get("mode") === "puzzle") return [];
    const start = `${query.get("variant")} ${query.get("position")}`;
    return everyPly(fromText(query.get("moves") ?? "").root)
      .slice(1)
      .map((ply) => `${start} ${ply.moves()}`);
  });
}

for (const seed of [1, 2]) {
  test(`a random walk over all controls loses nothing that Undo cannot bring back (${seed})`, async ({
    explorer,
    page,
    isStatic,
    hasTouch,
  }) => {
    test.skip(isStatic || hasTouch !== (seed === 2), "one walk for each size is enough");
    let state = seed * 7919;
    const below = (end) => (state = (state * 48271) % 2147483647) % end;
    const any = async (selector) => {
      const all = page.locator(selector).filter({ visible: true });
      return (await all.count()) > 0 ? all.nth(below(await all.count())) : null;
    };
    const press = async (selector) => {
      const button = await any(selector);
      if (button) await explorer.press(button);
    };
    const steps = [
      ...Array(6).fill(() => press(".point.active")),
      ...Array(3).fill(() => press(".side .actions button:enabled, #steps button:enabled")),
      ...Array(2).fill(() => press("#modes button")),
      () => press("#line button, #turns button, #mistakes button, #chart button"),
      () => press("#cut:enabled, #close-game:enabled, #close-others:enabled"),
      async () => {
        const menu = await any("select:not(#theme, #difficulty)");
        await menu.selectOption({ index: below(await menu.getByRole("option").count()) });
      },
      () => explorer.load([WON, "+9/+9 w"][below(2)]),
      () =>
        [() => explorer.reload(), () => page.evaluate(() => history.length > 3 && history.back())][
          below(2)
        ](),
    ];

    await explorer.open();
    await explorer.loadRecord(`${RECORD}\n\n1. a1 a4 *`);
    const seen = new Set();
    for (let count = 0; count < 150; count++) {
      (await turnsOnThePage(page)).forEach((turn) => seen.add(turn));
      await steps[below(steps.length)]();
      if (!page.url().startsWith("http")) await page.goForward();
      await explorer.settled();
    }
    expect(seen.size).toBeGreaterThan(20);
    while (await page.locator("#undo").isEnabled()) await explorer.press("Undo");
    const kept = await everyTurn(explorer);
    expect([...seen].filter((turn) => !kept.has(turn))).toEqual([]);
  });
}
