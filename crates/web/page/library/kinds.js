/** The kinds of work that the library keeps. Each says how it lies in an address, a thumbnail and a file. */

import { CONNECT4_GAME } from "./kinds/connect4.js";
import { NONOGRAM_DESIGN, NONOGRAM_GAME } from "./kinds/nonogram.js";
import { PEG_BOARD, PEG_GAME } from "./kinds/peg.js";
import { TILES_GAME } from "./kinds/tiles.js";

/** @import { Get, Values } from "../shell/address.js" */
/** @import { Item } from "./shelf.js" */
/** @import { Sketch } from "./thumbnail.js" */
/** @typedef {Pick<Item, "type" | "name" | "values">} Draft */
/**
 * @typedef {object} Kind
 * @property {string} type Its name in the storage.
 * @property {string} label Its name on the page.
 * @property {string} view
 * @property {string} [mode] That in which its view opens it.
 * @property {string} [titleKey] The key of the address that shows the item's name.
 * @property {(get: Get) => Values | undefined} read What there is to keep at an address.
 * @property {(get: Get) => boolean} isBlank Whether nothing has been drawn or played yet.
 * @property {Game} [game] Absent for a design.
 * @property {(get: Get) => { title?: string, facts: string }} describe
 * @property {(get: Get, signal: AbortSignal) => Promise<Sketch>} sketch
 * @property {string} suffix
 * @property {(get: Get, signal: AbortSignal) => Promise<string>} write A file that the command reads.
 * @property {(file: File, signal: AbortSignal) => Promise<Draft[]>} open Reads such a file, from anywhere.
 */
/**
 * @typedef {object} Game
 * @property {string[]} puzzleKeys The keys that tell one puzzle from another.
 * @property {(get: Get) => string[]} [movesOf] Absent if the address holds only the result of the moves.
 * @property {(get: Get) => number} steps The moves or marks that have been made.
 * @property {(get: Get) => boolean} isOver
 * @property {boolean} [hasOpponent] Whether the moves that the page makes are part of the game.
 */

/** @type {Kind[]} */
export const KINDS = [
  NONOGRAM_DESIGN,
  NONOGRAM_GAME,
  PEG_BOARD,
  PEG_GAME,
  TILES_GAME,
  CONNECT4_GAME,
];

/** @param {string} type */
export function kindOf(type) {
  return KINDS.find((kind) => kind.type === type);
}

/**
 * @param {Values} values
 * @returns {Get}
 */
export function reader(values) {
  return (key) => values[key] ?? "";
}

/**
 * @param {Values} one
 * @param {Values} other
 */
export function areEqual(one, other) {
  return Object.keys({ ...one, ...other }).every((key) => reader(one)(key) === reader(other)(key));
}

/**
 * The values of the address that opens an item.
 * @param {Kind} kind
 * @param {Draft} item
 * @returns {Values}
 */
export function addressOf({ mode = "", titleKey }, { name, values }) {
  return { mode, ...(titleKey && { [titleKey]: name }), ...values };
}

/**
 * An item's name, or else one that says what it is.
 * @param {Kind} kind
 * @param {Draft} item
 */
export function nameOf(kind, { name, values }) {
  return name.trim() || kind.describe(reader(values)).title || "Untitled";
}
