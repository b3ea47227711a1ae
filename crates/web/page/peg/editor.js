/** The panel that changes a board's pegs, holes and size. */

import { Segments, button, counter, field, note, row, select } from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { isTriangle, put } from "./rules.js";

/** @import { Board, Cell } from "./rules.js" */

export class Editor {
  #tool = new Segments("What a click changes", [
    ["pegs", "Pegs"],
    ["holes", "Holes"],
  ]);
  #shape = select(
    [
      ["grid", "Grid"],
      ["triangle", "Triangle"],
    ],
    () => this.#resize(),
  );
  #rows = counter(7, [1, 15], () => this.#resize());
  #columns = counter(7, [1, 25], () => this.#resize());
  /** It stands under the board, where a phone shows it too. */
  tool = row(this.#tool.element);
  element = html(
    "div",
    { class: "stack" },
    note(
      "Choose pegs or holes under the board, and click to put one in or take it out. A board has at most 128 holes, and needs an empty one.",
    ),
    field("Shape", this.#shape),
    row(field("Rows", this.#rows), field("Columns", this.#columns)),
    row(
      button("Fill all", () => this.#replace("_", "O")),
      button("Empty all", () => this.#replace("O", "_")),
    ),
  );
  /** @type {Board} */
  #board = [];
  #onChange;

  /** @param {(board: Board) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Board} board */
  show(board) {
    this.#board = board;
    this.#columns.disabled = isTriangle(board);
    this.#shape.value = isTriangle(board) ? "triangle" : "grid";
    this.#rows.valueAsNumber = board.length;
    this.#columns.valueAsNumber = board[board.length - 1].length;
  }

  /** @param {Cell} cell */
  press(cell) {
    const [present, absent] =
      this.#tool.value === "pegs" ? [cell.symbol === "O", "_"] : [cell.symbol !== "X", "X"];
    this.#onChange(put(this.#board, cell, present ? absent : "O"));
  }

  /**
   * @param {string} old
   * @param {string} symbol
   */
  #replace(old, symbol) {
    this.#onChange(this.#board.map((row) => row.replaceAll(old, symbol)));
  }

  #resize() {
    const triangle = this.#shape.value === "triangle";
    const kept = triangle === isTriangle(this.#board) ? this.#board : ["_"];
    const line = (/** @type {number} */ row) => {
      const width = triangle ? row + 1 : this.#columns.valueAsNumber;
      return (kept[row] ?? "").slice(0, width).padEnd(width, "O");
    };
    this.#onChange(
      Array.from({ length: Math.max(this.#rows.valueAsNumber, triangle ? 2 : 1) }, (_, row) =>
        line(row),
      ),
    );
  }
}
