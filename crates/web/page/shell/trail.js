/** Undo and redo for a part of the address that holds a result, and not the moves that led to it. */

import { valuesOf } from "./address.js";
import { button, enable } from "./controls.js";

/** @import { Address, Values } from "./address.js" */
/** @typedef {"edit" | "go" | "begin" | "display"} Manner The method of `Address` that takes a step. */
/** @typedef {{ before: Values, after: Values, manner: Manner }} Step */

const MOST_STEPS = 1000;

/**
 * Lets Ctrl+Z press `undo`, and Ctrl+Shift+Z or Ctrl+Y press `redo`, whenever they are on the page.
 * A field of text keeps these keys for itself.
 * @param {HTMLElement} undo
 * @param {HTMLElement} [redo]
 */
export function bindUndoKeys(undo, redo) {
  addEventListener("keydown", (event) => {
    // On a keyboard without Latin letters, the key is known by its place.
    const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.slice(3)).toLowerCase();
    const control = { z: event.shiftKey ? redo : undo, y: redo }[letter];
    const isTyping = document.activeElement?.matches("textarea, input[type=text]");
    const isChord = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isChord && !isTyping && !event.defaultPrevented && control?.checkVisibility()) {
      event.preventDefault();
      control.click();
    }
  });
}

export class Trail {
  undo = button("Undo", () => this.#retrace(this.#done, this.#undone, "before"), {
    title: "Undo (Ctrl+Z)",
  });
  redo = button("Redo", () => this.#retrace(this.#undone, this.#done, "after"), {
    title: "Redo (Ctrl+Shift+Z)",
  });
  /** @type {Step[]} */
  #done = [];
  /** @type {Step[]} */
  #undone = [];
  #address;
  #keys;

  /**
   * @param {Address} address
   * @param {string[]} keys Those that hold the result. A step may change others along with them.
   */
  constructor(address, keys) {
    this.#address = address;
    this.#keys = keys;
    bindUndoKeys(this.undo, this.redo);
  }

  /**
   * @param {Values} changes
   * @param {Manner} [manner]
   */
  go(changes, manner = "edit") {
    const before = valuesOf([...this.#keys, ...Object.keys(changes)], this.#address.get);
    const after = { ...before, ...changes };
    if (!this.#isAt(after)) {
      this.#done = [...this.#done.slice(1 - MOST_STEPS), { before, after, manner }];
      this.#undone = [];
    }
    this.#address[manner](changes);
  }

  /** Forgets the steps that the address has left by other ways. */
  show() {
    this.#done.length = this.#done.findLastIndex((step) => this.#isAt(step.after)) + 1;
    this.#undone.length = this.#undone.findLastIndex((step) => this.#isAt(step.before)) + 1;
    enable(this.undo, this.#done.length > 0);
    enable(this.redo, this.#undone.length > 0);
  }

  /** @param {Values} values */
  #isAt(values) {
    return this.#keys.every((key) => values[key] === this.#address.get(key));
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   * @param {"before" | "after"} end
   */
  #retrace(from, to, end) {
    const step = from.pop();
    if (step) {
      to.push(step);
      this.#address[step.manner](step[end]);
    }
  }
}
