// A position with the value of every turn. Review builds on it.

import { call } from "../api/calls.js";
import { CAN_SOLVE } from "../api/transport.js";
import { byId, enable } from "../dom.js";
import { drawLine } from "../panels/line.js";
import { during } from "../panels/status.js";
import { drawTools } from "../panels/tools.js";
import { drawTurns } from "../panels/turns.js";

/** @import { View } from "../api/types.js" */
/** @import { Frame, Page } from "../app.js" */
/** @import { Scene } from "../panels/table.js" */

/** @param {View} view */
function verdictOn(view) {
  const hint = view.hint && CAN_SOLVE ? ` Running ${view.hint.replaceAll("`", '"')}.` : "";
  return {
    headline: view.ending ?? view.verdict,
    detail: view.ending ? "" : `${view.task}.${hint}`,
  };
}

/**
 * Draws the board at once, then its outcomes, and then the distances and the best turn.
 * @param {Page} page
 * @param {Frame} frame
 * @param {() => Partial<Scene>} [changes] What another mode shows instead.
 * @returns {() => void} It draws again, with what has arrived.
 */
export function explore(page, frame, changes = () => ({})) {
  const { study, table } = page;
  const { game, ply } = study;
  const asked = game.at(ply, study.limits);
  /** @type {View | undefined} */
  let valued;
  const onTurn = (/** @type {string} */ move) => page.goTo(ply.after(move));

  function draw() {
    const view = valued ?? frame.view;
    /** @type {Scene} */
    const scene = {
      view,
      words: valued ? verdictOn(view) : { headline: view.ending ?? view.task },
      showsValues: Boolean(valued),
      marks: view.best ? [{ turn: view.best, kind: "best" }] : [],
      onTurn,
    };
    table.show({ ...scene, ...changes() });
  }

  /** @param {Record<string, string>} wishes */
  async function lookUp(wishes) {
    valued = await call("view", { ...asked, ...wishes }, frame);
    draw();
    drawTurns(table, valued.turns, onTurn);
    return valued;
  }

  /** @param {(view: View) => void} [then] */
  function inFull(then) {
    const job = async () => {
      const view = valued && !valued.brief ? valued : await lookUp({ brief: "false" });
      byId("in-full").hidden = true;
      then?.(view);
    };
    during("Looking up…", job, frame.signal);
  }

  draw();
  drawTools(frame.view, true);
  byId("in-full").onclick = () => inFull();
  const followBest = () =>
    inFull(({ best }) =>
      best ? onTurn(best.move) : table.tell({ headline: "The best turn is not known here" }),
    );
  enable("best", !frame.view.ending && followBest);
  const job = async () => {
    await lookUp({ brief: "true" });
    // The static site stays brief where the rest would take megabytes.
    byId("in-full").hidden = !(await lookUp({})).brief;
  };
  during("Looking up…", job, frame.signal);
  return draw;
}

/** @type {import("../app.js").Mode} */
export function exploreMode(page) {
  return {
    show(frame) {
      drawLine(page, frame.view);
      explore(page, frame);
    },
  };
}
