// The mistakes of the current game: what decided it, why each one is a mistake, and trying it again.

import { call, stepsOf } from "../api/calls.js";
import { NAMES } from "../board/hands.js";
import { focusMarks, reasonMarks } from "../board/reason.js";
import { byId, enable, make, refill } from "../dom.js";
import { drawChart } from "../panels/chart.js";
import { drawLine } from "../panels/line.js";
import { during } from "../panels/status.js";
import { drawTools } from "../panels/tools.js";
import { explore } from "./explore.js";

/** @import { Explanation, GameObject, JudgedTurn, ReasonObject } from "../api/types.js" */
/** @import { Frame } from "../app.js" */
/** @import { Ply } from "../game/tree.js" */
/** @import { Scene } from "../panels/table.js" */
/** @typedef {{review: GameObject, judged: Map<Ply, JudgedTurn>}} Report */

const NAMED_BETTER_TURNS = 3;
/** @type {Record<string, string | undefined>} */
const RESULTS = { "1-0": "White won.", "0-1": "Black won.", "1/2-1/2": "A draw." };

/** @param {GameObject} review */
function resultOf({ result, turns, standing }) {
  const last = turns.at(-1)?.standing ?? standing;
  const open = last === "draw" ? "It stands drawn." : last ? `${NAMES[last]} stands to win.` : "";
  return RESULTS[result ?? ""] ?? open;
}

/** @param {Report} report */
function blundersOf({ judged }) {
  return [...judged].filter(([, turn]) => turn.mark === "??").map(([ply]) => ply);
}

/** @type {import("../app.js").Mode} */
export function reviewMode(page) {
  const { study, table } = page;
  /** @type {{game: import("../game/game.js").Game, key: string, review: GameObject} | undefined} */
  let last;
  /** @type {Ply | undefined} The mistake that the player is trying again, from the ply before it. */
  let retried;
  /** @type {{plies: Ply[], reason: ReasonObject} | undefined} The line that shows a reason. */
  let shown;

  /**
   * @param {Frame} frame
   * @returns {Promise<Report>}
   */
  async function reportOn(frame) {
    const { game, limits } = study;
    const tree = game.asTree(frame.view);
    const key = JSON.stringify([limits, tree]);
    if (last?.game !== game || last.key !== key)
      last = { game, key, review: await game.review(tree, limits, frame.signal) };
    return { review: last.review, judged: game.judgements(last.review) };
  }

  /**
   * @param {Ply} before
   * @param {string} move
   * @param {Frame} frame
   */
  function explained(before, move, frame) {
    return call("reason", { ...study.game.at(before, study.limits), move }, frame);
  }

  /**
   * @param {Ply} ply
   * @param {JudgedTurn} turn
   */
  function mistakeRow(ply, turn) {
    const jumpTo = (/** @type {string} */ move) => () =>
      ply.parent && page.goTo(ply.parent.after(move));
    const better = turn.better
      .slice(0, NAMED_BETTER_TURNS)
      .map((move) => make("button", { onclick: jumpTo(move) }, move));
    const more = turn.better.length - better.length;
    return make(
      "li",
      {},
      make(
        "button",
        { className: "mistake", onclick: jumpTo(turn.move) },
        `${turn.label} ${turn.move}${turn.mark}`,
      ),
      ` ${turn.mistake}${ply.isInMainLine() ? "" : ", in a side line"}. ${better.length > 0 ? "Better:" : ""}`,
      ...better,
      more > 0 ? ` and ${more} more` : "",
    );
  }

  /**
   * @param {Report | undefined} report
   * @param {Frame} frame
   */
  function drawReport(report, frame) {
    const line = study.game.root.end().path();
    const mistakes = [...(report?.judged ?? [])].filter(([, turn]) => turn.mistake);
    const { scrollTop } = byId("report");
    // The better turns would give the answer away.
    refill(byId("mistakes"), retried ? [] : mistakes.map(([ply, turn]) => mistakeRow(ply, turn)));
    byId("summary").textContent = retried ? "" : (report?.review.summary.join(" ") ?? "");
    byId("report").scrollTop = scrollTop;
    if (report)
      drawChart(report.review, line.indexOf(study.ply), (plies) => page.goTo(line[plies]));
    else byId("chart").replaceChildren();
    drawLine(page, frame.view, (ply) => report?.judged.get(ply)?.mark ?? "");

    const blunders = report ? blundersOf(report) : [];
    const place = blunders.indexOf(retried ?? study.ply);
    const next = blunders[place + 1] ?? blunders.find((ply) => ply !== study.ply);
    enable("next-mistake", next && (() => page.goTo(next)));
  }

  /**
   * @param {Ply} mistake
   * @param {Frame} frame
   */
  function showRetry(mistake, frame) {
    const [{ view }, before] = [frame, study.ply];
    const task = { headline: `Find a better turn for ${NAMES[view.side]}` };
    /** @param {string} move */
    const onTurn = (move) => {
      table.show({ view, words: task });
      const job = async () => {
        const { reason, judged } = await explained(before, move, frame);
        if (!reason) {
          retried = undefined;
          study.ply = before.after(move);
          return page.update({ note: judged ? `Right: ${move} keeps the outcome.` : "" });
        }
        const words = { headline: `Not ${move}. Try another.`, detail: reason.hint };
        table.show({
          view,
          words: { ...words, tone: "bad" },
          marks: [{ turn: stepsOf(move), kind: "wrong" }],
          onTurn,
        });
      };
      during("Looking up…", job, frame.signal);
    };
    const marks = [/** @type {const} */ ({ turn: stepsOf(mistake.move), kind: "wrong" })];
    table.show({
      view,
      words: { ...task, detail: `In the game it played ${mistake.move}.` },
      marks,
      onTurn,
    });
    drawTools(view, false);
    enable("show-line", () => page.goTo(mistake));
  }

  /**
   * What a blunder on the board shows in place of the plain verdict.
   * @param {Report} report
   * @param {Explanation} explanation
   * @param {Frame} frame
   * @returns {Partial<Scene>}
   */
  function blunderScene({ review, judged }, { reason, mistake }, frame) {
    const { ply } = study;
    const { parent } = ply;
    if (!reason || !parent) return {};
    enable("retry-mistake", () => {
      retried = ply;
      page.goTo(parent);
    });
    enable("show-line", () => {
      const plies = parent.afterAll(reason.line).path().slice(parent.depth);
      shown = { plies, reason };
      page.goTo(plies[Math.max(reason.shown_after, 1)]);
    });
    const name = `${judged.get(ply)?.label} ${ply.move}??`;
    const isDeciding = ply.isInMainLine() && ply.depth === review.deciding_ply;
    const result = frame.isArrival || isDeciding ? resultOf(review) : "";
    const headline = `${result} ${name} ${isDeciding ? "decided it" : mistake}`.trim();
    return {
      words: { headline, detail: reason.text, tone: "bad" },
      marks: reasonMarks(ply.move, reason, frame.view),
      showsValues: false,
    };
  }

  /** @returns {Partial<Scene>} */
  function lineScene() {
    const place = shown?.plies.indexOf(study.ply) ?? -1;
    if (!shown || place < 1 || place !== Math.max(shown.reason.shown_after, 1)) return {};
    const words = { headline: "This is where it shows", detail: shown.reason.text };
    return { words, marks: focusMarks(shown.reason), showsValues: false };
  }

  return {
    show(frame) {
      const { game, ply } = study;
      if (retried?.parent !== ply) retried = undefined;
      for (const id of ["retry-mistake", "show-line"]) enable(id, false);
      // Until the new one comes, the last report stays if it is of this game.
      drawReport(
        last?.game === game
          ? { review: last.review, judged: game.judgements(last.review) }
          : undefined,
        frame,
      );
      if (retried) return showRetry(retried, frame);

      let changes = lineScene();
      if (game.unread !== null) {
        changes = {
          words: { headline: "This game cannot be read", detail: game.error, tone: "bad" },
          marks: [],
          showsValues: false,
          onTurn: undefined,
        };
      } else if (game.root.children.length === 0) {
        byId("record-form", HTMLDetailsElement).open = true;
        changes = {
          words: {
            headline: "No game to review yet",
            detail: "Load one below, or play some turns.",
          },
        };
      }
      const redraw = explore(page, frame, () => changes);
      if (game.root.children.length === 0) return;

      const job = async () => {
        const report = await reportOn(frame);
        const inMainLine = blundersOf(report).filter((blunder) => blunder.isInMainLine());
        const first = inMainLine.at(-1) ?? game.root.end();
        if (frame.isArrival && first !== ply) {
          study.ply = first;
          return page.update({ how: "replace", isArrival: true, note: frame.note });
        }
        drawReport(report, frame);
        if (report.judged.get(ply)?.mark === "??" && ply.parent) {
          const scene = blunderScene(report, await explained(ply.parent, ply.move, frame), frame);
          changes = { ...scene, ...changes };
        } else if (frame.isArrival) {
          const isJudged = report.review.turns.some((turn) => turn.standing);
          const detail = isJudged ? "No turn changed the outcome." : "No turn has a value here.";
          changes = {
            words: { headline: resultOf(report.review) || "The end of the game", detail },
          };
        }
        redraw();
      };
      during("Reviewing…", job, frame.signal);
    },
  };
}
