// The board, the hands and the verdict, as a mode wants them.

import { createBoard } from "../board/board.js";
import { drawHands } from "../board/hands.js";
import { Picker } from "../board/picker.js";
import { byId } from "../dom.js";
import { say } from "./status.js";

/** @import { View } from "../api/types.js" */
/** @import { Mark } from "../board/board.js" */
/**
 * @typedef {object} Scene
 * @property {View} view
 * @property {import("./status.js").Words} words
 * @property {boolean} [showsValues]
 * @property {Mark[]} [marks]
 * @property {(move: string) => void} [onTurn] Without it, the board takes no turn.
 */
/** @typedef {ReturnType<typeof createTable>} Table */

export function createTable() {
  /** @type {((name: string | null) => void) | undefined} */
  let onChoice;
  const board = createBoard(byId("board"), { onChoice: (name) => onChoice?.(name) });
  /** @type {Picker | undefined} */
  let picker;
  /** @type {Mark[]} */
  let marks = [];
  /** What has just happened to the player's work. */
  let note = "";
  addEventListener("keydown", (event) => event.key === "Escape" && onChoice?.(null));

  /** @param {import("./status.js").Words} words */
  function tell(words) {
    say({ ...words, detail: [note, words.detail].filter(Boolean).join(" ") });
  }

  return {
    board,
    tell,

    /**
     * The position is about to change. Nothing that was said of it stays, and the board takes no turn.
     * @param {string} news
     */
    clear(news) {
      [onChoice, picker, marks, note] = [undefined, undefined, [], news];
      board.mark([]);
      tell({ headline: "" });
    },

    /** @param {Scene} scene */
    show(scene) {
      const { view, words, onTurn } = scene;
      const own = (picker ??= new Picker(view));
      Object.assign(own, { view, turns: onTurn ? view.turns : [], showsValues: scene.showsValues });
      const draw = () => {
        marks = own.to === null ? (scene.marks ?? []) : [];
        board.draw(view, (name, stone) => own.lookOf(name, stone));
        board.mark(marks);
        drawHands(own.inHand(), view.ending ? null : view.side);
        if (own.prompt()) say({ ...words, detail: own.prompt() });
        else tell(words);
      };
      onChoice = (name) => {
        const move = own.choose(name);
        if (move) onTurn?.(move);
        else draw();
      };
      draw();
    },

    /**
     * For the editor, which draws the board itself.
     * @param {(name: string | null) => void} listener
     */
    listen(listener) {
      onChoice = listener;
    },

    /** @param {Mark | null} mark It stands in for the scene's marks for a moment. */
    preview(mark) {
      board.mark(mark ? [mark] : marks);
    },
  };
}
