/** Numbers and reasons in words. */

/** @import { Answer } from "../../types/protocol.js" */

const NUMBERS = new Intl.NumberFormat("en");
/** A flag of the command, outside the backquotes that hold the visitor's own text. */
const FLAG = /(?<![\w-])--([a-z][a-z-]+)(?=[^`]*(?:`[^`]*`[^`]*)*$)/g;
/** The flags whose names are also those of the page's controls. */
const CONTROLS = ["threshold"];

/** @param {number} number */
export function grouped(number) {
  return NUMBERS.format(number);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Such as "A, B and C".
 * @param {(string | number)[]} items
 * @param {"conjunction" | "disjunction"} [type]
 */
export function listed(items, type = "conjunction") {
  return new Intl.ListFormat("en-GB", { type }).format(items.map(String));
}

/**
 * A phrase of the engine's, with a capital, quotation marks and a full stop, and without the advice
 * that only the command can follow.
 * @param {string} message
 */
export function sentence(message) {
  const phrase = withoutFlags(message);
  const rest = phrase.slice(1).replace(/`([^`]*)`/g, "“$1”");
  return `${phrase.charAt(0).toUpperCase()}${rest}${/[.?!]$/.test(phrase) ? "" : "."}`;
}

/**
 * The engine writes a cause, and then advice after a semicolon, a comma or "or", or in brackets. Each
 * piece of advice that names a flag is left out. A flag in the cause itself is put into words.
 * @param {string} message
 */
function withoutFlags(message) {
  // A private-use character stands before each flag, so that the visitor's text is not taken for one.
  const MARK = "\uf8fe";
  const isFree = (/** @type {string} */ text) => !text.includes(MARK);
  const clauses = message
    .replace(FLAG, (_, name) => (CONTROLS.includes(name) ? name : MARK + name))
    .replace(/ \([^()]*\)/g, (aside) => (isFree(aside) ? aside : ""))
    .split(/(?=; )/)
    .map((clause) => clause.split(/(?=[,:] |(?<!,) or )/));
  return clauses
    .filter(([opening], index) => index === 0 || isFree(opening))
    .flatMap((pieces) => pieces.filter((piece, index) => index === 0 || isCause(piece)))
    .join("")
    .replace(/\uf8fe([a-z-]+)/g, (_, name) => `the ${name.replaceAll("-", " ")} setting`);

  /** @param {string} piece */
  function isCause(piece) {
    return isFree(piece) || (piece.startsWith(": ") && !piece.startsWith(": give"));
  }
}

/**
 * Why an answer is `stopped`.
 * @param {Answer} answer
 */
export function stopped({ reason }) {
  return reason?.endsWith("limit")
    ? `The search reached its ${reason} first, which proves nothing.`
    : "The search gave up, which proves nothing.";
}
