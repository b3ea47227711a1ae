/** Games of sliding tiles in the library. Their file is the position, and the goal if it is unusual. */

import { valuesOf } from "../../shell/address.js";
import { demand } from "../../shell/engine.js";
import { base64Of } from "../../shell/files.js";
import { counted } from "../../shell/words.js";
import { boardOf, replay, textOf } from "../../tiles/rules.js";

/** @import { Get } from "../../shell/address.js" */
/** @import { Board } from "../../tiles/rules.js" */
/** @import { Kind } from "../kinds.js" */

/** The board that the view shows when the address names none. An item always names its own. */
const FIRST_BOARD = "15,2,0,10/8,12,13,7/3,1,14,5/9,6,11,4";

/** @type {Kind} */
export const TILES_GAME = {
  type: "tiles game",
  label: "Tile game",
  view: "tiles",
  read: (get) => ({ ...valuesOf(["goal", "moves"], get), board: get("board") || FIRST_BOARD }),
  isBlank: (get) => !get("moves"),
  game: {
    puzzleKeys: ["board"],
    movesOf: (get) => [...get("moves")],
    steps: (get) => get("moves").length,
    isOver(get) {
      const start = plainBoard(get("board"));
      const goal = start && goalTiles(get("goal"), start);
      return Boolean(goal && String(goal) === String(replay(start, get("moves")).board.tiles));
    },
  },
  describe(get) {
    const board = plainBoard(get("board"));
    return {
      title: board ? `Tiles, ${board.rows} × ${board.columns}` : "Tiles",
      facts: counted(get("moves").length, "move"),
    };
  },
  async sketch(get, signal) {
    const start =
      plainBoard(get("board")) ?? (await explain({ input: get("board") }, signal)).board;
    const { board } = replay(start, get("moves"));
    const spot = (/** @type {number} */ tile) =>
      tile
        ? { colour: `hsl(${30 + (180 * tile) / board.tiles.length} 60% 80%)`, label: String(tile) }
        : {};
    return { ground: "#4a5160", rows: rowsOf(board).map((row) => row.map(spot)), isSpaced: true };
  },
  suffix: "txt",
  async write(get, signal) {
    const { board, goal } = await explain({ input: get("board") }, signal, get("goal"));
    const position = gridOf(replay(board, get("moves")).board);
    return get("goal") ? `Start:\n${position}\nGoal:\n${gridOf(goal)}` : position;
  },
  async open(file, signal) {
    const { board, goal } = await explain({ input_base64: await base64Of(file) }, signal);
    const isGoal = (/** @type {string} */ name) =>
      String(goalTiles(name, board)) === String(goal.tiles);
    const values = {
      board: textOf(board),
      goal: ["", "blank-first", "snail"].find(isGoal) ?? textOf(goal),
    };
    return [{ type: TILES_GAME.type, name: "", values }];
  },
};

/**
 * @param {{ input: string } | { input_base64: string }} source
 * @param {AbortSignal} signal
 * @param {string} [goal]
 */
async function explain(source, signal, goal) {
  const options = { goal: goal || undefined };
  const reading = await demand({ family: "tiles", verb: "explain", ...source, options }, signal);
  return { board: boardOf(reading.board), goal: boardOf(reading.goal) };
}

/** @param {Board} board */
function rowsOf({ rows, columns, tiles }) {
  return Array.from({ length: rows }, (_, row) => tiles.slice(row * columns, (row + 1) * columns));
}

/** @param {Board} board */
function gridOf(board) {
  const lines = rowsOf(board).map((row) => row.join(" "));
  return `${lines.join("\n")}${board.rows === 1 ? " /" : ""}\n`;
}

/**
 * The board of a text as the view writes it. Only the engine reads the others.
 * @param {string} text
 */
function plainBoard(text) {
  const rows = text
    .replace(/\/$/, "")
    .split("/")
    .map((row) => row.split(",").map(Number));
  const board = boardOf(rows);
  const isWhole = board.tiles
    .toSorted((one, other) => one - other)
    .every((tile, at) => tile === at);
  return isWhole && textOf(board) === text ? board : undefined;
}

/**
 * @param {string} goal As the address has it.
 * @param {Board} board One of the same shape.
 */
function goalTiles(goal, { rows, columns }) {
  const cells = Array.from({ length: rows * columns }, (_, cell) => cell);
  const next = (/** @type {number} */ place) => (place + 1) % cells.length;
  switch (goal) {
    case "":
    case "blank-last":
      return cells.map(next);
    case "blank-first":
      return cells;
    case "snail":
      return cells.map((cell) =>
        next(alongSpiral(Math.floor(cell / columns), cell % columns, rows, columns)),
      );
    default:
      return plainBoard(goal)?.tiles;
  }
}

/**
 * A cell's place, from 0, on the clockwise spiral. Past the top row, the rest is a spiral turned on its side.
 * @param {number} row
 * @param {number} column
 * @param {number} rows
 * @param {number} columns
 * @returns {number}
 */
function alongSpiral(row, column, rows, columns) {
  return row === 0
    ? column
    : columns + alongSpiral(columns - 1 - column, row - 1, columns, rows - 1);
}
