/** Undo for a part of the address that holds a result, and not the moves that led to it. */

import { button, enable } from "../shell/controls.js";

/** @import { Address } from "../shell/address.js" */

export class Trail {
  undo = button("Undo", () => this.#back());
  /** @type {{ before: Record<string, string>, after: string }[]} */
  #steps = [];
  #address;
  #key;

  /**
   * @param {Address} address
   * @param {string} key
   */
  constructor(address, key) {
    this.#address = address;
    this.#key = key;
  }

  /** @param {Record<string, string>} changes They include the key. */
  go(changes) {
    if (changes[this.#key] !== this.#address.get(this.#key)) {
      const before = Object.fromEntries(
        Object.keys(changes).map((key) => [key, this.#address.get(key)]),
      );
      this.#steps.push({ before, after: changes[this.#key] });
    }
    this.#address.go(changes);
  }

  /** Forgets the steps that the address has left by other ways. */
  show() {
    this.#steps.length =
      this.#steps.findLastIndex((step) => step.after === this.#address.get(this.#key)) + 1;
    enable(this.undo, this.#steps.length > 0);
  }

  forget() {
    this.#steps = [];
  }

  #back() {
    this.#address.go(this.#steps.pop()?.before ?? {});
  }
}
