/** Reads a puzzle from a file, and finds the drawing that it was made from. */

import { Refusal, demand } from "../shell/engine.js";
import { base64Of, textIn } from "../shell/files.js";
import { EMPTY, LONGEST_SIDE, fromJson, lettered, solves, toJson } from "./puzzle.js";
import { noSolution } from "./verdict.js";

/** @import { Cells, Puzzle } from "./puzzle.js" */
/**
 * @typedef {object} Reading
 * @property {File} file
 * @property {Puzzle} puzzle
 * @property {number} count The puzzles in the file.
 */

/** The formats that only a suffix tells apart. */
const BARE_FORMATS = /** @type {const} */ (["nin", "mk", "cwd", "g"]);
/** The answer that a `.non` file or webpbn's XML may carry. */
const GOALS = /^\s*goal\b[\s:"]*([^\s"]+)|<image>([^<]*)</gim;

/** @param {File} file */
export function isPicture(file) {
  return file.type.startsWith("image/") || /\.p[bgp]m$/i.test(file.name);
}

/**
 * @param {File} file
 * @param {number} pick Which of its puzzles, from 1.
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function readPuzzle(file, pick, signal) {
  const format = BARE_FORMATS.find((suffix) => file.name.toLowerCase().endsWith(`.${suffix}`));
  const { output, puzzles } = await demand(
    {
      family: "nonogram",
      verb: "convert",
      input_base64: await base64Of(file),
      options: { format, pick, output_format: "json" },
    },
    signal,
  );
  return { file, puzzle: fromJson(output ?? ""), count: puzzles ?? 1 };
}

/**
 * The file's own answer if it meets the clues, and else any solution.
 * @param {Reading} reading
 * @param {AbortSignal} signal
 * @returns {Promise<Cells>}
 */
export async function drawingOf({ file, puzzle }, signal) {
  if (Math.max(puzzle.rows.length, puzzle.columns.length) > LONGEST_SIDE) {
    throw new Refusal(`a drawing has at most ${LONGEST_SIDE} cells a side; open this one in Play`);
  }
  const goal = goalIn(await textIn(file), puzzle);
  if (goal) {
    return goal;
  }
  const answer = await demand({ family: "nonogram", verb: "solve", input: toJson(puzzle) }, signal);
  if (!answer.grid) {
    throw new Refusal(`${noSolution(answer)} Open it in Play to see the likeliest typos`);
  }
  return lettered(answer.grid, puzzle);
}

/**
 * @param {string} text
 * @param {Puzzle} puzzle
 */
function goalIn(text, puzzle) {
  const [height, width] = [puzzle.rows.length, puzzle.columns.length];
  for (const [, line, image] of text.matchAll(GOALS)) {
    const symbols = [...(line ?? image).replace(/[\s|]/g, "")];
    // Files differ in their symbol for the background. The usual ones come first, since the negative
    // of a picture may meet its clues too.
    const backgrounds = symbols.length === height * width ? new Set(["0", EMPTY, ...symbols]) : [];
    for (const background of backgrounds) {
      const marks = symbols.map((symbol) => (symbol === background ? EMPTY : "#"));
      const grid = puzzle.rows.map((_, row) =>
        marks.slice(row * width, (row + 1) * width).join(""),
      );
      const cells = lettered(grid, puzzle);
      if (solves(cells, puzzle)) {
        return cells;
      }
    }
  }
  return undefined;
}
