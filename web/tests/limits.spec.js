import { WON, expect, test } from "./explorer.js";

const USUAL =
  "A game is drawn when a position comes 3 times, or after 100 plies without a placement or removal.";
/** White wins, and goes to and fro instead. The next turn, d1-d2, makes a position come a third time. */
const SHUFFLE = {
  position: "g4,d1,f6,c4,e4/c5,e5,e3,d3 w",
  moves: "d1-d2 d3-c3 d2-d1 c3-d3 d1-d2 d3-c3 d2-d1 c3-d3",
};

const words = (explorer) => explorer.page.locator("#limits-words");

/** `label` is that of a field or of a box, and `value` a number or whether the rule holds. */
async function choose(explorer, label, value) {
  const control = explorer.page.locator("#limits").getByLabel(label);
  if (!(await control.isVisible())) await explorer.press(words(explorer));
  if (typeof value === "boolean") {
    await control.setChecked(value);
  } else {
    await control.fill(String(value));
    await control.press("Enter");
  }
  await explorer.settled();
}

test("the move limit is told, changed and dropped, and the address keeps it", async ({
  explorer,
  page,
}) => {
  await explorer.open({ position: `${WON} 94` });
  await expect(words(explorer)).toHaveText(USUAL);
  await expect(explorer.headline).toHaveText("draw by the move limit");
  await expect(explorer.turns.first()).toHaveText("f6-a7draws by the move limitbest");
  await explorer.press(words(explorer));
  await expect(page.getByLabel("times")).toHaveValue("3");
  await expect(page.locator("#move_limit")).toHaveValue("100");
  await explorer.photograph("limits");

  await choose(explorer, "plies", 101);
  await expect(explorer.headline).toHaveText("White wins in 7 plies");
  await page.reload();
  await expect(words(explorer)).toContainText("after 101 plies");
  await expect(page.locator("#move_limit")).toHaveValue("101");

  await choose(explorer, "Move limit", false);
  await expect(words(explorer)).toContainText("There is no move limit.");
  await explorer.position.fill(`${WON} 150`);
  await explorer.press("Load");
  await expect(explorer.headline).toHaveText("White wins in 7 plies");
  await expect(page).toHaveURL(/move_limit=0/);
  await page.reload();
  await choose(explorer, "Move limit", true);
  await expect(explorer.headline).toHaveText("The game is drawn by the move limit.");
  await expect(page).not.toHaveURL(/move_limit/);
});

test("a third repetition ends a won game, unless that rule is changed or dropped", async ({
  explorer,
  page,
}) => {
  await explorer.open(SHUFFLE);
  await explorer.play("d1-d2");
  await expect(explorer.headline).toHaveText("The game is drawn by repetition.");
  await expect(explorer.turns).toHaveCount(0);
  await choose(explorer, "times", 1);
  await expect(words(explorer)).toHaveText(USUAL);
  await choose(explorer, "times", 4);
  await expect(explorer.headline).toContainText("White wins");
  await choose(explorer, "Repetition", false);
  await expect(words(explorer)).toContainText("Repetitions do not count.");
  await choose(explorer, "Move limit", false);
  await explorer.photograph("dropped");
  await expect(page).toHaveURL(/move_limit=0&repetitions=0$/);
  await expect(explorer.headline).toContainText("White wins");
});

test("the opponent plays under the limits, and a new game keeps them", async ({
  explorer,
  page,
}) => {
  const game = { mode: "play", side: "black", strength: "perfect" };
  // Past the usual limit, only an opponent that is told of the change can move at all.
  await explorer.open({ ...game, position: `${WON} 100`, move_limit: 200 });
  await expect(explorer.line).toHaveText("1. f6-a7");
  await choose(explorer, "plies", 102);
  await explorer.play("b4-d7");
  await expect(explorer.headline).toHaveText("The game is drawn by the move limit.");
  await explorer.photograph("play");
  await explorer.press("New game");
  await expect(explorer.line).toHaveText(/^1\. [a-g][1-7] $/);
  await expect(page).toHaveURL(/move_limit=102/);
});

test("a link whose game goes on past a rule opens whole, and says so", async ({ explorer }) => {
  await explorer.open({ ...SHUFFLE, moves: `${SHUFFLE.moves} d1-d2 d3-c3 (c5-d5) d2-d3` });
  await expect(explorer.line.getByRole("button")).toHaveCount(12);
  await expect(explorer.headline).toContainText("White wins");
  await expect(words(explorer)).toContainText("At ply 9 the game was drawn by repetition");
  await explorer.photograph("played-on");

  await explorer.open({ position: `${WON} 99`, moves: "f6-a7 b4-d7" });
  await expect(explorer.headline).toHaveText(/^White wins in \d plies$/);
  await expect(words(explorer)).toContainText("At ply 1 the game was drawn by the move limit");
  await expect(explorer.error).toBeHidden();
});

test("a review is judged under the limits, and again when they change", async ({
  explorer,
  page,
}) => {
  await explorer.open({ mode: "review", position: `${WON} 93`, moves: "f6-g1" });
  await expect(page.locator("#mistakes")).toContainText("turns a win into a draw");
  await expect(page.locator("#summary")).toContainText(USUAL);
  await explorer.photograph("review-limit");
  await choose(explorer, "Move limit", false);
  await expect(page.locator("#mistakes")).toContainText("slows the win");
  await expect(page.locator("#summary")).toContainText("There is no move limit.");
});
