/** The controls that open a puzzle file, and choose among its puzzles. Play and Design each have them. */

import { counter, field, note, row } from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { chooser } from "../shell/files.js";
import { counted } from "../shell/words.js";
import { readPuzzle } from "./reading.js";

/** @import { Work } from "../shell/work.js" */
/** @import { Reading } from "./reading.js" */

export class Opener {
  #number = counter(1, [1, 1_000_000], () => this.#pick(this.#number.valueAsNumber));
  #among = field("Puzzle of the file", this.#number);
  element = html(
    "div",
    { class: "stack" },
    row(
      chooser("Open a file…", (file) => this.open(file)),
      this.#among,
    ),
    note(
      "Or drop one here: .non, webpbn XML, .g, .nin, .mk, .cwd, CSV, JSON, Prolog or a tournament set.",
    ),
  );
  /** @type {File | undefined} */
  #file;
  #work;
  #prepare;

  /**
   * @param {Work} work
   * @param {(reading: Reading, signal: AbortSignal) => Promise<() => void>} prepare Does whatever else
   *   takes time, and gives the function that shows the puzzle.
   */
  constructor(work, prepare) {
    this.#work = work;
    this.#prepare = prepare;
    this.close();
  }

  /** @param {File} file */
  open(file) {
    this.close();
    this.#file = file;
    return this.#pick(1);
  }

  close() {
    this.#among.hidden = true;
  }

  /** @param {number} pick */
  async #pick(pick) {
    const file = this.#file;
    const job = async (/** @type {AbortSignal} */ signal) => {
      const reading = file && (await readPuzzle(file, pick, signal));
      if (reading) {
        Object.assign(this.#number, { max: reading.count, value: pick });
        this.#among.children[0].textContent = `Of ${counted(reading.count, "puzzle")}`;
        this.#among.hidden = reading.count === 1;
      }
      return reading && this.#prepare(reading, signal);
    };
    (await this.#work.during("Reading the puzzle", job))?.();
  }
}
