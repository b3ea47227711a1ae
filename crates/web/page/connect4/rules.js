/** The moves of Connect-4, as far as taking input and drawing need them. Player 0 moves first. */

/** @typedef {{ columns: number, rows: number }} Size */
/** @typedef {{ column: number, row: number, player: number }} Stone Both count from 0, and rows from the bottom. */
/**
 * @typedef {object} Game
 * @property {Size} size
 * @property {Stone[]} stones In the order of play.
 * @property {number[]} heights
 * @property {Stone[]} four The stones that won, if any did.
 * @property {boolean} isOver
 */

export const PLAYERS = ["Red", "Yellow"];

/**
 * Plays `moves`, a digit each, as far as they are legal.
 * @param {Size} size
 * @param {string} moves
 * @returns {Game}
 */
export function replay(size, moves) {
  /** @type {Game} */
  const game = { size, stones: [], heights: Array(size.columns).fill(0), four: [], isOver: false };
  for (const column of [...moves].map((digit) => Number(digit) - 1)) {
    if (game.isOver || !(game.heights[column] < size.rows)) {
      break;
    }
    const stone = { column, row: game.heights[column]++, player: game.stones.length % 2 };
    game.stones.push(stone);
    game.four = lineThrough(stone, game.stones);
    game.isOver = game.four.length > 0 || game.stones.length === size.columns * size.rows;
  }
  return game;
}

/**
 * @param {Stone} stone
 * @param {Stone[]} stones
 */
function lineThrough(stone, stones) {
  /** @type {(from: Stone, right: number, up: number) => Stone[]} */
  const beyond = ({ column, row, player }, right, up) => {
    const next = stones.find(
      (it) => it.column === column + right && it.row === row + up && it.player === player,
    );
    return next ? [next, ...beyond(next, right, up)] : [];
  };
  const line = (/** @type {number[]} */ [right, up]) => [
    ...beyond(stone, -right, -up).reverse(),
    stone,
    ...beyond(stone, right, up),
  ];
  return (
    [
      [1, 0],
      [0, 1],
      [1, 1],
      [1, -1],
    ]
      .map(line)
      .find((it) => it.length >= 4) ?? []
  );
}

/**
 * The stones that the winner still has to play, by a score for the side to move.
 * @param {Game} game
 * @param {number} score Not 0.
 */
export function stonesToWin({ size, stones }, score) {
  const mostToCome = size.columns * size.rows + 2 - 2 * Math.abs(score) - stones.length;
  return (score > 0 ? Math.ceil : Math.floor)(mostToCome / 2);
}
