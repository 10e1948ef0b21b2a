// The editor. It writes its draft in the usual notation, and the Rust code says what is wrong with it.

import { call } from "./api.js";
import { drawBoard, markTurns } from "./board.js";
import { byId } from "./dom.js";
import { Refusal } from "./errors.js";
import { say } from "./explore.js";
import { drawHands } from "./hands.js";
import { during } from "./status.js";
import { drawTools } from "./tools.js";
import { Ply } from "./tree.js";

/** @import { Colour, View } from "./api.js" */

/** @type {import("./app.js").Mode} */
export function editMode(page) {
  const hands = {
    white: byId("white-in-hand", HTMLInputElement),
    black: byId("black-in-hand", HTMLInputElement),
  };
  const mover = byId("mover", HTMLSelectElement);
  const pending = byId("pending", HTMLInputElement);
  const use = byId("use", HTMLButtonElement);
  /** @type {Map<string, Colour | null>} */
  let stones = new Map();

  function draft() {
    /** @param {Colour} colour */
    const side = (colour) => {
      const names = [...stones].filter(([, stone]) => stone === colour).map(([name]) => name);
      return `${names.join(",")}+${hands[colour].value || 0}`;
    };
    return `${side("white")}/${side("black")} ${mover.value[0]}${pending.checked ? "x" : ""}`;
  }

  /** @param {View} view */
  function drawDraft(view) {
    drawBoard(
      view,
      (name) => ({ stone: stones.get(name) ?? null, role: "editable" }),
      (name) => {
        if (!name) return;
        const brush = byId("brush-white", HTMLInputElement).checked ? "white" : "black";
        stones.set(name, stones.get(name) === brush ? null : brush);
        check(view);
      },
    );
    markTurns([]);
    const [white, black] = [hands.white, hands.black].map((it) =>
      Math.min(Number(it.value), view.stones_a_side),
    );
    drawHands({ white, black }, mover.value === "white" ? "white" : "black", pending.checked);
  }

  /** @param {View} view */
  function accept(view) {
    say(view.ending ?? view.verdict, "Change the position, or explore it.");
    drawTools(view, true);
    use.disabled = false;
  }

  /** @param {View} earlier */
  function check(earlier) {
    const position = draft();
    const isCurrent = () => position === draft() && page.state.mode === "edit";
    drawDraft(earlier);
    use.disabled = true;
    during("Checking the position…", async () => {
      try {
        const view = await call("view", { variant: earlier.variant, position });
        if (!isCurrent()) return;
        page.remember({ start: view.position, ply: new Ply(), record: "" });
        accept(view);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!isCurrent()) return;
        // The message begins by quoting the draft, which the player has not typed.
        say("This position is impossible", error.message.replace(/^"[^"]*"\S*: /, ""), "bad");
        drawTools(null, false);
      }
    });
  }

  use.onclick = () => page.go({ mode: "explore" });

  return async (view) => () => {
    /** @param {number} inHand */
    const reset = (inHand) => {
      stones.clear();
      hands.white.value = hands.black.value = String(inHand);
      [mover.value, pending.checked] = ["white", false];
      check(view);
    };
    stones = new Map(view.points.map(({ name, stone }) => [name, stone]));
    [hands.white.value, hands.black.value] = [view.in_hand.white, view.in_hand.black].map(String);
    [mover.value, pending.checked] = [view.side, view.removal_pending];
    hands.white.oninput =
      hands.black.oninput =
      mover.onchange =
      pending.onchange =
        () => check(view);
    byId("clear").onclick = () => reset(0);
    byId("fill-hands").onclick = () => reset(view.stones_a_side);
    drawDraft(view);
    accept(view);
  };
}
