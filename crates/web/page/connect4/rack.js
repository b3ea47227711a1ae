/** The upright frame with its stones, and a button for each column that tells what it leads to. */

import { button, enable } from "../shell/controls.js";
import {
  animate,
  arrowOf,
  assign,
  fill,
  gradient,
  html,
  isPlain,
  styled,
  svg,
} from "../shell/dom.js";
import { PLAYERS, stonesToWin } from "./rules.js";

/** @import { Game, Size, Stone } from "./rules.js" */

const [PITCH, RIM, HOLE, FOOT] = [80, 16, 31, 26];

export class Rack {
  #behind = svg("g");
  #stones = svg("g");
  #front = svg("g");
  #marks = svg("g", { class: "marks" });
  #pointed = svg("g", { class: "pointed" });
  #picture = svg(
    "svg",
    { role: "img" },
    svg(
      "defs",
      {},
      gradient("linearGradient", { id: "plastic", x2: 0.3, y2: 1 }, [
        "#2f7fd0",
        "#1a5fae",
        "#134c92",
      ]),
    ),
    this.#behind,
    this.#stones,
    this.#front,
    this.#marks,
    this.#pointed,
  );
  #slots = html("div", { class: "slots", role: "group", "aria-label": "Columns" });
  element = html("div", { class: "rack" }, this.#picture, this.#slots);
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {Game | undefined} */
  #game;
  #onColumn;

  /** @param {(column: number) => void} onColumn From 1. */
  constructor(onColumn) {
    this.#onColumn = onColumn;
    this.#slots.addEventListener("keydown", (event) => {
      const [arrow, typed] = [
        arrowOf(event),
        isPlain(event) ? this.#buttons[Number(event.key) - 1] : undefined,
      ];
      const focused = this.#buttons.findIndex((it) => it === event.target);
      if (arrow?.[1]) {
        event.preventDefault();
        this.#buttons[focused + arrow[1]]?.focus();
      }
      typed?.focus();
      typed?.click();
    });
  }

  /**
   * @param {Game} game
   * @param {boolean} isOpen Whether a person may move.
   */
  draw(game, isOpen) {
    const { size, stones, four, heights } = game;
    const before = this.#game;
    this.#game = game;
    if (JSON.stringify(size) !== JSON.stringify(before?.size)) {
      this.#build(size);
    }
    // The stones that were there stay, so that one which is falling goes on falling.
    const differing = stones.findIndex(
      (stone, index) => stone.column !== before?.stones[index]?.column,
    );
    const kept = Math.min(differing < 0 ? stones.length : differing, this.#stones.children.length);
    [...this.#stones.children].slice(kept).forEach((it) => it.remove());
    const added = stones.slice(kept).map((stone) => disc(stone.player, centreOf(stone, size)));
    this.#stones.append(...added);
    if (added.length === 1) {
      const fall = centreOf(stones[kept], size).y + PITCH / 2;
      const frames = [
        { translate: `0 ${-fall}px`, easing: "ease-in" },
        { translate: "0 0", offset: 0.78 },
        { translate: "0 -7px" },
        { translate: "0 0" },
      ];
      animate(added[0], frames, 220 + fall / 2, "linear");
    }
    const points = (four.length > 0 ? four : stones.slice(-1)).map((stone) =>
      centreOf(stone, size),
    );
    fill(
      this.#marks,
      four.length > 0 &&
        svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
      ...points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: HOLE + 3 })),
    );
    const told = heights.map((_, column) =>
      stones
        .filter((it) => it.column === column)
        .map((it) => PLAYERS[it.player])
        .join(", "),
    );
    const label = told
      .map((column, index) => `column ${index + 1}: ${column || "empty"}`)
      .join("; ");
    assign(this.#picture, { "aria-label": `The board, from the bottom. ${label}` });
    assign(this.element, { "data-turn": stones.length % 2 });
    this.#buttons.forEach((it, column) => enable(it, isOpen && heights[column] < size.rows));
    this.tell([]);
  }

  /** @param {number[][]} cells Columns and rows, from 1. Each gets a ring, which is dashed if it is empty. */
  point(cells) {
    const game = this.#game;
    const ring = (/** @type {number[]} */ [column, row]) => {
      const centre = game && centreOf({ column: column - 1, row: row - 1 }, game.size);
      const kind = game && game.heights[column - 1] < row && "empty";
      return centre && svg("circle", { class: kind, cx: centre.x, cy: centre.y, r: HOLE + 4 });
    };
    fill(this.#pointed, ...cells.map(ring));
  }

  /**
   * @param {(number | null)[]} scores The mover's, for each column.
   * @param {boolean} [areAll] If so, the best are marked.
   */
  tell(scores, areAll = false) {
    const best = Math.max(...scores.map((score) => score ?? -Infinity));
    this.#buttons.forEach((slot, column) => {
      const score = scores[column] ?? null;
      const outcome = score === null ? "" : ["loses", "draws", "wins"][Math.sign(score) + 1];
      const count = score && this.#game ? String(stonesToWin(this.#game, score)) : "";
      const label = `Column ${column + 1}${outcome && `: ${outcome}`}${count && ` in ${count}`}`;
      const spare = (/** @type {string} */ text) => html("span", { class: "spare" }, text);
      const when = html("span", {}, count && spare("in "), html("b", {}, count));
      assign(slot, {
        "aria-label": label,
        "data-outcome": outcome,
        class: areAll && score === best && "best",
      });
      fill(
        slot,
        html(
          "span",
          { class: "outcome", "data-initial": outcome.charAt(0) },
          spare(outcome),
          " ",
          when,
        ),
      );
    });
  }

  /** @param {Size} size */
  #build(size) {
    const { columns, rows } = size;
    const [width, height] = [columns * PITCH + 2 * RIM, rows * PITCH + 2 * RIM];
    const centres = Array.from({ length: columns * rows }, (_, it) =>
      centreOf({ column: it % columns, row: Math.floor(it / columns) }, size),
    );
    const holes = centres
      .map(
        ({ x, y }) =>
          `M${x - HOLE} ${y}a${HOLE} ${HOLE} 0 1 0 ${2 * HOLE} 0a${HOLE} ${HOLE} 0 1 0 ${-2 * HOLE} 0`,
      )
      .join("");
    const outline = `M0 18Q0 0 18 0H${width - 18}Q${width} 0 ${width} 18V${height}H0z`;
    const numbers = centres
      .slice(0, columns)
      .map(({ x }, column) => svg("text", { x, y: height + 9 }, String(column + 1)));
    assign(this.#picture, { viewBox: `0 0 ${width} ${height + FOOT}` });
    styled(this.element, {
      columns,
      shape: width / (height + FOOT),
      rim: `${(100 * RIM) / width}%`,
    });
    fill(
      this.#behind,
      svg("rect", {
        class: "back",
        x: RIM,
        y: RIM,
        width: width - 2 * RIM,
        height: height - 2 * RIM,
      }),
    );
    fill(this.#stones);
    fill(
      this.#front,
      svg("path", { d: outline + holes, fill: "url(#plastic)", "fill-rule": "evenodd" }),
      svg("path", { class: "bevel", d: holes }),
      svg("rect", { class: "foot", y: height - 8, width, height: FOOT + 8, rx: 8 }),
      ...numbers,
    );
    this.#buttons = numbers.map((_, column) => button("", () => this.#onColumn(column + 1)));
    fill(this.#slots, ...this.#buttons);
  }
}

/**
 * @param {Omit<Stone, "player">} place
 * @param {Size} size
 */
function centreOf({ column, row }, { rows }) {
  return { x: RIM + PITCH * (column + 0.5), y: RIM + PITCH * (rows - row - 0.5) };
}

/**
 * Red is stamped with a ring and yellow with a diamond, so that colour is not all that tells them apart.
 * @param {number} player
 * @param {{ x: number, y: number }} centre
 */
export function disc(player, { x, y }) {
  const stamp =
    player === 0
      ? svg("circle", { cx: x, cy: y, r: 13 })
      : svg("path", { d: `M${x} ${y - 16}l16 16-16 16-16-16z` });
  return svg(
    "g",
    { class: `disc player-${player}` },
    svg("circle", { class: "edge", cx: x, cy: y, r: HOLE + 4 }),
    svg("circle", { class: "face", cx: x, cy: y, r: HOLE - 6 }),
    assign(stamp, { class: "stamp" }),
  );
}
