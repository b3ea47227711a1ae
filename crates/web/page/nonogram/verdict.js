/** What `nonogram check` found, in words. */

import { grouped, sentence } from "../shell/words.js";

/** @import { Answer, nonogram } from "../../types/protocol.js" */
/** @import { OrUnfinished } from "../shell/engine.js" */

/** @param {OrUnfinished<nonogram.Check>} check */
export function verdictInWords(check) {
  const { grade, ambiguous_cells: ambiguous, undecided_cells: undecided } = check;
  switch (check.verdict) {
    case "unique": {
      const way = check.line_solvable
        ? "which needs no guessing"
        : "but line logic alone does not reach it";
      return `One solution, ${way}.${grade ? ` Graded ${grade}.` : ""}`;
    }
    case "multiple": {
      const cells =
        ambiguous &&
        `: ${undecided?.length ? "at least " : ""}${grouped(ambiguous.length)} cells are ambiguous`;
      return `Several solutions${cells ?? ""}.`;
    }
    case "none":
      return noSolution(check);
    default:
      return "Whether it has just one solution was not found out in time.";
  }
}

/**
 * The proof alone. The engine goes on to name one suspect, where the page lists them all.
 * @param {Answer} answer
 */
export function noSolution({ explanation }) {
  return sentence(
    `it has no solution: ${explanation?.replace(/; (check )?(row|column) \d.*/, "")}`,
  );
}
