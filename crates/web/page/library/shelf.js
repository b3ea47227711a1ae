/**
 * The library's items in `localStorage`: a key for each, so that no write touches another item.
 * docs/formats.md describes them.
 */

import { newId } from "../shell/storage.js";

/** @import { Values } from "../shell/address.js" */
/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} type That of one of `KINDS`.
 * @property {string} name Empty until the visitor gives one.
 * @property {number} revision Rises with each change of the values.
 * @property {string} saved When they last changed, in ISO 8601.
 * @property {Values} values The keys of the address that opens it.
 */

const PREFIX = "unriddle.library.";
const HEADER = { kind: "unriddle library", version: 1 };

/**
 * @param {string} type
 * @param {string} name
 * @param {Values} values
 * @returns {Item}
 */
export function newItem(type, name, values) {
  return { id: newId(), type, name, revision: 1, saved: new Date().toISOString(), values };
}

/**
 * @param {string} id
 * @param {string | null} text
 * @returns {Item | undefined} Nothing for a text that is damaged, or of another version.
 */
function parse(id, text) {
  try {
    const { kind, version, type, name, revision, saved, values } = JSON.parse(text ?? "");
    const isSound =
      kind === HEADER.kind &&
      version === HEADER.version &&
      Number.isInteger(revision) &&
      typeof values === "object" &&
      [type, name, saved, ...Object.values(values)].every((it) => typeof it === "string") &&
      !Number.isNaN(Date.parse(saved));
    return isSound ? { id, type, name, revision, saved, values } : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} id */
function storedText(id) {
  try {
    return localStorage.getItem(PREFIX + id);
  } catch {
    return null;
  }
}

/** Sends `change` whenever an item changes, in this tab or in another. */
export class Shelf extends EventTarget {
  /** @type {"full" | "refused" | undefined} Why some item is not stored. */
  trouble;
  /**
   * The items that the storage has not taken, each with the stored text that it is to replace. They are
   * listed like the others, and offered again at every later change.
   * @type {Map<string, { item: Item, replaces: string | null }>}
   */
  #waiting = new Map();

  constructor() {
    super();
    addEventListener("storage", () => this.#flush());
  }

  /** Those of all entries, whether or not they can be read. */
  ids() {
    const ids = new Set(this.#waiting.keys());
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      keys.forEach((key) => ids.add(key.slice(PREFIX.length)));
    } catch {
      this.trouble = "refused";
    }
    return [...ids];
  }

  /** The items that can be read, the latest first. */
  items() {
    return this.ids()
      .flatMap((id) => this.get(id) ?? [])
      .sort((one, other) => Date.parse(other.saved) - Date.parse(one.saved));
  }

  /** @param {string} id */
  get(id) {
    return this.#waiting.get(id)?.item ?? parse(id, storedText(id));
  }

  /** @param {string} id */
  isWaiting(id) {
    return this.#waiting.has(id);
  }

  /** @param {Item} item */
  put(item) {
    const { replaces } = this.#waiting.get(item.id) ?? { replaces: storedText(item.id) };
    this.#waiting.set(item.id, { item, replaces });
    this.#flush();
  }

  /** @param {string} id */
  remove(id) {
    this.#waiting.delete(id);
    if (storedText(id) !== null) {
      localStorage.removeItem(PREFIX + id);
    }
    this.#flush();
  }

  #flush() {
    this.trouble = undefined;
    for (const { item, replaces } of [...this.#waiting.values()]) {
      const { id, ...content } = item;
      // Another tab may have written the item while this one waited.
      const key = PREFIX + (storedText(id) === replaces ? id : newId());
      try {
        localStorage.setItem(key, JSON.stringify({ ...HEADER, ...content }));
        this.#waiting.delete(id);
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        this.trouble = isFull ? "full" : "refused";
      }
    }
    this.dispatchEvent(new Event("change"));
  }
}
