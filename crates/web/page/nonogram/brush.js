/** What the pointer and the keyboard do on a sheet: strokes, which are shown at once and kept at their end. */

import { arrowOf, isPlain } from "../shell/dom.js";
import { EMPTY } from "./puzzle.js";

/** @import { Cells } from "./puzzle.js" */
/** @typedef {[row: number, column: number]} Place */
/**
 * @typedef {object} Hand
 * @property {() => string} symbol What a stroke paints.
 * @property {string} blank What it paints if it begins on a cell that has its symbol already.
 * @property {boolean} isRuled Whether a stroke keeps to the row or the column where it began, and
 *   passes over the other marks in it.
 * @property {(cells: Cells) => void} onStroke
 */

/**
 * @typedef {object} Stroke
 * @property {string} symbol
 * @property {string} [over] The only symbol that it replaces, if it is ruled and longer than a cell.
 * @property {Place} from
 * @property {Cells} cells
 */

export class Brush {
  /** While this is set, the pointer only chooses a cell, so that a finger can scroll. */
  isLifted = false;
  /** @type {Cells} */
  #cells = [];
  /** @type {HTMLElement[][]} */
  #squares = [];
  /** @type {Place} */
  #cursor = [0, 0];
  /** @type {Stroke | undefined} */
  #stroke;
  #hand;
  #show;
  #onAim;

  /**
   * @param {HTMLElement} table
   * @param {Hand} hand
   * @param {(cells: Cells) => void} show
   * @param {(place: Place) => void} onAim Told of the cell that was touched last.
   */
  constructor(table, hand, show, onAim) {
    this.#onAim = onAim;
    this.#hand = hand;
    this.#show = show;
    table.addEventListener(
      "contextmenu",
      (event) => this.#isSquare(event) && event.preventDefault(),
    );
    table.addEventListener("keydown", (event) => this.#key(event));
    table.addEventListener("pointerdown", (event) => {
      if (this.#isSquare(event) && this.isLifted) {
        this.#aim(this.#placeOf(event));
      } else if (this.#isSquare(event) && event.isPrimary) {
        table.setPointerCapture(event.pointerId);
        this.#begin(
          this.#placeOf(event),
          event.button === 2 || event.shiftKey ? EMPTY : hand.symbol(),
        );
      }
    });
    table.addEventListener(
      "pointermove",
      (event) => this.#stroke && event.isPrimary && this.#extend(this.#placeOf(event)),
    );
    table.addEventListener("pointerup", () => this.#end());
    table.addEventListener("pointercancel", () => {
      this.#stroke = undefined;
      show(this.#cells);
    });
  }

  /**
   * @param {Cells} cells
   * @param {HTMLElement[][]} squares
   */
  rest(cells, squares) {
    [this.#cells, this.#squares, this.#stroke] = [cells, squares, undefined];
    this.#aim(this.#cursor);
  }

  /** @param {Event} event */
  #isSquare({ target }) {
    return target instanceof HTMLElement && "symbol" in target.dataset;
  }

  /**
   * @param {PointerEvent} event
   * @returns {Place}
   */
  #placeOf({ clientX, clientY }) {
    const [first, last] = [this.#squares[0][0], this.#squares.at(-1)?.at(-1)].map(
      (it) => it?.getBoundingClientRect() ?? new DOMRect(),
    );
    const [down, across] = [
      (clientY - first.top) / (last.bottom - first.top),
      (clientX - first.left) / (last.right - first.left),
    ];
    return this.#within([
      Math.floor(down * this.#cells.length),
      Math.floor(across * this.#cells[0].length),
    ]);
  }

  /**
   * @param {Place} place
   * @returns {Place}
   */
  #within([row, column]) {
    return [
      Math.max(0, Math.min(row, this.#cells.length - 1)),
      Math.max(0, Math.min(column, this.#cells[0].length - 1)),
    ];
  }

  /**
   * Makes a square the one that Tab reaches.
   * @param {Place} place
   */
  #aim(place) {
    this.#squares[this.#cursor[0]]?.[this.#cursor[1]]?.setAttribute("tabindex", "-1");
    const [row, column] = (this.#cursor = this.#within(place));
    this.#squares[row][column].tabIndex = 0;
    this.#onAim(this.#cursor);
    return this.#squares[row][column];
  }

  /**
   * @param {Place} place
   * @param {string} symbol
   */
  #begin(place, symbol) {
    const isUndoing = this.#cells[place[0]][place[1]] === symbol;
    this.#stroke = {
      symbol: isUndoing ? this.#hand.blank : symbol,
      over: isUndoing ? symbol : this.#hand.blank,
      from: place,
      cells: structuredClone(this.#cells),
    };
    this.#extend(place);
  }

  /** @param {Place} place */
  #extend(place) {
    const stroke = this.#stroke;
    if (!stroke) {
      return;
    }
    const [row, column] = stroke.from;
    let [down, right] = [place[0] - row, place[1] - column];
    if (this.#hand.isRuled) {
      [down, right] = Math.abs(down) > Math.abs(right) ? [down, 0] : [0, right];
      stroke.cells = structuredClone(this.#cells);
    } else {
      stroke.from = place;
    }
    const steps = Math.max(Math.abs(down), Math.abs(right), 1);
    const over = this.#hand.isRuled && (down || right) ? stroke.over : undefined;
    for (let step = 0; step <= steps; step++) {
      const line = stroke.cells[row + Math.round((down * step) / steps)];
      const at = column + Math.round((right * step) / steps);
      if (over === undefined || line[at] === over) {
        line[at] = stroke.symbol;
      }
    }
    this.#aim([row + down, column + right]);
    this.#show(stroke.cells);
  }

  #end() {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    if (stroke) {
      this.#hand.onStroke(stroke.cells);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [arrow, [row, column]] = [arrowOf(event), this.#cursor];
    const { blank, symbol } = this.#hand;
    const painted = new Map([
      [" ", symbol()],
      ["enter", symbol()],
      ["x", EMPTY],
      ["backspace", blank],
      ["delete", blank],
    ]);
    const pressed = isPlain(event) ? painted.get(event.key.toLowerCase()) : undefined;
    if (arrow) {
      this.#aim([row + arrow[0], column + arrow[1]]).focus();
      if (event.shiftKey) {
        this.#stroke = {
          symbol: this.#cells[row][column],
          over: this.#cells[row][column] === blank ? undefined : blank,
          from: [row, column],
          cells: structuredClone(this.#cells),
        };
        this.#extend(this.#cursor);
      }
    } else if (pressed) {
      this.#begin(this.#cursor, pressed);
    } else {
      return;
    }
    event.preventDefault();
    this.#end();
  }
}
