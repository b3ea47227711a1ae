/**
 * The address is the page's state: `#view?key=value&...`. A view changes it, and is then shown again.
 * So reload, back and a shared link all take the same road as a click.
 */

import { recall, remember } from "./storage.js";

/** @typedef {Record<string, string>} Values An empty value stands for a key that is absent. */
/** @typedef {(key: string) => string} Get Reads a key of some address. */
/**
 * Told of a change. `before` is the address that was changed, or absent if other work begins.
 * @typedef {(before: Get | undefined, isAmendment?: boolean) => void} Watcher
 */

/** Browsers refuse to write history faster than about this. */
const PAUSE_MS = 350;

/**
 * @param {string} view
 * @param {Values} values
 */
export function hashOf(view, values) {
  const pairs = Object.entries(values).filter(([, value]) => value);
  const query = String(new URLSearchParams(pairs)).replace(/%2F|%2C|%3A/g, decodeURIComponent);
  return query ? `#${view}?${query}` : `#${view}`;
}

/**
 * @param {readonly string[]} keys
 * @param {Get} get
 * @returns {Values}
 */
export function valuesOf(keys, get) {
  return Object.fromEntries(keys.map((key) => [key, get(key)]));
}

export class Address {
  view = "";
  #values = new URLSearchParams();
  #views;
  #onChange;
  #onWork;
  #timer = 0;

  /**
   * @param {string[]} views The first is the default.
   * @param {() => void} onChange
   * @param {Watcher} onWork
   */
  constructor(views, onChange, onWork) {
    this.#onWork = onWork;
    this.#views = views;
    this.#onChange = onChange;
    this.#read();
    addEventListener("popstate", () => {
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.#read();
      onChange();
    });
    // A link or a reload must find the entry that it leaves up to date.
    for (const leaving of ["click", "beforeunload"]) {
      addEventListener(leaving, () => this.#flush(), { capture: true });
    }
  }

  /** @type {Get} */
  get = (key) => this.#values.get(key) ?? "";

  /**
   * Makes a new entry in the history.
   * @param {Values} changes
   */
  go(changes) {
    this.#commit(changes, "pushState", this.#onWork);
  }

  /**
   * As `go`, for the start of another piece of work. The one that was shown stays in the library.
   * @param {Values} changes
   */
  begin(changes) {
    this.#commit(changes, "pushState", () => this.#onWork(undefined));
  }

  /**
   * As `go`, for what is not the visitor's work, such as a solution. The library takes no notice.
   * @param {Values} changes
   */
  display(changes) {
    this.#commit(changes, "pushState");
  }

  /**
   * As `go`, in the place of the present entry. A history holds only about fifty entries, so this is
   * for strokes and other small changes that have an undo of their own.
   * @param {Values} changes
   */
  edit(changes) {
    this.#commit(changes, "replaceState", this.#onWork);
  }

  /**
   * As `edit`, for what the page does by itself, such as a film. It may be called many times a second.
   * @param {Values} changes
   */
  amend(changes) {
    const before = this.#change(changes);
    if (before && !this.#timer) {
      this.#write("replaceState");
      this.#writeLater();
    }
    if (before) {
      this.#onWork(before, true);
    }
    this.#onChange();
  }

  /** Keeps the present entry, so that back returns to it from whatever is amended next. */
  mark() {
    this.#flush();
    this.#write("pushState");
  }

  /**
   * Where the visitor last was in `view`.
   * @param {string} view
   */
  lastOf(view) {
    const last = view === this.view ? this.#hash() : recall("session", view);
    return last?.startsWith(`#${view}`) ? last : `#${view}`;
  }

  #read() {
    const [, name = "", query = ""] = /^#([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
    this.view = this.#views.includes(name) ? name : this.#views[0];
    this.#values = new URLSearchParams(query);
    remember("session", this.view, this.#hash());
  }

  /**
   * @param {Values} changes
   * @param {"pushState" | "replaceState"} how
   * @param {Watcher} [watcher]
   */
  #commit(changes, how, watcher) {
    this.#flush();
    const before = this.#change(changes);
    if (before) {
      this.#write(how);
      watcher?.(before);
    }
    this.#onChange();
  }

  /**
   * @param {Values} changes
   * @returns {Get | undefined} The address as it was, if it has changed.
   */
  #change(changes) {
    const before = new URLSearchParams(this.#values);
    const changed = Object.entries(changes).filter(([key, value]) => this.get(key) !== value);
    for (const [key, value] of changed) {
      if (value) {
        this.#values.set(key, value);
      } else {
        this.#values.delete(key);
      }
    }
    return changed.length > 0 ? (key) => before.get(key) ?? "" : undefined;
  }

  #hash() {
    return hashOf(this.view, Object.fromEntries(this.#values));
  }

  /** @param {"pushState" | "replaceState"} how */
  #write(how) {
    const hash = this.#hash();
    remember("session", this.view, hash);
    try {
      history[how](null, "", hash);
    } catch {
      // Some browsers refuse with an error, and others in silence.
    }
    if (location.hash !== hash) {
      this.#writeLater();
    }
  }

  #writeLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), PAUSE_MS);
  }

  #flush() {
    if (this.#timer) {
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.#write("replaceState");
    }
  }
}
