/** The laboratory. The `family` in the address chooses its part: a comparison, or a search to step through. */

import { Segments } from "../shell/controls.js";
import { fill, html } from "../shell/dom.js";
import { Comparison } from "./comparison.js";
import { FAMILIES } from "./families.js";
import { GraphLesson } from "./graph/lesson.js";
import { TreeLesson } from "./tree/lesson.js";

/** @import { Address } from "../shell/address.js" */
/** @typedef {{ element: HTMLElement, show: () => unknown, leave: () => void }} Part */
/** @typedef {new (address: Address, switcher: Element) => Part} Kind */

/** @type {[family: string, title: string, Kind][]} */
const PARTS = [
  ...Object.values(FAMILIES).map(
    ({ name, title }) => /** @type {[string, string, Kind]} */ ([name, title, Comparison]),
  ),
  ["graph", "Graph", GraphLesson],
  ["tree", "Game tree", TreeLesson],
];
/** What the parts keep in the address. None of it means the same to another. */
const KEYS = "input algorithms algorithm estimates directed from to root step".split(" ");

export class LaboratoryView {
  element = html("div");
  #address;
  /** @type {Map<Kind, { part: Part, switcher: Segments }>} */
  #opened = new Map();
  /** @type {Part | undefined} */
  #shown;

  /** @param {Address} address */
  constructor(address) {
    this.#address = address;
    this.#mount();
  }

  leave() {
    this.#shown?.leave();
  }

  show() {
    return this.#mount().show();
  }

  #mount() {
    const [family, , Kind] =
      PARTS.find(([name]) => name === this.#address.get("family")) ?? PARTS[0];
    const { part, switcher } = this.#opened.get(Kind) ?? this.#open(Kind);
    switcher.pick(family);
    if (part !== this.#shown) {
      const hadFocus = this.element.contains(document.activeElement);
      this.leave();
      this.#shown = part;
      fill(this.element, part.element);
      if (hadFocus) {
        switcher
          .buttons()
          .find((it) => it.value === family)
          ?.focus({ preventScroll: true });
      }
    }
    return part;
  }

  /** @param {Kind} Kind */
  #open(Kind) {
    const cleared = Object.fromEntries(KEYS.map((key) => [key, ""]));
    const switcher = new Segments(
      "Puzzle",
      PARTS.map(([name, title]) => [name, title]),
      (family) => this.#address.go({ ...cleared, family }),
    );
    const opened = { part: new Kind(this.#address, switcher.element), switcher };
    this.#opened.set(Kind, opened);
    return opened;
  }
}
