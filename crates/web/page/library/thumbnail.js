/** Paints a small picture of any board. */

/**
 * @typedef {object} Sketch
 * @property {string} ground
 * @property {{ colour?: string, label?: string }[][]} rows A cell without a colour shows the ground.
 * @property {boolean} [isRound]
 * @property {boolean} [isSpaced] Whether square cells have gaps between them.
 * @property {boolean} [isTriangle]
 */

/** In the canvas's own pixels, of which there are two to one of the page. */
export const SIDE = 192;
const [MARGIN, LETTER] = [8, 24];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Sketch} sketch
 */
export function paint(canvas, { ground, rows, isRound, isSpaced, isTriangle }) {
  const pen = canvas.getContext("2d");
  if (!pen) {
    return;
  }
  const pitch = (SIDE - 2 * MARGIN) / Math.max(rows.length, rows.at(-1)?.length ?? 1);
  const drop = isTriangle ? (pitch * Math.sqrt(3)) / 2 : pitch;
  const gap = isSpaced ? pitch / 24 : 0;
  Object.assign(pen, {
    font: `600 ${LETTER}px sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  pen.fillStyle = ground;
  pen.fillRect(0, 0, SIDE, SIDE);
  rows.forEach((cells, row) =>
    cells.forEach(({ colour = ground, label }, column) => {
      const x = SIDE / 2 + pitch * (column - (cells.length - 1) / 2);
      const y = SIDE / 2 + drop * (row - (rows.length - 1) / 2);
      pen.fillStyle = colour;
      if (isRound) {
        pen.beginPath();
        pen.arc(x, y, 0.4 * pitch, 0, 2 * Math.PI);
        pen.fill();
      } else {
        // Whole pixels leave no seams between the cells.
        const [left, right, top, bottom] = [x, y].flatMap((middle) =>
          [-1, 1].map((way) => Math.round(middle + way * (pitch / 2 - gap))),
        );
        pen.fillRect(left, top, right - left, bottom - top);
      }
      if (label && pitch > 1.4 * LETTER) {
        pen.fillStyle = "#22262b";
        pen.fillText(label, x, y + 1);
      }
    }),
  );
}
