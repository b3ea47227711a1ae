/** Peg boards and games in the library. Their file is the position, as rows of `O`, `_` and `X`. */

import { PRESETS } from "../../peg/presets.js";
import { isTriangle, isWon, jumpsOf, namesIn, plainBoard, replay } from "../../peg/rules.js";
import { START_KEYS, knownStart, readBoard, readStart } from "../../peg/start.js";
import { valuesOf } from "../../shell/address.js";
import { base64Of } from "../../shell/files.js";
import { counted } from "../../shell/words.js";

/** @import { Get } from "../../shell/address.js" */
/** @import { Kind } from "../kinds.js" */

/** @type {Record<string, string | undefined>} */
const COLOURS = { O: "#135f9c", _: "#a87c48" };

/** @param {Get} get */
const movesOf = (get) => namesIn(get("moves"));

/**
 * @param {Get} get
 * @param {AbortSignal} signal
 */
async function positionAt(get, signal) {
  const start = knownStart(get) ?? (await readStart(get, signal));
  return replay(start.board, movesOf(get)).board;
}

/** @type {Kind} */
export const PEG_BOARD = {
  type: "peg board",
  label: "Peg board",
  view: "peg",
  mode: "edit",
  read: (get) => (plainBoard(get("board")) ? valuesOf(START_KEYS, get) : undefined),
  isBlank: () => false,
  describe: (get) => ({ facts: counted(get("board").replace(/[X/]/g, "").length, "hole") }),
  async sketch(get, signal) {
    const board = await positionAt(get, signal);
    const rows = board.map((row) => [...row].map((symbol) => ({ colour: COLOURS[symbol] })));
    return { ground: "#e2bd86", rows, isRound: true, isTriangle: isTriangle(board) };
  },
  suffix: "txt",
  write: async (get, signal) => `${(await positionAt(get, signal)).join("\n")}\n`,
  async open(file, signal) {
    const { board } = await readBoard({ input_base64: await base64Of(file) }, signal);
    return [{ type: PEG_BOARD.type, name: "", values: { board: board.join("/") } }];
  },
};

/** @type {Kind} */
export const PEG_GAME = {
  ...PEG_BOARD,
  type: "peg game",
  label: "Peg game",
  mode: "",
  read: (get) => ({ ...valuesOf([...START_KEYS, "moves"], get), board: get("board") || "english" }),
  isBlank: (get) => !get("moves"),
  game: {
    puzzleKeys: ["board", "vacancy"],
    movesOf,
    steps: (get) => movesOf(get).length,
    isOver(get) {
      const start = knownStart(get);
      const board = start && replay(start.board, movesOf(get)).board;
      return Boolean(board && (isWon(board, start.goal) || jumpsOf(board).length === 0));
    },
  },
  describe: (get) => ({
    title: PRESETS.find(([name]) => name === get("board"))?.[1] ?? "Your own board",
    facts: counted(movesOf(get).length, "jump"),
  }),
};
