/** Playing a nonogram. The address holds its `rows`, `columns`, `inks` and credits, and the player's `marks`. */

import {
  button,
  counter,
  enable,
  field,
  note,
  panel,
  row,
  select,
  typing,
} from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { THREADS } from "../shell/engine.js";
import { Trail } from "../shell/trail.js";
import { sentence, stopped } from "../shell/words.js";
import { Work } from "../shell/work.js";
import { Opener } from "./opener.js";
import { Palette } from "./palette.js";
import {
  OPEN,
  fromAddress,
  fromJson,
  inksOf,
  marksOn,
  toAddress,
  toJson,
  writeCells,
} from "./puzzle.js";
import { Sheet } from "./sheet.js";
import { Suspects } from "./suspects.js";
import { noSolution, verdictInWords } from "./verdict.js";

/** @import { Answer, nonogram } from "../../types/protocol.js" */
/** @import { Address } from "../shell/address.js" */
/** @import { OrUnfinished } from "../shell/engine.js" */
/** @import { Cells, Puzzle } from "./puzzle.js" */

const GRADES = /** @type {const} */ (["easy", "medium", "hard", "expert", "extreme"]);

export class Player {
  #palette = new Palette("Cross");
  #sheet = new Sheet("Nonogram", {
    symbol: () => this.#palette.symbol,
    blank: OPEN,
    isRuled: true,
    onStroke: (it) => this.#mark(it),
  });
  #title = html("h2");
  #facts = note();
  #verdict = new Work();
  #side = counter(15, [2, 100]);
  #grade = select(GRADES.map((grade) => [grade, grade]));
  #suspects = new Suspects(this.#sheet, (puzzle) => this.#address.go(toAddress(puzzle)));
  #hint = button("Hint", () => (this.#advice ? this.#mark(this.#advice) : this.#askForHint()));
  #clear = button("Clear", () => this.#trail.go({ marks: "" }));
  #address;
  #work;
  #trail;
  #opener;
  board = html(
    "div",
    { class: "stack" },
    this.#sheet.element,
    this.#suspects.element,
    row(this.#palette.element, this.#sheet.tools),
  );
  actions;
  panels;
  /** @type {Cells} */
  #cells = [];
  /** @type {Cells | undefined} The cells with the last hint applied. */
  #advice;
  /** The puzzle that is shown, as JSON. It is checked once, beside the play. */
  #checked = "";

  /**
   * @param {Address} address
   * @param {Work} work
   */
  constructor(address, work) {
    this.#address = address;
    this.#work = work;
    this.#trail = new Trail(address, ["rows", "columns", "marks"]);
    this.#opener = new Opener(
      work,
      async ({ puzzle }) =>
        () =>
          this.#play(puzzle),
    );
    this.actions = row(
      this.#trail.undo,
      this.#trail.redo,
      this.#clear,
      this.#hint,
      button("Solve", () => this.#solve(), { class: "primary" }),
    );
    this.panels = html(
      "div",
      { class: "panels" },
      html(
        "section",
        { class: "panel stack" },
        this.#title,
        this.#facts,
        this.#verdict.element,
        note(
          "Drag to fill. The right button, or Shift, crosses out. By keyboard: arrows, Space, X, and Shift with an arrow to go on.",
        ),
      ),
      panel(
        "Another puzzle",
        row(
          field("Size", this.#side),
          field("Grade", this.#grade),
          button("New", () => this.#generate()),
        ),
        this.#opener.element,
        typing(
          "Type the clues",
          "The rows, and then the columns",
          "[[3],[1],[1]]\n[[1],[3],[1]]",
          (input) => this.#enter(input),
        ),
      ),
    );
  }

  get puzzle() {
    return fromAddress(this.#address.get);
  }

  async show() {
    const [{ puzzle }, marks] = [this, this.#address.get("marks")];
    this.#work.stop();
    this.#cells = marksOn(puzzle, marks);
    this.#title.textContent = puzzle.credits.title ?? "Untitled";
    this.#palette.offer(inksOf(puzzle), puzzle.inks);
    const written = toAddress(puzzle);
    const given = ["rows", "columns"].map(this.#address.get);
    const isDamaged =
      given.some(Boolean) && given.join(" ") !== `${written.rows} ${written.columns}`;
    this.#trail.show();
    this.#offer(undefined);
    enable(this.#clear, marks !== "");
    this.board.hidden = this.actions.hidden = this.#cells.length === 0 || isDamaged;
    if (this.#cells.length === 0) {
      this.#work.say(
        "This puzzle is too large to play here. It can still be checked, downloaded and printed.",
        "doubt",
      );
    } else if (isDamaged) {
      this.#work.say("The clues in this address are damaged. Open the puzzle again.", "bad");
    } else if (this.#sheet.draw(this.#cells, puzzle.inks, puzzle)) {
      this.#work.say("Solved: every clue is met.", "good");
    } else {
      this.#work.say("");
    }
    await this.#describe(puzzle);
  }

  /** @param {Puzzle} puzzle */
  async #describe(puzzle) {
    const { author, copyright, licence } = puzzle.credits;
    const known = [
      `${puzzle.columns.length} × ${puzzle.rows.length}`,
      author && `by ${author}`,
      copyright,
      licence,
    ]
      .filter(Boolean)
      .join(" · ");
    const json = toJson(puzzle);
    this.#facts.textContent = known;
    if (json !== this.#checked) {
      this.#checked = json;
      this.#verdict.say("");
      this.#suspects.show(puzzle, []);
      const check = await this.#verdict.ask(
        "Checking",
        this.#request("check", { time_limit: "5s" }),
      );
      if (check) {
        this.#verdict.say(verdictInWords(check), check.verdict === "none" ? "bad" : "plain");
        this.#accuse(check);
      }
    }
  }

  /** @param {Answer & { suspects?: nonogram.Suspect[] | null }} answer */
  #accuse({ suspects }) {
    if (suspects && !this.board.hidden) {
      this.#suspects.show(this.puzzle, suspects);
    }
  }

  leave() {
    this.#verdict.stop();
    this.#checked = "";
  }

  /**
   * @template {string} Verb
   * @template {object} const Options
   * @param {Verb} verb
   * @param {Options} options
   */
  #request(verb, options) {
    return /** @type {const} */ ({ family: "nonogram", verb, input: toJson(this.puzzle), options });
  }

  /** @param {Cells} cells */
  #mark(cells) {
    this.#trail.go({ marks: cells.flat().every((it) => it === OPEN) ? "" : writeCells(cells) });
  }

  /** @param {Cells | undefined} advice */
  #offer(advice) {
    this.#advice = advice;
    this.#hint.textContent = advice ? "Apply" : "Hint";
  }

  async #askForHint() {
    const hint = await this.#work.ask(
      "Looking for a hint",
      this.#request("hint", { grid: this.#cells.map((it) => it.join("")) }),
    );
    if (hint?.status !== "solved") {
      return hint && this.#fail(hint);
    }
    const { mistakes = [], steps = [] } = hint;
    const [deduced, advice] = [steps.flatMap((step) => step.cells), structuredClone(this.#cells)];
    mistakes.forEach(({ row, column }) => (advice[row - 1][column - 1] = OPEN));
    deduced.forEach(({ row, column, value }) => (advice[row - 1][column - 1] = value));
    this.#sheet.flag({ mistaken: mistakes, hinted: deduced });
    this.#work.say(sentence(hint.explanation ?? ""), mistakes.length > 0 ? "bad" : "plain");
    this.#work.element.scrollIntoView({ block: "nearest" });
    this.#sheet.reveal(mistakes.length > 0 ? mistakes : deduced);
    this.#offer(mistakes.length + deduced.length > 0 ? advice : undefined);
  }

  async #solve() {
    const answer = await this.#work.ask("Solving", this.#request("solve", { threads: THREADS }));
    if (answer?.status === "solved" && answer.grid) {
      this.#trail.go({ marks: writeCells(answer.grid.map((text) => [...text])) }, "display");
    } else if (answer) {
      this.#fail(answer);
    }
  }

  /** @param {Answer} answer */
  #fail(answer) {
    const isProved = answer.status === "unsolvable";
    this.#work.say(isProved ? noSolution(answer) : stopped(answer), isProved ? "bad" : "doubt");
    this.#accuse(answer);
  }

  async #generate() {
    const [width, grade] = [this.#side.valueAsNumber, GRADES[this.#grade.selectedIndex]];
    const answer = await this.#work.ask("Making a puzzle", {
      family: "nonogram",
      verb: "generate",
      options: { width, grade, output_format: "json" },
    });
    this.#load(answer);
  }

  /** @param {File} file */
  open(file) {
    return this.#opener.open(file);
  }

  /** @param {string} input */
  async #enter(input) {
    const answer = await this.#work.demand("Reading the puzzle", {
      family: "nonogram",
      verb: "convert",
      input,
      options: { output_format: "json" },
    });
    this.#load(answer);
  }

  /** @param {OrUnfinished<nonogram.Conversion | nonogram.Design> | null} answer */
  #load(answer) {
    if (answer?.output) {
      this.#opener.close();
      this.#play(fromJson(answer.output));
      this.board.scrollIntoView({ block: "nearest" });
    } else if (answer) {
      this.#work.say("No puzzle of that size and grade was found.", "doubt");
    }
  }

  /** @param {Puzzle} puzzle */
  #play(puzzle) {
    this.#address.begin({ ...toAddress(puzzle), marks: "" });
  }
}
