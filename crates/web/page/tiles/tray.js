/** The tray of tiles, drawn, and what the pointer and the keyboard do in it. */

import { arrowOf, assign, fill, html, styled } from "../shell/dom.js";
import { paintMosaic } from "./mosaic.js";
import { moveOfTile, push, textOf } from "./rules.js";

/** @import { Board } from "./rules.js" */

/** Past this many rows or columns the numbers are too small, and the tiles are painted as a mosaic. */
const LONGEST_SIDE = 16;

/** @param {number} stage From 0. */
export function stageName(stage) {
  return stage < 26 ? String.fromCharCode(65 + stage) : String(stage + 1);
}

export class Tray {
  #floor = html("div", { class: "floor", "aria-hidden": "true" });
  #mosaic = html("canvas");
  #tray = html(
    "div",
    { class: "tray", role: "application", "aria-roledescription": "tray of tiles", tabindex: 0 },
    this.#floor,
  );
  element = html("div", { class: "tiles" }, this.#tray);
  /** @type {HTMLElement[]} */
  #tiles = [];
  /** @type {Board | undefined} */
  #board;

  /** @param {(moves: string) => void} [onMoves] */
  constructor(onMoves) {
    // A finger that goes on to scroll the page makes no click.
    this.#floor.addEventListener("click", ({ clientX, clientY }) => {
      const [board, box] = [this.#board, this.#floor.getBoundingClientRect()];
      if (board) {
        const row = Math.floor(((clientY - box.top) / box.height) * board.rows);
        const column = Math.floor(((clientX - box.left) / box.width) * board.columns);
        onMoves?.(push(board, row * board.columns + column));
      }
    });
    this.#tray.addEventListener("keydown", (event) => {
      const arrow = arrowOf(event);
      if (arrow) {
        event.preventDefault();
        onMoves?.(moveOfTile(arrow));
      }
    });
  }

  /**
   * @param {Board} board
   * @param {Board} goal
   * @param {Map<number, number>} [stageOf] The stage that brings each tile home.
   */
  draw(board, goal, stageOf) {
    const { rows, columns, tiles } = board;
    const isNew = this.#board?.rows !== rows || this.#board.columns !== columns;
    const isLarge = Math.max(rows, columns) > LONGEST_SIDE;
    this.#board = board;
    const layout = isLarge
      ? `${rows} by ${columns}`
      : textOf(board).replace(/\b0\b/, "blank").replaceAll("/", "; ");
    assign(styled(this.#tray, { rows, columns }), {
      "aria-label": `Tiles: ${layout}. The arrow keys slide them.`,
    });
    if (isNew) {
      const tile = (/** @type {number} */ number) =>
        html("div", { "data-tile": number }, html("span", {}, String(number)));
      this.#tiles = isLarge ? [] : tiles.map((_, number) => tile(number));
      fill(this.#floor, ...(isLarge ? [this.#mosaic] : this.#tiles.slice(1)));
    }
    if (isLarge) {
      return paintMosaic(this.#mosaic, board, goal);
    }
    tiles.forEach((tile, cell) => {
      const stage = stageOf?.get(tile);
      const kinds = [
        "tile",
        goal.tiles[cell] === tile && "home",
        stage !== undefined && `series-${stage % 8}`,
      ];
      styled(this.#tiles[tile], { row: Math.floor(cell / columns), column: cell % columns });
      assign(this.#tiles[tile], { class: kinds.filter(Boolean).join(" ") });
      assign(this.#tiles[tile].children[0], {
        "data-stage": stage === undefined ? undefined : stageName(stage),
      });
    });
  }

  /** @param {number[]} tiles */
  point(tiles) {
    tiles.forEach((tile) => this.#tiles[tile]?.classList.add("hinted"));
  }
}
