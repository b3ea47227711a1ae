/** Nonograms: playing, or with `mode=design` in the address, designing. */

import { Segments, frame } from "../shell/controls.js";
import { fill, html } from "../shell/dom.js";
import { acceptDrops } from "../shell/files.js";
import { Work } from "../shell/work.js";
import { Designer } from "./designer.js";
import { Player } from "./player.js";
import { publishing } from "./publishing.js";

/** @import { Address } from "../shell/address.js" */

export class NonogramView {
  #work = new Work();
  #mode = new Segments(
    "Mode",
    [
      ["", "Play"],
      ["design", "Design"],
    ],
    (mode) => this.#address.go({ mode }),
  );
  #board = html("div");
  #actions = html("div", { class: "actions" });
  #panels = html("div");
  element = frame({
    title: "Nonograms",
    rules: "Each clue lists the runs of filled cells in its row or column, in order.",
    stage: [this.#board, this.#actions, this.#work.element],
    panels: [this.#mode.element, this.#panels, publishing(() => this.#part().puzzle, this.#work)],
  });
  #address;
  #player;
  #designer;

  /** @param {Address} address */
  constructor(address) {
    this.#address = address;
    this.#player = new Player(address, this.#work);
    this.#designer = new Designer(address, this.#work);
    const isPicture = (/** @type {File} */ file) =>
      file.type.startsWith("image/") || /\.p[bgp]m$/i.test(file.name);
    acceptDrops(this.element, (file) =>
      (isPicture(file) ? this.#designer : this.#player).open(file),
    );
  }

  leave() {
    this.#player.leave();
    this.#work.stop();
  }

  show() {
    const part = this.#part();
    this.#work.stop();
    this.#mode.pick(this.#address.get("mode"));
    if (this.#board.firstChild !== part.board) {
      fill(this.#board, part.board);
      fill(this.#actions, part.actions);
      fill(this.#panels, part.panels);
    }
    return part.show();
  }

  #part() {
    return this.#address.get("mode") === "design" ? this.#designer : this.#player;
  }
}
