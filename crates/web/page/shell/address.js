/**
 * The address is the page's state: `#view?key=value&...`. A view changes it, and is then shown again.
 * So reload, back and a shared link all take the same road as a click.
 */

import { recall, remember } from "./storage.js";

/** Browsers refuse to write history faster than about this. */
const PAUSE_MS = 350;

export class Address {
  view = "";
  #values = new URLSearchParams();
  #views;
  #onChange;
  #timer = 0;

  /**
   * @param {string[]} views The first is the default.
   * @param {() => void} onChange
   */
  constructor(views, onChange) {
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

  /** @param {string} key */
  get(key) {
    return this.#values.get(key) ?? "";
  }

  /**
   * Makes a new entry in the history. An empty value removes its key.
   * @param {Record<string, string>} changes
   */
  go(changes) {
    this.#flush();
    if (this.#change(changes)) {
      this.#write("pushState");
    }
    this.#onChange();
  }

  /**
   * As `go`, in the place of the present entry. It may be called many times a second.
   * @param {Record<string, string>} changes
   */
  amend(changes) {
    if (this.#change(changes) && !this.#timer) {
      this.#write("replaceState");
      this.#writeLater();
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

  /** @param {Record<string, string>} changes */
  #change(changes) {
    const changed = Object.entries(changes).filter(([key, value]) => this.get(key) !== value);
    for (const [key, value] of changed) {
      if (value) {
        this.#values.set(key, value);
      } else {
        this.#values.delete(key);
      }
    }
    return changed.length > 0;
  }

  #hash() {
    const query = this.#values.toString().replace(/%2F|%2C|%3A/g, decodeURIComponent);
    return query ? `#${this.view}?${query}` : `#${this.view}`;
  }

  /** @param {"pushState" | "replaceState"} how */
  #write(how) {
    const hash = this.#hash();
    remember("session", this.view, hash);
    try {
      history[how](null, "", hash);
    } catch {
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
