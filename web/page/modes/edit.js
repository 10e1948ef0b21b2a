// The editor. It writes its draft in the usual notation, and the Rust code says what is wrong with it.
//
// The draft becomes a game of its own when the player leaves, so the game that it came from stays whole.

import { call } from "../api/calls.js";
import { Refusal } from "../api/errors.js";
import { drawHands } from "../board/hands.js";
import { byId, enable } from "../dom.js";
import { Game } from "../game/game.js";
import { during } from "../panels/status.js";
import { drawTools } from "../panels/tools.js";

/** @import { Side, View } from "../api/types.js" */
/** @import { Frame } from "../app.js" */
/** @import { Draft } from "../game/study.js" */

const SIDES = /** @type {const} */ (["white", "black"]);

/**
 * @param {View} view
 * @param {string} source
 * @returns {Draft}
 */
function draftOf(view, source) {
  const stones = Object.fromEntries(
    view.points.map(({ name, stone }) => [name, stone ?? undefined]),
  );
  const [hands, lent] = [{ ...view.in_hand }, { white: 0, black: 0 }];
  return { source, stones, hands, lent, side: view.side, isPending: view.removal_pending };
}

/** @param {Draft} draft */
function notation({ stones, hands, side, isPending }) {
  const names = (/** @type {Side} */ own) =>
    Object.keys(stones)
      .filter((name) => stones[name] === own)
      .sort();
  const [white, black] = SIDES.map((own) => `${names(own)}+${hands[own]}`);
  return `${white}/${black} ${side[0]}${isPending ? "x" : ""}`;
}

/**
 * Puts a stone down from its hand, or takes it away again.
 * @param {Draft} draft
 * @param {string} name
 * @param {Side} brush
 */
function touch({ stones, hands, lent }, name, brush) {
  const old = stones[name];
  if (old && lent[old] > 0) [hands[old], lent[old]] = [hands[old] + 1, lent[old] - 1];
  stones[name] = old === brush ? undefined : brush;
  if (stones[name] && hands[brush] > 0)
    [hands[brush], lent[brush]] = [hands[brush] - 1, lent[brush] + 1];
}

/** @type {import("../app.js").Mode} */
export function editMode(page) {
  const { study, table } = page;
  const hands = {
    white: byId("white-in-hand", HTMLInputElement),
    black: byId("black-in-hand", HTMLInputElement),
  };
  const mover = byId("mover", HTMLSelectElement);
  const pending = byId("pending", HTMLInputElement);
  /** Whether the draft differs from the position that it was made from. */
  let isChanged = false;

  /**
   * @param {Draft} draft
   * @param {Frame} frame
   */
  function draw(draft, { view }) {
    table.board.draw(view, (name) => ({ stone: draft.stones[name] ?? null, role: "editable" }));
    drawHands(draft.hands, draft.side);
    for (const side of SIDES) {
      if (
        Number(hands[side].value) !== draft.hands[side] ||
        hands[side] !== document.activeElement
      ) {
        hands[side].value = String(draft.hands[side]);
      }
    }
    [mover.value, pending.checked] = [draft.side, draft.isPending];
  }

  /**
   * @param {Draft} draft
   * @param {Frame} frame
   */
  async function check(draft, frame) {
    const asked = { variant: frame.view.variant, position: notation(draft) };
    const isCurrent = () => asked.position === notation(draft);
    try {
      const view = await call("view", { ...asked, values: "false" }, frame);
      if (!isCurrent()) return;
      enable("use", () => page.switchTo("explore"));
      drawTools(view, true);
      table.tell({ headline: view.ending ?? view.task });
      const { ending, verdict } = await call("view", { ...asked, brief: "true" }, frame);
      if (isCurrent())
        table.tell({ headline: ending ?? verdict, detail: "Change the position, or explore it." });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!isCurrent()) return;
      // The message begins by quoting the draft, which the player has not typed.
      const detail = error.message
        .replace(/^"[^"]*"\S*: (stones: )?/, "")
        .replace(" (written +N)", "");
      table.tell({ headline: "This position is impossible", detail, tone: "bad" });
      drawTools(null, false);
    }
  }

  return {
    async leave() {
      const { draft, game } = study;
      if (!draft || !isChanged) {
        study.draft = null;
        return "";
      }
      try {
        const view = await call("view", {
          variant: game.variant,
          position: notation(draft),
          values: "false",
        });
        study.draft = null;
        return study.add(new Game(game.variant, view.position));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return "Your set-up is not a position yet. It waits in Edit.";
      }
    },

    show(frame) {
      const { view } = frame;
      const source = study.game.id;
      // One that was left unfinished is taken up again, but not for another game.
      if (study.draft?.source !== source) study.draft = draftOf(view, source);
      const { draft } = study;
      /** @param {() => void} [edit] */
      const change = (edit) => {
        edit?.();
        isChanged = notation(draft) !== notation(draftOf(view, source));
        page.remember();
        draw(draft, frame);
        enable("use", false);
        during("Checking the position…", () => check(draft, frame), frame.signal);
      };
      /** @param {number} count */
      const reset = (count) => {
        const [hands, lent] = [
          { white: count, black: count },
          { white: 0, black: 0 },
        ];
        change(() =>
          Object.assign(draft, { stones: {}, hands, lent, side: "white", isPending: false }),
        );
      };

      const brush = () => (byId("brush-white", HTMLInputElement).checked ? "white" : "black");
      table.listen((name) => name && change(() => touch(draft, name, brush())));
      for (const side of SIDES) {
        hands[side].oninput = () => change(() => (draft.hands[side] = Number(hands[side].value)));
      }
      mover.onchange = () =>
        change(() => (draft.side = mover.value === "black" ? "black" : "white"));
      pending.onchange = () => change(() => (draft.isPending = pending.checked));
      byId("clear").onclick = () => reset(0);
      byId("fill-hands").onclick = () => reset(view.stones_a_side);
      change();
    },
  };
}
