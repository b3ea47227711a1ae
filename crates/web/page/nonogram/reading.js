/** Reads a puzzle from a file, and finds the drawing that it was made from. */

import { Refusal, demand } from "../shell/engine.js";
import { base64Of } from "../shell/files.js";
import { LONGEST_SIDE, fromJson, lettered, toJson } from "./puzzle.js";
import { noSolution } from "./verdict.js";

/** @import { Cells, Puzzle } from "./puzzle.js" */
/**
 * @typedef {object} Reading
 * @property {File} file
 * @property {Puzzle} puzzle
 * @property {string[] | null} [goal] The rows of the answer that it carries.
 * @property {number} count The puzzles in the file.
 */

/** The formats that only a suffix tells apart. */
const BARE_FORMATS = /** @type {const} */ (["nin", "mk", "cwd", "g"]);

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
  const { output, goal, puzzles } = await demand(
    {
      family: "nonogram",
      verb: "convert",
      input_base64: await base64Of(file),
      options: { format, pick, output_format: "json" },
    },
    signal,
  );
  return { file, puzzle: fromJson(output ?? ""), goal, count: puzzles ?? 1 };
}

/**
 * The file's own answer if it meets the clues, and else any solution.
 * @param {Reading} reading
 * @param {AbortSignal} signal
 * @returns {Promise<Cells>}
 */
export async function drawingOf({ puzzle, goal }, signal) {
  if (Math.max(puzzle.rows.length, puzzle.columns.length) > LONGEST_SIDE) {
    throw new Refusal(`a drawing has at most ${LONGEST_SIDE} cells a side; open this one in Play`);
  }
  if (goal) {
    return lettered(goal, puzzle);
  }
  const answer = await demand({ family: "nonogram", verb: "solve", input: toJson(puzzle) }, signal);
  if (!answer.grid) {
    throw new Refusal(`${noSolution(answer)} Open it in Play to see the likeliest typos`);
  }
  return lettered(answer.grid, puzzle);
}
