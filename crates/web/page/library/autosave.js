/**
 * Saves the visitor's work as the address changes, so that no view needs to know of the library.
 *
 * A change is written over an item only if the item holds what was changed. So a tab that shows an older
 * state, whether by a link, by the history or because another tab has gone on, makes a new item.
 */

import { html } from "../shell/dom.js";
import { recall, remember } from "../shell/storage.js";
import { KINDS, areEqual, reader } from "./kinds.js";
import { Shelf, newItem } from "./shelf.js";

/** @import { Address, Get, Values } from "../shell/address.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { Item } from "./shelf.js" */
/**
 * The item of some kind that this tab last opened or saved, as the tab knew it.
 * @typedef {Partial<Pick<Item, "id" | "revision" | "name">>} Bookmark
 */

const TROUBLES = {
  full: "This browser's storage is full, so your latest work is not saved. In the Library, export it, or delete something to make room.",
  refused:
    "This browser does not let the page store anything, so your work is not saved. Export it from the Library before you close this tab.",
};
const FORKED = "Another tab has changed this too. The Library now has both versions.";

export class Autosave {
  shelf = new Shelf();
  notice = html("p", { class: "notice", role: "alert", hidden: true });
  /** Whether what is shown was saved as a copy, to spare the work of another tab. */
  #isForked = false;

  constructor() {
    this.shelf.addEventListener("change", () => this.#warn());
    addEventListener("popstate", () => {
      this.#isForked = false;
      this.#warn();
    });
  }

  /**
   * Makes `item` the one that this tab's changes go to, though another may be just like it.
   * @param {Item} item
   */
  hold({ type, id, revision, name }) {
    remember("session", `library ${type}`, JSON.stringify({ id, revision, name }));
  }

  /**
   * @param {Address} address
   * @param {Get | undefined} before
   * @param {boolean} [isAmendment]
   */
  save({ view, get }, before, isAmendment) {
    for (const kind of KINDS.filter((it) => it.view === view)) {
      const [old, values] = [before && kind.read(before), kind.read(get)];
      const [oldTitle, title] = [before ?? get, get].map((it) => titleAt(kind, it));
      const isWork = !isAmendment || kind.game?.hasOpponent;
      if (isWork && values && !(old && areEqual(old, values) && oldTitle === title)) {
        const item = before && this.#continued(kind, old, values, oldTitle);
        if (item) {
          this.#update(kind, item, values, oldTitle === title ? item.name : title);
        } else {
          this.#add(kind, values, title, old !== undefined && !kind.isBlank(reader(old)));
        }
      }
    }
  }

  /**
   * The change that gives the address its design's title, if that was renamed in the library.
   * @param {Address} address
   * @returns {Values | undefined}
   */
  renaming({ view, get }) {
    const kind = KINDS.find((it) => it.view === view && it.titleKey);
    if (!kind?.titleKey) {
      return undefined;
    }
    const [{ id = "", name }, values] = [bookmarkOf(kind), kind.read(get)];
    const item = this.shelf.get(id);
    const isShown = item && values && areEqual(item.values, values) && get(kind.titleKey) === name;
    return isShown && item.name !== name ? { [kind.titleKey]: item.name } : undefined;
  }

  /**
   * The item that a change from `old` to `values` carries on.
   * @param {Kind} kind
   * @param {Values | undefined} old
   * @param {Values} values
   * @param {string} title
   */
  #continued(kind, old, values, title) {
    const from = old ?? values;
    if (kind.game && !areOneGame(kind, from, values)) {
      return undefined;
    }
    // The history, or a film, may have taken a game back or on since it was saved.
    const { id = "", revision } = bookmarkOf(kind);
    const held = this.shelf.get(id);
    const isOnItsLine =
      kind.game?.movesOf &&
      held &&
      held.revision === revision &&
      !kind.isBlank(reader(from)) &&
      areOneGame(kind, held.values, from);
    return isOnItsLine ? held : old && this.#holding(kind, old, title);
  }

  /**
   * The item that has just these values, and is this tab's own or has this title.
   * @param {Kind} kind
   * @param {Values} values
   * @param {string} title
   */
  #holding(kind, values, title) {
    const { id = "", name } = bookmarkOf(kind);
    const held = this.shelf.get(id);
    if (held && areEqual(held.values, values) && (!kind.titleKey || name === title)) {
      return held;
    }
    return this.shelf
      .items()
      .find((it) => it.type === kind.type && it.name === title && areEqual(it.values, values));
  }

  /**
   * @param {Kind} kind
   * @param {Item} item
   * @param {Values} values
   * @param {string} name
   */
  #update(kind, item, values, name) {
    const { game } = kind;
    const isRestarted = game && kind.isBlank(reader(values));
    // A game that is begun again stays as it was, unless its only move was taken back.
    const isSpent = isRestarted
      ? game.steps(reader(item.values)) <= 1
      : game?.isOver(reader(values));
    if (isSpent && !name) {
      this.shelf.remove(item.id);
    } else if (isSpent || !isRestarted) {
      const next = { ...item, name, values, revision: item.revision + 1 };
      this.#write({ ...next, saved: new Date().toISOString() });
    }
  }

  /**
   * @param {Kind} kind
   * @param {Values} values
   * @param {string} title
   * @param {boolean} isChange Whether the values came of a change to earlier work.
   */
  #add(kind, values, title, isChange) {
    if (kind.isBlank(reader(values)) || kind.game?.isOver(reader(values))) {
      return;
    }
    const twin = this.#holding(kind, values, title);
    if (twin) {
      return this.hold(twin);
    }
    const { id = "", revision } = bookmarkOf(kind);
    const [held, item] = [this.shelf.get(id), newItem(kind.type, title, values)];
    const isRival = held && held.revision !== revision && areOnePuzzle(kind, held.values, values);
    this.#isForked = isChange && Boolean(isRival);
    this.#write(item);
  }

  /** @param {Item} item */
  #write(item) {
    this.hold(item);
    this.shelf.put(item);
  }

  #warn() {
    const { trouble } = this.shelf;
    const words = trouble ? TROUBLES[trouble] : this.#isForked ? FORKED : "";
    this.notice.hidden = !words;
    if (this.notice.textContent !== words) {
      this.notice.textContent = words;
    }
  }
}

/**
 * @param {Kind} kind
 * @returns {Bookmark}
 */
function bookmarkOf(kind) {
  return JSON.parse(recall("session", `library ${kind.type}`) ?? "{}");
}

/**
 * @param {Kind} kind
 * @param {Get} get
 */
function titleAt({ titleKey }, get) {
  return titleKey ? get(titleKey) : "";
}

/**
 * Whether two states are of one puzzle, and the moves of one begin with those of the other.
 * @param {Kind} kind
 * @param {Values} one
 * @param {Values} other
 */
function areOneGame(kind, one, other) {
  const [first, second] = [one, other].map((it) => kind.game?.movesOf?.(reader(it)) ?? []);
  return (
    areOnePuzzle(kind, one, other) &&
    first.every((move, index) => index >= second.length || move === second[index])
  );
}

/**
 * @param {Kind} kind
 * @param {Values} one
 * @param {Values} other
 */
function areOnePuzzle({ game }, one, other) {
  return (game?.puzzleKeys ?? []).every((key) => reader(one)(key) === reader(other)(key));
}
