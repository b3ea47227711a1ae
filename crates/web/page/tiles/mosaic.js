/** A large board as a picture: each tile has the colour of its home, so a solved board is smooth. */

/** @import { Board } from "./rules.js" */

const PIXELS = 1400;
const LEAST_LEGIBLE = 34;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Board} board
 * @param {Board} goal
 */
export function paintMosaic(canvas, { rows, columns, tiles }, goal) {
  const side = Math.floor(PIXELS / Math.max(rows, columns));
  [canvas.width, canvas.height] = [columns * side, rows * side];
  const pen = canvas.getContext("2d");
  if (!pen) {
    return;
  }
  const homeOf = new Uint32Array(tiles.length);
  goal.tiles.forEach((tile, cell) => (homeOf[tile] = cell));
  Object.assign(pen, {
    font: `${side * 0.4}px sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  const gap = side > 12 ? 2 : 0;
  tiles.forEach((tile, cell) => {
    if (tile === 0) {
      return;
    }
    // Blue to yellow across and light to dark down: both can be seen without red and green.
    const [down, across] = [
      Math.floor(homeOf[tile] / columns) / rows,
      (homeOf[tile] % columns) / columns,
    ];
    const [x, y, shade] = [
      (cell % columns) * side,
      Math.floor(cell / columns) * side,
      1 - 0.38 * down,
    ];
    pen.fillStyle = `rgb(${(150 + 105 * across) * shade} ${(205 + 20 * across) * shade} ${(255 - 125 * across) * shade})`;
    pen.fillRect(x, y, side - gap, side - gap);
    if (side >= LEAST_LEGIBLE) {
      pen.fillStyle = "#10202c";
      pen.fillText(String(tile), x + side / 2, y + side / 2, side - 6);
    }
  });
}
