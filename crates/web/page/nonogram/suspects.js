/** The lines that may be mistyped in a puzzle without a solution: listed, and marked on the sheet. */

import { button } from "../shell/controls.js";
import { fill, html } from "../shell/dom.js";
import { sentence } from "../shell/words.js";
import { readClue } from "./puzzle.js";

/** @import { nonogram } from "../../types/protocol.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Sheet } from "./sheet.js" */

export class Suspects {
  #list = html("ol");
  element = html(
    "div",
    { class: "suspects stack", hidden: true },
    html("p", {}, "These clues have no solution. The likeliest typos are marked on the grid:"),
    this.#list,
  );
  #sheet;
  #onMend;

  /**
   * @param {Sheet} sheet
   * @param {(puzzle: Puzzle) => void} onMend Given the puzzle with one clue corrected.
   */
  constructor(sheet, onMend) {
    this.#sheet = sheet;
    this.#onMend = onMend;
  }

  /**
   * @param {Puzzle} puzzle
   * @param {nonogram.Suspect[]} suspects The likeliest first.
   */
  show(puzzle, suspects) {
    const lines = suspects.map(({ line }) => {
      const [direction, number] = line.split(" ");
      return { isRow: direction === "row", index: Number(number) - 1 };
    });
    const item = (
      /** @type {nonogram.Suspect} */ { line, clue, mend },
      /** @type {number} */ rank,
    ) => {
      const { isRow, index } = lines[rank];
      const side = isRow ? "rows" : "columns";
      const apply = () =>
        this.#onMend({ ...puzzle, [side]: puzzle[side].with(index, readClue(mend ?? "")) });
      const cure = mend ? `, and \`${mend}\` would mend it` : "";
      return html(
        "li",
        {},
        sentence(`${line} reads \`${clue}\`${cure}`),
        mend && button("Correct", apply, { "aria-label": `Correct ${line}` }),
      );
    };
    fill(this.#list, ...suspects.map(item));
    this.element.hidden = suspects.length === 0;
    this.#sheet.accuse(lines.map(({ isRow, index }) => (isRow ? 0 : puzzle.rows.length) + index));
    this.#sheet.reveal(
      lines
        .slice(0, 1)
        .map(({ isRow, index }) =>
          isRow ? { row: index + 1, column: 1 } : { row: 1, column: index + 1 },
        ),
    );
  }
}
