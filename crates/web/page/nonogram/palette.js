/** The choice of what a stroke paints. */

import { Segments } from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { BLACK, EMPTY } from "./puzzle.js";
import { inked } from "./sheet.js";

/** @import { Choices } from "../shell/controls.js" */
/** @import { Inks } from "./puzzle.js" */

export class Palette {
  #segments = new Segments("Pen", []);
  element = this.#segments.element;
  #emptyName;

  /** @param {string} emptyName */
  constructor(emptyName) {
    this.#emptyName = emptyName;
    this.element.classList.add("palette");
  }

  get symbol() {
    return this.#segments.value;
  }

  /**
   * @param {string[]} symbols
   * @param {Inks} inks
   */
  offer(symbols, inks) {
    /** @type {Choices} */
    const pens = symbols.map((symbol) => [
      symbol,
      symbol !== BLACK ? symbol : symbols.length > 1 ? "Black" : "Fill",
    ]);
    this.#segments.offer([...pens, [EMPTY, this.#emptyName]]);
    for (const pen of this.#segments.buttons().slice(0, -1)) {
      pen.querySelector("span")?.remove();
      pen.prepend(inked(html("span", { class: "swatch" }), inks[pen.value]));
    }
  }
}
