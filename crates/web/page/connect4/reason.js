/** Why a move is good or bad: a line under the board, and marks on it. */

import { html } from "../shell/dom.js";
import { sentence } from "../shell/words.js";

/** @import { Rack } from "./rack.js" */
/** @typedef {{ explanation?: string | null, explanation_cells?: number[][] }} Explained */

export class Reason {
  element = html("p", { class: "reason", "aria-live": "polite" });
  #rack;
  /** @type {{ position: string, words: string, cells: number[][] } | undefined} */
  #kept;

  /** @param {Rack} rack */
  constructor(rack) {
    this.#rack = rack;
  }

  /**
   * Keeps a reason for as long as `position` is shown.
   * @param {string} position Tells the position from others.
   * @param {string} move The move in words, and what is proved of it.
   * @param {Explained} answer
   */
  keep(position, move, { explanation, explanation_cells: cells = [] }) {
    const words = sentence(explanation ? `${move}: ${explanation}` : move);
    this.#kept = { position, words, cells };
  }

  /** @param {string} position */
  show(position) {
    if (this.#kept?.position !== position) {
      this.#kept = undefined;
    }
    this.element.textContent = this.#kept?.words ?? "";
    this.#rack.point(this.#kept?.cells ?? []);
  }
}
