/** What the engine makes of an address's board, vacancy and goal. It is asked once for each. */

import { demand } from "../shell/engine.js";
import { plainBoard } from "./rules.js";

/** @import { Get } from "../shell/address.js" */
/** @import { Board } from "./rules.js" */
/** @typedef {{ board: Board, goal: string }} Start */

export const START_KEYS = ["board", "vacancy", "goal"];

/** @type {Map<string, Start>} */
const known = new Map();

/** @param {Get} get */
function keyOf(get) {
  return JSON.stringify([get("board") || "english", get("vacancy"), get("goal")]);
}

/**
 * @param {Get} get
 * @param {AbortSignal} signal
 */
export async function readStart(get, signal) {
  const key = keyOf(get);
  const [input, vacancy, goal] = JSON.parse(key);
  const options = { vacancy: vacancy || undefined, goal: goal || undefined };
  const start = known.get(key) ?? (await readBoard({ input }, signal, options));
  known.set(key, start);
  return start;
}

/**
 * The start, if that needs no engine: it was read before, or its rows are in the address.
 * @param {Get} get
 * @returns {Start | undefined}
 */
export function knownStart(get) {
  const board = get("vacancy") ? null : plainBoard(get("board"));
  return known.get(keyOf(get)) ?? (board ? { board, goal: get("goal") || "any" } : undefined);
}

/**
 * @param {{ input: string } | { input_base64: string }} source
 * @param {AbortSignal} signal
 * @param {{ vacancy?: string, goal?: string }} [options]
 * @returns {Promise<Start>}
 */
export async function readBoard(source, signal, options) {
  const { board, goal } = await demand(
    { family: "peg", verb: "replay", ...source, options: { ...options, moves: "" } },
    signal,
  );
  return { board: board.split("/"), goal };
}
