/** The panel that chooses, types or edits the board, with an undo for all of that. */

import { Segments, field, offer, panel, row, select, typing } from "../shell/controls.js";
import { Trail } from "../shell/trail.js";
import { Editor } from "./editor.js";
import { PRESETS } from "./presets.js";
import { cellsOf, plainBoard } from "./rules.js";
import { START_KEYS, readBoard } from "./start.js";

/** @import { Address } from "../shell/address.js" */
/** @import { Choices } from "../shell/controls.js" */
/** @import { Work } from "../shell/work.js" */
/** @import { Board } from "./rules.js" */

const AFRESH = { vacancy: "", goal: "", moves: "" };

export class Setup {
  #mode = new Segments(
    "Mode",
    [
      ["", "Play"],
      ["edit", "Edit"],
    ],
    (mode) => {
      this.#rewind();
      this.#address.go({ mode });
    },
  );
  #preset = select(PRESETS, (board) => board && this.trail.go({ ...AFRESH, board }, "begin"));
  #vacancy = select([], (vacancy) => this.trail.go({ vacancy, moves: "" }, "go"));
  #goal = select([], (goal) => {
    this.#rewind();
    this.trail.go({ goal }, "go");
  });
  editor = new Editor((board) => this.#edit(board));
  element = panel(
    "Board",
    this.#mode.element,
    field("Preset", this.#preset),
    row(field("Empty hole", this.#vacancy), field("Last peg", this.#goal)),
    this.editor.element,
    typing(
      "Type a board",
      "Rows of O (peg), _ (hole) and X (no hole)",
      "X O X\nO _ O\nX O X",
      (text) => this.#enter(text),
    ),
  );
  /** @type {Trail} */
  trail;
  #address;
  #work;
  #rewind;

  /**
   * @param {Address} address
   * @param {Work} work
   * @param {() => void} rewind Takes back the jumps that were only watched.
   */
  constructor(address, work, rewind) {
    this.#address = address;
    this.#work = work;
    this.#rewind = rewind;
    this.trail = new Trail(address, START_KEYS);
  }

  /**
   * @param {Board} board The position that is drawn, which is the one that the editor changes.
   * @param {string} goal
   */
  show(board, goal) {
    const { get } = this.#address;
    /** @type {Choices} */
    const holes = cellsOf(board).flatMap(({ name, symbol }) =>
      symbol === "X" ? [] : [[name, name]],
    );
    /** @type {Choices} */
    const marked = plainBoard(goal) ? [[goal, "as marked"]] : [];
    const preset = get("board") || "english";
    const isPreset = PRESETS.some(([name]) => name === preset);
    offer(this.#preset, isPreset ? PRESETS : [["", "Your own"], ...PRESETS], preset);
    offer(this.#vacancy, [["", "as set up"], ...holes], get("vacancy"));
    offer(this.#goal, [["any", "anywhere"], ...marked, ...holes], goal);
    this.#mode.pick(get("mode"));
    const isEditing = get("mode") === "edit";
    this.trail.show();
    this.trail.undo.hidden = this.trail.redo.hidden = !isEditing;
    this.editor.element.hidden = this.editor.tool.hidden = !isEditing || board.length === 0;
    if (board.length > 0) {
      this.editor.show(board);
    }
  }

  /** @param {Board} board */
  #edit(board) {
    // Only a goal that the visitor chose outlasts a change. A preset's own belongs to the preset.
    const goal = this.#address.get("goal");
    const isKept = cellsOf(board).some((cell) => cell.name === goal && cell.symbol !== "X");
    this.trail.go(
      { ...AFRESH, board: board.join("/"), goal: isKept ? goal : "" },
      this.#address.get("moves") ? "begin" : "edit",
    );
  }

  /** @param {string} input */
  async #enter(input) {
    this.#rewind();
    const start = await this.#work.during("Reading the board", (signal) =>
      readBoard({ input }, signal),
    );
    if (start) {
      this.trail.go({ ...AFRESH, board: start.board.join("/"), goal: start.goal }, "begin");
    }
  }
}
