/**
 * Designing a nonogram. The address holds the `drawing`, its `pens`, its `name`, its other `credits`, and
 * the `picture` that it was traced from.
 */

import { button, counter, enable, field, note, panel, row } from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { Trail } from "../shell/trail.js";
import { counted, stopped } from "../shell/words.js";
import { Opener } from "./opener.js";
import { Palette } from "./palette.js";
import {
  BLACK,
  EMPTY,
  LONGEST_SIDE,
  USUAL_SIDE,
  drawingAt,
  fitted,
  fromDesign,
  fromJson,
  lettered,
  toDesign,
  toJson,
  writeCells,
} from "./puzzle.js";
import { drawingOf, isPicture } from "./reading.js";
import { Sheet } from "./sheet.js";
import { Tracer } from "./tracer.js";
import { verdictInWords } from "./verdict.js";

/** @import { nonogram } from "../../types/protocol.js" */
/** @import { Address, Values } from "../shell/address.js" */
/** @import { Work } from "../shell/work.js" */
/** @import { Cells, Puzzle } from "./puzzle.js" */

/** The keys of the address that the sheet shows. A change of any other stops no work. */
const DRAWN_KEYS = ["drawing", "pens", "picture"];
/** As for peg hints: a first look, and a longer one if that leaves cells undecided. */
const EFFORTS = ["300ms", "10s"];

export class Designer {
  #palette = new Palette("Erase");
  #sheet = new Sheet("Drawing", {
    symbol: () => this.#palette.symbol,
    blank: EMPTY,
    isRuled: false,
    onStroke: (it) => this.#paint(it),
  });
  #name = html("input", { type: "text" });
  #width = counter(USUAL_SIDE, [1, LONGEST_SIDE], () => this.#resize());
  #height = counter(USUAL_SIDE, [1, LONGEST_SIDE], () => this.#resize());
  #mend = button("Mend", () => this.#repair(), { class: "primary" });
  #address;
  #work;
  #trail;
  #opener;
  #tracer;
  board = html(
    "div",
    { class: "stack" },
    this.#sheet.element,
    row(this.#palette.element, this.#sheet.tools),
  );
  actions;
  panels;
  /** @type {string | undefined} The values of `DRAWN_KEYS` that are on the sheet. */
  #drawn;
  /** The cells that mending changed, and the drawing that came of it. */
  #mended = { drawing: "", changed: /** @type {nonogram.Place[]} */ ([]) };

  /**
   * @param {Address} address
   * @param {Work} work
   * @param {(puzzle: Puzzle) => void} onPlay
   */
  constructor(address, work, onPlay) {
    this.#address = address;
    this.#work = work;
    this.#trail = new Trail(address, DRAWN_KEYS);
    this.#tracer = new Tracer(work, (changes, isNew) => this.#keep(changes, isNew));
    this.#opener = new Opener(work, async (reading, signal) => {
      const design = toDesign(await drawingOf(reading, signal), reading.puzzle);
      return () => this.#keep(design, true);
    });
    this.#name.addEventListener("input", () => address.edit({ name: this.#name.value }));
    this.actions = row(
      this.#trail.undo,
      this.#trail.redo,
      button("Clear", () => this.#clear()),
      button("Play it", () => onPlay(this.puzzle)),
      this.#mend,
    );
    this.panels = html(
      "div",
      { class: "panels" },
      panel(
        "Drawing",
        field("Title", this.#name),
        row(field("Width", this.#width), field("Height", this.#height)),
        note(
          "A cell marked ? differs between solutions. Mend changes as few cells as it can, so that there is one solution and no guessing.",
        ),
        this.#opener.element,
      ),
      this.#tracer.element,
    );
  }

  get puzzle() {
    return fromDesign(this.#address.get);
  }

  leave() {
    this.#drawn = undefined;
  }

  async show() {
    const { get } = this.#address;
    if (this.#name.value !== get("name")) {
      this.#name.value = get("name");
    }
    const drawn = JSON.stringify(DRAWN_KEYS.map(get));
    if (drawn === this.#drawn) {
      return;
    }
    this.#drawn = drawn;
    this.#work.stop();
    const { cells, inks } = drawingAt(get);
    this.#sheet.draw(cells, inks);
    this.#palette.offer([BLACK, ...Object.keys(inks)], inks);
    this.#tracer.show(get("picture"));
    this.#trail.show();
    [this.#height.valueAsNumber, this.#width.valueAsNumber] = [cells.length, cells[0].length];
    const isBlank = cells.flat().every((it) => it === EMPTY);
    enable(this.#mend, !isBlank);
    this.#work.say(isBlank ? "Paint something, or drop a picture here." : "Not checked yet.");
    if (!isBlank) {
      await this.#check();
    }
  }

  /** @param {File} file */
  open(file) {
    return (isPicture(file) ? this.#tracer : this.#opener).open(file);
  }

  async #check() {
    const changed =
      this.#mended.drawing === this.#address.get("drawing") ? this.#mended.changed : [];
    const mended =
      changed.length > 0 ? `${counted(changed.length, "cell")} changed, shown ringed. ` : "";
    for (const time_limit of EFFORTS) {
      const check = await this.#work.ask("Checking", {
        family: "nonogram",
        verb: "check",
        input: toJson(this.puzzle),
        options: { ambiguous_cells: true, time_limit },
      });
      if (!check) {
        return;
      }
      const { verdict, ambiguous_cells: ambiguous = [], undecided_cells: undecided = [] } = check;
      const isSound = verdict === "unique" && check.line_solvable === true;
      this.#sheet.flag({ ambiguous, undecided, changed });
      this.#work.say(
        mended + verdictInWords(check),
        isSound ? "good" : verdict === "multiple" ? "bad" : "doubt",
      );
      enable(this.#mend, !isSound);
      if (verdict !== "unknown" && undecided.length === 0) {
        return;
      }
    }
  }

  /**
   * @param {Values} changes
   * @param {boolean} [isNew] Whether they begin another design, and leave this one in the library.
   */
  #keep(changes, isNew = false) {
    // The work that led here may have cut a check short, so even the same drawing is checked again.
    this.#drawn = undefined;
    this.#trail.go(changes, isNew ? "begin" : "edit");
  }

  /** @param {Cells} cells */
  #paint(cells) {
    this.#keep({ drawing: writeCells(cells) });
  }

  #clear() {
    const { get } = this.#address;
    const blank = drawingAt(get).cells.map((line) => line.map(() => EMPTY));
    this.#keep({ drawing: writeCells(blank), name: get("name") }, true);
  }

  #resize() {
    const { cells, inks } = drawingAt(this.#address.get);
    const symbols = [EMPTY, BLACK, ...Object.keys(inks)];
    this.#paint(fitted(cells, [this.#height.valueAsNumber, this.#width.valueAsNumber], symbols));
  }

  async #repair() {
    const { cells, inks } = drawingAt(this.#address.get);
    const colours = Object.entries(this.puzzle.inks).map(
      ([letter, colour]) => `color ${letter} ${colour}`,
    );
    const made = await this.#work.ask("Mending", {
      family: "nonogram",
      verb: "make",
      input: [...colours, ...cells.map((line) => line.join(""))].join("\n"),
      options: { output_format: "json" },
    });
    if (made?.grid && made.output) {
      // The engine's letters for the colours are its own, so they are matched by colour.
      const [puzzle, own] = [fromJson(made.output), Object.entries(inks)];
      const letter = (/** @type {string} */ it) =>
        own.find(([, colour]) => colour === puzzle.inks[it])?.[0] ?? it;
      const mended = lettered(made.grid, puzzle).map((line) => line.map(letter));
      this.#mended = { drawing: writeCells(mended), changed: made.changes ?? [] };
      this.#paint(mended);
    } else if (made) {
      this.#work.say(stopped(made), "doubt");
    }
  }
}
