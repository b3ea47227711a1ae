/**
 * Items as ordinary puzzle files. The first line is a comment that holds the item's name and values, so
 * that a game comes back with its moves. Other programs pass over it.
 */

import { Refusal } from "../shell/engine.js";
import { stemFor, stemOf, textIn } from "../shell/files.js";
import { addressOf, kindOf, nameOf, reader } from "./kinds.js";
import { NONOGRAM_DESIGN } from "./kinds/nonogram.js";
import { PEG_BOARD } from "./kinds/peg.js";

/** @import { Draft, Kind } from "./kinds.js" */

const VERSION = "1";
const COMMENT = /^\s*# unriddle library (\d+) (\S+)/;

/**
 * @param {Kind} kind
 * @param {Draft} item
 * @param {AbortSignal} signal
 */
export async function fileOf(kind, item, signal) {
  const { type, name, values } = item;
  const pairs = Object.entries({ type, name, ...values }).filter(([, value]) => value);
  const puzzle = await kind.write(reader(addressOf(kind, item)), signal);
  return {
    name: `${stemFor(nameOf(kind, item)) || kind.view}.${kind.suffix}`,
    text: `# unriddle library ${VERSION} ${new URLSearchParams(pairs)}\n${puzzle}`,
  };
}

/**
 * @param {File} file
 * @param {Kind | undefined} chosen What the visitor says that it holds. A file's own comment overrules it.
 * @param {AbortSignal} signal
 * @returns {Promise<Draft[]>} Each has a name.
 */
export async function draftsIn(file, chosen, signal) {
  const text = await textIn(file);
  const [comment = "", version, query] = COMMENT.exec(text) ?? [];
  const [puzzle, stated] = [
    text.slice(comment.length),
    new URLSearchParams(version === VERSION ? query : ""),
  ];
  const own = kindOf(stated.get("type") ?? "");
  const exported = own && (await draftIfUnedited(own, stated, puzzle, signal));
  const drafts = exported
    ? [exported]
    : await (own ?? chosen ?? kindByLook(file, puzzle)).open(file, signal);
  return drafts.map((draft) => ({ ...draft, name: draft.name || stemOf(file) }));
}

/**
 * The item that a file's comment states, unless the puzzle below it has been changed since.
 * @param {Kind} kind
 * @param {URLSearchParams} stated
 * @param {string} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<Draft | undefined>}
 */
async function draftIfUnedited(kind, stated, puzzle, signal) {
  const values = kind.read(reader({ ...Object.fromEntries(stated), mode: kind.mode ?? "" }));
  const draft = values && { type: kind.type, name: stated.get("name") ?? "", values };
  const written = draft && (await kind.write(reader(addressOf(kind, draft)), signal));
  const words = (/** @type {string} */ text) => text.trim().split(/\s+/).join(" ");
  return written && words(written) === words(puzzle) ? draft : undefined;
}

/**
 * @param {File} file
 * @param {string} text
 */
function kindByLook(file, text) {
  const bare = text.replace(/^\s*#.*/gm, "").trim();
  if (/^[OX_\s/]+$/i.test(bare)) {
    return PEG_BOARD;
  }
  if (/\.txt$/i.test(file.name) && !/rows|\$|\[/i.test(bare)) {
    throw new Refusal("it does not say which puzzle it holds. Choose that under “Import as”");
  }
  return NONOGRAM_DESIGN;
}
