/**
 * Nonograms: playing, or with `mode=design` in the address, designing. The address holds the keys of one
 * mode only, so that a link to play never gives a drawing away. The tab remembers those of the other.
 */

import { valuesOf } from "../shell/address.js";
import { certifying } from "../shell/certificate.js";
import { Segments, frame } from "../shell/controls.js";
import { fill, html } from "../shell/dom.js";
import { acceptDrops } from "../shell/files.js";
import { recall, remember } from "../shell/storage.js";
import { Work } from "../shell/work.js";
import { Designer } from "./designer.js";
import { Player } from "./player.js";
import { publishing } from "./publishing.js";
import { DESIGN_KEYS, PLAY_KEYS, toAddress, toJson } from "./puzzle.js";
import { isPicture } from "./reading.js";

/** @import { Address, Values } from "../shell/address.js" */
/** @typedef {"play" | "design"} Mode */

const KEYS = { play: PLAY_KEYS, design: DESIGN_KEYS };

export class NonogramView {
  #work = new Work();
  #modes = new Segments(
    "Mode",
    [
      ["", "Play"],
      ["design", "Design"],
    ],
    (mode) => this.#switchTo(mode ? "design" : "play"),
  );
  #board = html("div");
  #actions = html("div", { class: "actions" });
  #panels = html("div");
  #publishing = publishing(() => this.#parts[this.#mode()].puzzle);
  #certificate = certifying("how many solutions there are, and so holds the answer", () => ({
    family: "nonogram",
    verb: "check",
    input: toJson(this.#parts[this.#mode()].puzzle),
  }));
  element = frame({
    title: "Nonograms",
    rules: "Each clue lists the runs of filled cells in its row or column, in order.",
    stage: [this.#board, this.#actions, this.#work.element],
    panels: [
      this.#modes.element,
      this.#panels,
      this.#publishing.element,
      this.#certificate.element,
    ],
  });
  #address;
  /** @type {{ play: Player, design: Designer }} */
  #parts;

  /** @param {Address} address */
  constructor(address) {
    this.#address = address;
    this.#parts = {
      play: new Player(address, this.#work),
      design: new Designer(address, this.#work, (puzzle) =>
        this.#switchTo("play", { ...toAddress(puzzle), marks: "" }),
      ),
    };
    acceptDrops(this.element, (file) => {
      if (isPicture(file)) {
        this.#switchTo("design");
      }
      this.#parts[this.#mode()].open(file);
    });
  }

  leave() {
    this.#certificate.leave();
    Object.values(this.#parts).forEach((part) => part.leave());
    this.#work.stop();
  }

  show() {
    const mode = this.#mode();
    const part = this.#parts[mode];
    const other = mode === "play" ? "design" : "play";
    // An address may hold both modes, as those of the first release do.
    const strays = KEYS[other];
    if (strays.some(this.#address.get)) {
      this.#remember(other);
      return this.#address.edit(valuesOf(strays, () => ""));
    }
    this.#remember(mode);
    this.#modes.pick(this.#address.get("mode"));
    this.#publishing.reset();
    if (this.#board.firstChild !== part.board) {
      this.leave();
      fill(this.#board, part.board);
      fill(this.#actions, part.actions);
      fill(this.#panels, part.panels);
    }
    return part.show();
  }

  /** @returns {Mode} */
  #mode() {
    return this.#address.get("mode") === "design" ? "design" : "play";
  }

  /** @param {Mode} mode */
  #remember(mode) {
    const values = new URLSearchParams(valuesOf(KEYS[mode], this.#address.get));
    remember("session", `nonogram ${mode}`, String(values));
  }

  /**
   * @param {Mode} mode
   * @param {Values} [values] What it is to show, in the place of what it showed last.
   */
  #switchTo(mode, values) {
    if (mode !== this.#mode()) {
      const last = new URLSearchParams(recall("session", `nonogram ${mode}`) ?? "");
      this.#address.display({
        mode: mode === "design" ? mode : "",
        ...valuesOf(KEYS[this.#mode()], () => ""),
        ...(values ?? Object.fromEntries(last)),
      });
    }
  }
}
