/** Nonograms in the library. Their files are `.non`, and a design's has its drawing as the `goal`. */

import {
  BLACK,
  EMPTY,
  OPEN,
  drawingAt,
  fromAddress,
  fromDesign,
  marksOn,
  solves,
  toAddress,
  toDesign,
  toJson,
  writeCells,
} from "../../nonogram/puzzle.js";
import { drawingOf, readPuzzle } from "../../nonogram/reading.js";
import { valuesOf } from "../../shell/address.js";
import { Refusal, demand } from "../../shell/engine.js";
import { stemOf } from "../../shell/files.js";
import { counted } from "../../shell/words.js";

/** @import { Cells, Inks, Puzzle } from "../../nonogram/puzzle.js" */
/** @import { Reading } from "../../nonogram/reading.js" */
/** @import { Get } from "../../shell/address.js" */
/** @import { Draft, Kind } from "../kinds.js" */

const MOST_PUZZLES = 100;
const KEPT_KEYS = ["drawing", "pens", "credits", "picture"];

/** @type {Kind} */
export const NONOGRAM_DESIGN = {
  type: "nonogram design",
  label: "Nonogram design",
  view: "nonogram",
  mode: "design",
  titleKey: "name",
  read: (get) => (get("mode") === "design" ? valuesOf(KEPT_KEYS, get) : undefined),
  isBlank: (get) => /^[0/]*$/.test(get("drawing")),
  describe: (get) => ({ facts: sizeOf(fromDesign(get)) }),
  async sketch(get) {
    const { cells, inks } = drawingAt(get);
    return sketchOf(cells, inks);
  },
  suffix: "non",
  async write(get, signal) {
    const goal = writeCells(drawingAt(get).cells).replaceAll("/", "");
    return `${await asNon(fromDesign(get), signal)}\ngoal "${goal}"\n`;
  },
  open: (file, signal) => openEach(file, signal, (reading) => designOf(reading, signal)),
};

/** @type {Kind} */
export const NONOGRAM_GAME = {
  type: "nonogram game",
  label: "Nonogram game",
  view: "nonogram",
  read: (get) =>
    get("mode") === "design" ? undefined : { ...toAddress(fromAddress(get)), marks: get("marks") },
  isBlank: (get) => marksMade(get) === 0,
  game: {
    puzzleKeys: ["rows", "columns"],
    steps: marksMade,
    isOver: (get) => solves(marksOn(fromAddress(get), get("marks")), fromAddress(get)),
  },
  describe: (get) => ({
    title: get("title"),
    facts: `${sizeOf(fromAddress(get))}, ${counted(marksMade(get), "cell")} marked`,
  }),
  async sketch(get) {
    const puzzle = fromAddress(get);
    return sketchOf(marksOn(puzzle, get("marks")), puzzle.inks);
  },
  suffix: "non",
  write: (get, signal) => asNon(fromAddress(get), signal),
  open: (file, signal) => openEach(file, signal, gameOf),
};

/** @param {Get} get */
function marksMade(get) {
  return get("marks").replace(/[-/]/g, "").length;
}

/** @param {Puzzle} puzzle */
function sizeOf({ rows, columns }) {
  return `${columns.length} × ${rows.length}`;
}

/**
 * @param {Cells} cells
 * @param {Inks} inks
 */
function sketchOf(cells, inks) {
  /** @type {Inks} */
  const colours = { ...inks, [BLACK]: "#2b3038", [EMPTY]: "#fffefb", [OPEN]: "#ddd6c8" };
  return {
    ground: "#efe9dd",
    rows: cells.map((row) => row.map((it) => ({ colour: colours[it] }))),
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
async function asNon(puzzle, signal) {
  const { output } = await demand(
    {
      family: "nonogram",
      verb: "convert",
      input: toJson(puzzle),
      options: { output_format: "non" },
    },
    signal,
  );
  return output ?? "";
}

/**
 * @param {File} file
 * @param {AbortSignal} signal
 * @param {(reading: Reading) => Draft | Promise<Draft>} draftOf
 */
async function openEach(file, signal, draftOf) {
  const first = await readPuzzle(file, 1, signal);
  if (first.count > MOST_PUZZLES) {
    throw new Refusal(
      `it has ${counted(first.count, "puzzle")}, and at most ${MOST_PUZZLES} are imported from a file. Open it in Nonograms to pick one`,
    );
  }
  const drafts = [];
  for (let pick = 1; pick <= first.count; pick++) {
    const draft = await draftOf(pick === 1 ? first : await readPuzzle(file, pick, signal));
    const name = draft.name || (first.count > 1 ? `${stemOf(file)} ${pick}` : "");
    drafts.push({ ...draft, name });
  }
  return drafts;
}

/**
 * @param {Reading} reading
 * @returns {Draft}
 */
function gameOf({ puzzle }) {
  return { type: NONOGRAM_GAME.type, name: puzzle.credits.title ?? "", values: toAddress(puzzle) };
}

/**
 * A puzzle that can be no drawing, being too large or without a solution, is kept as one to play.
 * @param {Reading} reading
 * @param {AbortSignal} signal
 * @returns {Promise<Draft>}
 */
async function designOf(reading, signal) {
  try {
    const { name, ...values } = toDesign(await drawingOf(reading, signal), reading.puzzle);
    return { type: NONOGRAM_DESIGN.type, name, values };
  } catch (error) {
    if (error instanceof Refusal) {
      return gameOf(reading);
    }
    throw error;
  }
}
