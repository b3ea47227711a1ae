/** The moves of peg solitaire, as far as taking input needs them. */

/**
 * Rows of `O` (peg), `_` (empty hole) and `X` (no hole). Rows of 1, 2, 3... cells are a triangle.
 * @typedef {string[]} Board
 */

/** @typedef {{ name: string, row: number, column: number, symbol: string }} Cell */
/** @typedef {{ name: string, from: Cell, over: Cell, to: Cell }} Jump */

const STEPS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
const SLOPES = [
  [1, 1],
  [-1, -1],
];

/**
 * The board of a text as the engine writes it, or `null` for any other text.
 * @param {string} text
 */
export function plainBoard(text) {
  const rows = text.split("/");
  const isEven = rows.every((row) => row.length === rows[0].length);
  return rows.every((row) => /^[OX_]+$/.test(row)) && (isEven || isTriangle(rows)) ? rows : null;
}

/** @param {Board} board */
export function isTriangle(board) {
  return board.length > 1 && board.every((row, index) => row.length === index + 1);
}

/**
 * @param {number} column From 0.
 * @returns {string}
 */
function letters(column) {
  const last = String.fromCharCode(97 + (column % 26));
  return column < 26 ? last : letters(Math.floor(column / 26) - 1) + last;
}

/**
 * @param {Board} board
 * @param {number} row
 * @param {number} column
 * @returns {Cell}
 */
function cellAt(board, row, column) {
  return { name: `${letters(column)}${row + 1}`, row, column, symbol: board[row]?.[column] ?? "X" };
}

/** @param {Board} board */
export function cellsOf(board) {
  return board.flatMap((symbols, row) =>
    [...symbols].map((_, column) => cellAt(board, row, column)),
  );
}

/** @param {Board} board */
export function pegsOf(board) {
  return cellsOf(board).filter((cell) => cell.symbol === "O");
}

/**
 * @param {Board} board
 * @returns {Jump[]}
 */
export function jumpsOf(board) {
  const steps = isTriangle(board) ? [...STEPS, ...SLOPES] : STEPS;
  return pegsOf(board).flatMap((from) =>
    steps.flatMap(([down, right]) => {
      const [over, to] = [1, 2].map((it) =>
        cellAt(board, from.row + it * down, from.column + it * right),
      );
      return over.symbol === "O" && to.symbol === "_"
        ? [{ name: `${from.name}-${to.name}`, from, over, to }]
        : [];
    }),
  );
}

/**
 * @param {Board} board
 * @param {Cell} cell
 * @param {string} symbol
 */
export function put(board, { row, column }, symbol) {
  return board.with(row, board[row].slice(0, column) + symbol + board[row].slice(column + 1));
}

/**
 * Makes the jumps of `names` as far as they are legal.
 * @param {Board} start
 * @param {string[]} names
 */
export function replay(start, names) {
  let board = start;
  /** @type {Jump[]} */
  const jumps = [];
  for (const name of names) {
    const jump = jumpsOf(board).find((it) => it.name === name);
    if (!jump) {
      break;
    }
    board = put(put(put(board, jump.from, "_"), jump.over, "_"), jump.to, "O");
    jumps.push(jump);
  }
  return { board, jumps };
}

/**
 * A move is a run of jumps by one peg.
 * @param {string[]} names Of jumps.
 */
export function countMoves(names) {
  const ends = names.map((name) => name.split("-"));
  return ends.filter(([from], index) => from !== ends[index - 1]?.[1]).length;
}

/** @param {string} moves As the address has them. */
export function namesIn(moves) {
  return moves.match(/[^,\s]+/g) ?? [];
}

/**
 * The holes that a goal names: none for `any`.
 * @param {string} goal
 */
export function goalHoles(goal) {
  const board = plainBoard(goal);
  return board ? pegsOf(board).map((cell) => cell.name) : [goal].filter((it) => it !== "any");
}

/**
 * @param {Board} board
 * @param {string} goal
 */
export function isWon(board, goal) {
  const [pegs, wanted] = [pegsOf(board).map((cell) => cell.name), goalHoles(goal)];
  return wanted.length > 0 ? String(pegs) === String(wanted) : pegs.length === 1;
}
