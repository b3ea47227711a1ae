/** A nonogram as the engine's JSON has it, as the address has it, and the clues of a picture. */

/** @import { Get, Values } from "../shell/address.js" */
/** @typedef {{ length: number, ink: string }} Run */
/**
 * @typedef {object} Puzzle
 * @property {Run[][]} rows
 * @property {Run[][]} columns
 * @property {Inks} inks
 * @property {Record<string, string>} credits
 */
/** @typedef {Record<string, string>} Inks The colour of each letter. */
/** @typedef {string[][]} Cells Rows of `BLACK`, `EMPTY`, `OPEN` and the letters of inks. */

export const [BLACK, EMPTY, OPEN] = ["#", ".", "?"];
const CREDITS = ["title", "author", "copyright", "licence", "catalogue", "background"];
/** The keys of the address in Play, and in Design. */
export const PLAY_KEYS = [...CREDITS, "inks", "rows", "columns", "marks"];
export const DESIGN_KEYS = ["name", "drawing", "pens", "credits", "picture"];
export const MOST_CELLS = 40_000;
/** Of a drawing. */
export const [USUAL_SIDE, LONGEST_SIDE] = [15, 100];

const USUAL_INKS = { r: "#d55e00", b: "#0072b2", g: "#009e73", y: "#f0e442" };
/** @type {Record<string, string | undefined>} */
const FIRST_PUZZLE = {
  title: "Cat",
  rows: "1.1,2.2,7,1.3.1,7.2,2.2.1,3.1,6.2,8.1,9.1,10.1,2.7.1,2.9,3.8,15",
  columns: "1,5.2,2.2.8,13,3.5.1,13,2.2.8,5.8,7,7,6,5,3,1.6.1,4.1",
};

/**
 * @param {string | number} count Such as 3 or "3r".
 * @returns {Run}
 */
function runOf(count) {
  const [, digits = "0", ink = ""] = /^(\d+)(.?)$/u.exec(String(count)) ?? [];
  return { length: Number(digits), ink: ink || BLACK };
}

/** @param {Run} run */
export function countOf({ length, ink }) {
  return ink === BLACK ? length : `${length}${ink}`;
}

/**
 * @param {string} json As `convert` writes it.
 * @returns {Puzzle}
 */
export function fromJson(json) {
  const { rows, columns, colours = {}, ...credits } = JSON.parse(json);
  const clues = (/** @type {(string | number)[][]} */ lines) =>
    lines.map((line) => line.map(runOf));
  return { rows: clues(rows), columns: clues(columns), inks: colours, credits };
}

/** @param {Puzzle} puzzle */
export function toJson({ rows, columns, inks, credits }) {
  const [across, down] = [rows, columns].map((lines) => lines.map((line) => line.map(countOf)));
  const colours = Object.keys(inks).length > 0 ? inks : undefined;
  return JSON.stringify({ ...credits, colours, rows: across, columns: down });
}

/** @param {string} text Counts with dots or spaces between them. */
export function readClue(text) {
  return text
    .split(/[. ]/)
    .map(runOf)
    .filter((run) => run.length > 0);
}

/**
 * The puzzle that is played at an address.
 * @param {Get} given
 * @returns {Puzzle}
 */
export function fromAddress(given) {
  /** @type {Get} */
  const get = given("rows") || given("columns") ? given : (key) => FIRST_PUZZLE[key] ?? "";
  const [rows, columns] = ["rows", "columns"].map((key) => get(key).split(",").map(readClue));
  const credits = Object.fromEntries(CREDITS.filter(get).map((key) => [key, get(key)]));
  return { rows, columns, inks: readInks(get("inks")), credits };
}

/**
 * A player's marks; none if the puzzle is too large to play.
 * @param {Puzzle} puzzle
 * @param {string} marks
 */
export function marksOn(puzzle, marks) {
  const [height, width] = [puzzle.rows.length, puzzle.columns.length];
  return height * width <= MOST_CELLS
    ? fitted(readCells(marks), [height, width], [OPEN, EMPTY, ...inksOf(puzzle)])
    : [];
}

/**
 * The drawing at an address, and the inks that its designer can choose from.
 * @param {Get} get
 * @returns {{ cells: Cells, inks: Inks }}
 */
export function drawingAt(get) {
  const inks = get("pens") ? readInks(get("pens")) : USUAL_INKS;
  const cells = readCells(get("drawing"));
  const [height, width] = [cells.length, cells[0].length].map((side) =>
    cells[0].length ? Math.min(side, LONGEST_SIDE) : USUAL_SIDE,
  );
  return { cells: fitted(cells, [height, width], [EMPTY, BLACK, ...Object.keys(inks)]), inks };
}

/**
 * The puzzle whose answer is the drawing at an address.
 * @param {Get} get
 * @returns {Puzzle}
 */
export function fromDesign(get) {
  const [{ cells, inks }, title] = [drawingAt(get), get("name").trim()];
  const used = new Set(cells.flat());
  const others = [...new URLSearchParams(get("credits"))].filter(([key]) => CREDITS.includes(key));
  return {
    rows: cells.map(runsOf),
    columns: columnsOf(cells).map(runsOf),
    inks: Object.fromEntries(Object.entries(inks).filter(([letter]) => used.has(letter))),
    credits: { ...Object.fromEntries(others), ...(title && { title }) },
  };
}

/**
 * The address of a design that has these cells, and the inks and credits of this puzzle.
 * @param {Cells} cells
 * @param {Puzzle} puzzle
 * @returns {Values}
 */
export function toDesign(cells, { inks, credits: { title = "", ...others } }) {
  const credits = String(new URLSearchParams(others));
  return { name: title, drawing: writeCells(cells), pens: writeInks(inks), credits, picture: "" };
}

/** @param {Puzzle} puzzle */
export function toAddress({ rows, columns, inks, credits }) {
  const [across, down] = [rows, columns].map((lines) =>
    lines.map((line) => line.map(countOf).join(".") || "0").join(","),
  );
  const named = Object.fromEntries(CREDITS.map((key) => [key, credits[key] ?? ""]));
  return { ...named, inks: writeInks(inks), rows: across, columns: down };
}

/**
 * @param {string} text Such as `r:cc0000,b:0000cc`.
 * @returns {Inks}
 */
export function readInks(text) {
  return Object.fromEntries(
    [...text.matchAll(/(\p{L}):([\da-f]{6})/giu)].map(([, letter, code]) => [letter, `#${code}`]),
  );
}

/** @param {Inks} inks */
export function writeInks(inks) {
  return Object.entries(inks)
    .map(([letter, colour]) => `${letter}:${colour.slice(1)}`)
    .join(",");
}

/** What stands in an address for the symbols that have a meaning there. */
const IN_ADDRESS = new Map([
  [BLACK, "1"],
  [EMPTY, "0"],
  [OPEN, "-"],
]);
const FROM_ADDRESS = new Map([...IN_ADDRESS].map(([symbol, written]) => [written, symbol]));

/** @param {string} text */
export function readCells(text) {
  return text.split("/").map((row) => [...row].map((it) => FROM_ADDRESS.get(it) ?? it));
}

/** @param {Cells} cells */
export function writeCells(cells) {
  return cells.map((row) => row.map((it) => IN_ADDRESS.get(it) ?? it).join("")).join("/");
}

/**
 * Cells of this size, which keep those of `cells` that `symbols` lists. The others are `symbols[0]`.
 * @param {Cells} cells
 * @param {[height: number, width: number]} size
 * @param {string[]} symbols
 */
export function fitted(cells, [height, width], symbols) {
  const cell = (/** @type {string | undefined} */ it) =>
    it && symbols.includes(it) ? it : symbols[0];
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => cell(cells[row]?.[column])),
  );
}

/**
 * @param {string[]} line
 * @returns {Run[]}
 */
export function runsOf(line) {
  const stretches = [...line.join("").matchAll(/([^.?])\1*/gu)];
  return stretches.map(([cells, ink]) => ({ length: [...cells].length, ink }));
}

/** @param {Cells} cells */
export function columnsOf(cells) {
  return cells[0].map((_, column) => cells.map((row) => row[column]));
}

/**
 * @param {string[]} line
 * @param {Run[]} clue
 */
export function meets(line, clue) {
  return String(runsOf(line).map(countOf)) === String(clue.map(countOf));
}

/**
 * @param {Cells} cells
 * @param {Puzzle} puzzle
 */
export function solves(cells, { rows, columns }) {
  return (
    cells.length === rows.length &&
    cells.every((line, row) => meets(line, rows[row])) &&
    columnsOf(cells).every((line, column) => meets(line, columns[column]))
  );
}

/**
 * The inks that a puzzle's clues use.
 * @param {Puzzle} puzzle
 */
export function inksOf({ rows }) {
  const used = new Set(rows.flat().map((run) => run.ink));
  return used.size > 0 ? [...used].sort() : [BLACK];
}

/**
 * The cells of a solution, in the letters of its puzzle's JSON, which may differ from the grid's own.
 * @param {string[]} grid
 * @param {Puzzle} puzzle
 */
export function lettered(grid, { rows }) {
  return grid.map((text, row) => {
    const inks = rows[row].flatMap(({ length, ink }) => Array(length).fill(ink));
    return [...text].map((symbol) => (symbol === EMPTY ? EMPTY : String(inks.shift())));
  });
}
