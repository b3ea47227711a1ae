/** The squared paper of a nonogram, with its clues if it has any. */

import { assign, fill, html, styled } from "../shell/dom.js";
import { Brush } from "./brush.js";
import { BLACK, EMPTY, OPEN, columnsOf, countOf, meets } from "./puzzle.js";
import { Viewport } from "./viewport.js";

/** @import { Hand, Place } from "./brush.js" */
/** @import { nonogram } from "../../types/protocol.js" */
/** @import { Cells, Inks, Puzzle, Run } from "./puzzle.js" */
/** @typedef {"hinted" | "mistaken" | "ambiguous" | "undecided" | "changed"} Flag */

/**
 * Gives `element` an ink's colour, and a colour for text that shows on it.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {string | undefined} colour
 */
export function inked(element, colour = "#22262b") {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return styled(element, {
    fill: colour,
    "on-fill": 0.21 * red + 0.72 * green + 0.07 * blue > 0.18 ? "#000" : "#fff",
  });
}

export class Sheet {
  #table = html("table", { role: "grid" });
  #viewport = new Viewport(this.#table, (isMoving) => (this.#brush.isLifted = isMoving));
  element = this.#viewport.element;
  /** The buttons that zoom and move it. */
  tools = this.#viewport.tools;
  /** @type {Puzzle | undefined} */
  #puzzle;
  #layout = "";
  /** @type {HTMLElement[][]} */
  #squares = [];
  /** @type {HTMLElement[]} */
  #heads = [];
  /** @type {Inks} */
  #inks = {};
  /** @type {Brush} */
  #brush;

  /**
   * @param {string} label
   * @param {Hand} hand
   */
  constructor(label, hand) {
    assign(this.#table, { "aria-label": label });
    this.#brush = new Brush(
      this.#table,
      hand,
      (cells) => this.#paint(cells),
      (place) => this.#quote(place),
    );
  }

  /**
   * @param {Cells} cells
   * @param {Inks} inks
   * @param {Puzzle} [puzzle] Its clues are drawn, and those that the cells meet are greyed.
   */
  draw(cells, inks, puzzle) {
    const layout = JSON.stringify([cells.length, cells[0].length, inks, puzzle]);
    [this.#inks, this.#puzzle] = [inks, puzzle];
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#build(cells, puzzle);
    }
    this.#brush.rest(cells, this.#squares);
    this.#paint(cells);
    this.flag({});
    const [lines, clues] = [
      [...cells, ...columnsOf(cells)],
      puzzle ? [...puzzle.rows, ...puzzle.columns] : [],
    ];
    const met = clues.map((clue, index) => meets(lines[index], clue));
    met.forEach((isMet, index) => this.#heads[index].classList.toggle("met", isMet));
    const isFinished = puzzle !== undefined && met.every(Boolean);
    this.#table.classList.toggle("finished", isFinished);
    return isFinished;
  }

  /** @param {Partial<Record<Flag, nonogram.Place[]>>} flags */
  flag(flags) {
    this.#table
      .querySelectorAll("[data-flag]")
      .forEach((it) => assign(it, { "data-flag": false, "aria-description": false }));
    for (const [flag, cells] of Object.entries(flags)) {
      for (const { row, column } of cells) {
        assign(this.#squares[row - 1][column - 1], { "data-flag": flag, "aria-description": flag });
      }
    }
  }

  /**
   * Scrolls to as many of these cells as fit, the first above all.
   * @param {nonogram.Place[]} places
   */
  reveal(places) {
    for (const { row, column } of [...places.slice(-1), ...places.slice(0, 1)]) {
      this.#viewport.reveal(this.#squares[row - 1][column - 1]);
      this.#quote([row - 1, column - 1]);
    }
  }

  /**
   * Marks the lines whose clues may be mistyped.
   * @param {number[]} lines Counted from 0, through the rows and then the columns.
   */
  accuse(lines) {
    const suspects = new Set(lines);
    this.#heads.forEach((head, line) => {
      const isSuspect = suspects.has(line);
      assign(head, { "data-suspect": isSuspect, "aria-description": isSuspect && "suspect" });
    });
    const height = this.#squares.length;
    this.#squares.forEach((squares, row) =>
      squares.forEach((square, column) =>
        square.toggleAttribute("data-suspect", suspects.has(row) || suspects.has(height + column)),
      ),
    );
  }

  /** @param {Place} place */
  #quote([row, column]) {
    const spelled = (/** @type {Run[] | undefined} */ clue) => clue?.map(countOf).join(" ") || "0";
    this.#viewport.quote(
      `Row ${row + 1}: ${spelled(this.#puzzle?.rows[row])}`,
      `Column ${column + 1}: ${spelled(this.#puzzle?.columns[column])}`,
    );
  }

  /**
   * @param {Cells} cells
   * @param {Puzzle} [puzzle]
   */
  #build(cells, puzzle) {
    const head = (/** @type {Run[]} */ clue, /** @type {"row" | "col"} */ scope) =>
      html(
        "th",
        { scope },
        html(
          "div",
          {},
          ...(clue.length > 0 ? clue.map((run) => this.#count(run)) : [html("span", {}, "0")]),
        ),
      );
    const [left, top] = [
      puzzle?.rows.map((it) => head(it, "row")) ?? [],
      puzzle?.columns.map((it) => head(it, "col")) ?? [],
    ];
    const depth = (/** @type {Run[][] | undefined} */ clues) =>
      clues ? 0.5 + 0.75 * Math.max(1, ...clues.map((it) => it.length)) : 0;
    this.#heads = [...left, ...top];
    this.#squares = cells.map((row) => row.map(() => html("td", { tabindex: -1 })));
    styled(this.#table, {
      across: cells[0].length + depth(puzzle?.rows),
      down: cells.length + depth(puzzle?.columns),
    });
    styled(this.#table, {
      blank: /^#[\da-f]{6}$/i.exec(puzzle?.credits.background ?? "")?.[0] ?? "#fffefb",
    });
    fill(
      assign(this.#table, { class: puzzle ? "clued" : "plain" }),
      puzzle && html("thead", {}, html("tr", {}, html("td"), ...top)),
      html(
        "tbody",
        {},
        ...this.#squares.map((squares, row) => html("tr", {}, left[row], ...squares)),
      ),
    );
    // A column is as wide as its widest count needs, in the smallest type that can be read.
    const lengths = puzzle?.columns.flat().map((run) => String(countOf(run)).length) ?? [];
    const longest = lengths.reduce((one, other) => Math.max(one, other), 1);
    this.#viewport.reset(puzzle ? Math.max(16, 3 + 8 * longest) : 8);
  }

  /** @param {Run} run */
  #count({ length, ink }) {
    if (ink === BLACK) {
      return html("span", {}, String(length));
    }
    return inked(
      html("span", { class: "coloured" }, String(length), html("small", {}, ink)),
      this.#inks[ink],
    );
  }

  /** @param {Cells} cells */
  #paint(cells) {
    const names = new Map([
      [BLACK, "filled"],
      [EMPTY, "empty"],
      [OPEN, "undecided"],
    ]);
    this.#squares.forEach((squares, row) =>
      squares.forEach((square, column) => {
        const symbol = cells[row][column];
        if (square.dataset.symbol !== symbol) {
          const label = `row ${row + 1}, column ${column + 1}: ${names.get(symbol) ?? `colour ${symbol}`}`;
          assign(square, {
            "data-symbol": symbol,
            "aria-label": label,
            class: !names.has(symbol) && "coloured",
          });
          if (!names.has(symbol)) {
            inked(square, this.#inks[symbol]);
          }
        }
      }),
    );
  }
}
