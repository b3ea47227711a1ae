/** The moves of sliding tiles, as far as taking input needs them. A move is the blank's direction. */

/** @typedef {{ rows: number, columns: number, tiles: number[] }} Board */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/**
 * @param {number[][]} rows
 * @returns {Board}
 */
export function boardOf(rows) {
  return { rows: rows.length, columns: rows[0].length, tiles: rows.flat() };
}

/** @param {Board} board */
export function textOf({ rows, columns, tiles }) {
  const lines = Array.from({ length: rows }, (_, row) =>
    tiles.slice(row * columns, (row + 1) * columns).join(","),
  );
  return lines.join("/") + (rows === 1 ? "/" : "");
}

/**
 * @param {Board} one
 * @param {Board} other
 */
export function areSame(one, other) {
  return one.tiles.every((tile, cell) => tile === other.tiles[cell]);
}

/**
 * Makes `moves` as far as they are legal.
 * @param {Board} start
 * @param {string} moves
 */
export function replay(start, moves) {
  const { rows, columns } = start;
  const tiles = [...start.tiles];
  let [blank, made] = [tiles.indexOf(0), 0];
  for (; made < moves.length; made++) {
    const step = STEPS[moves[made]];
    if (!step) {
      break;
    }
    const row = Math.floor(blank / columns) + step[0];
    const column = (blank % columns) + step[1];
    if (row < 0 || row >= rows || column < 0 || column >= columns) {
      break;
    }
    const next = row * columns + column;
    tiles[blank] = tiles[next];
    tiles[next] = 0;
    blank = next;
  }
  return { board: { rows, columns, tiles }, made };
}

/**
 * The moves that push the tile in `cell`, and those before it, towards the blank; none if it is not in
 * the blank's row or column.
 * @param {Board} board
 * @param {number} cell
 */
export function push({ columns, tiles }, cell) {
  const blank = tiles.indexOf(0);
  const [down, right] = [
    Math.floor(cell / columns) - Math.floor(blank / columns),
    (cell % columns) - (blank % columns),
  ];
  const letter = down ? "UD"[Number(down > 0)] : "LR"[Number(right > 0)];
  return down && right ? "" : letter.repeat(Math.abs(down + right));
}

/**
 * The move that slides a tile by these rows and columns.
 * @param {[number, number]} step
 */
export function moveOfTile([down, right]) {
  return (
    Object.keys(STEPS).find((letter) => String(STEPS[letter]) === String([-down, -right])) ?? ""
  );
}

/**
 * The tile that `move` slides, and which way.
 * @param {Board} board
 * @param {string} [move]
 */
export function slideOf({ columns, tiles }, move = "") {
  const step = STEPS[move];
  const way = ["down", "up", "right", "left"]["UDLR".indexOf(move)];
  return step && { tile: tiles[tiles.indexOf(0) + step[0] * columns + step[1]], way };
}

/**
 * Solutions name the tiles that slide. These are the same moves.
 * @param {Board} start
 * @param {number[]} slid
 */
export function movesOf({ columns, tiles }, slid) {
  const cellOf = new Uint32Array(tiles.length);
  tiles.forEach((tile, cell) => (cellOf[tile] = cell));
  const letter = (/** @type {number} */ tile) => {
    const step = cellOf[tile] - cellOf[0];
    [cellOf[0], cellOf[tile]] = [cellOf[tile], cellOf[0]];
    return (Math.abs(step) === columns ? "UD" : "LR")[Number(step > 0)];
  };
  return slid.map(letter).join("");
}
