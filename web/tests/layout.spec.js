import { expect, test } from "./explorer.js";

const GAME = "1. d2 d6 2. f4 b4 3. f2 f6 4. a1 b6xd2 0-1";
const SCREENS = [
  [320, 568, 100],
  [320, 568, 200],
  [568, 320, 100],
  [740, 360, 200],
  [500, 600, 100],
  [768, 1024, 150],
  [1280, 720, 100],
];

/** Where each control that is not part of a list stands in the page. */
function places(page) {
  return page.evaluate(() => {
    const all = document.querySelectorAll("#board, button[id], select, input, textarea");
    const shown = [...all].filter((it) => it.checkVisibility() && it.id !== "in-full");
    const boxes = shown.map((it) => [it.id, it.getBoundingClientRect()]);
    return boxes.map(([id, box]) => `${id} ${Math.round(box.x)} ${Math.round(box.y + scrollY)}`);
  });
}

test("the board, the verdict and the steps are on every screen, and no control moves", async ({
  explorer,
  page,
  isStatic,
  hasTouch,
}) => {
  test.skip(isStatic || hasTouch, "it sets its own sizes");
  await explorer.open();
  await explorer.loadRecord(GAME);
  for (const [width, height, text] of SCREENS) {
    await page.setViewportSize({ width, height });
    await page.evaluate((size) => (document.documentElement.style.fontSize = `${size}%`), text);
    for (const tab of ["Review", "Play", "Puzzles", "Edit", "Explore"]) {
      await explorer.press(tab);
      await page.evaluate(() => scrollTo(0, 0));
      for (const id of ["modes", "board", "verdict", "steps"]) {
        await expect(page.locator(`#${id}`), `${width}x${height} ${tab} ${id}`).toBeInViewport({
          ratio: 0.99,
        });
      }
      expect((await page.locator("#board").boundingBox()).width).toBeGreaterThanOrEqual(240);
      await explorer.photograph(`${width}x${height}-${text}-${tab}`);

      const before = await places(page);
      for (const step of ["#first", "#forward", "#last", "#back"]) {
        if (await page.locator(step).isEnabled()) await explorer.press(page.locator(step));
        expect(await places(page)).toEqual(before);
      }
    }
  }
});
