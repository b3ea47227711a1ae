/** The window in which a sheet scrolls and zooms, while its clues stay at the edges. */

import { button, enable, iconButton } from "../shell/controls.js";
import { assign, fill, html, styled } from "../shell/dom.js";

/** Sides of a cell in pixels: the largest, the least for a finger, and the least for a letter. */
const [LARGEST, FINGER, LETTER] = [48, 24, 13];
const ZOOM_STEP = 1.4;
/** The share of the window that clues may cover. Of deeper ones, only the near ends stay in view. */
const CLUES_SHARE = 0.45;

export class Viewport {
  #window = html("div", { class: "sheet" });
  #quoted = html("p", { class: "quoted-clues", hidden: true });
  #out = iconButton("minus", "Zoom out", () => this.#zoom(1 / ZOOM_STEP));
  #in = iconButton("plus", "Zoom in", () => this.#zoom(ZOOM_STEP));
  #move = button("Move", () => this.#setMoving(this.#move.ariaPressed !== "true"), {
    "aria-pressed": "false",
    title: "Drag the sheet about, and paint nothing",
  });
  tools = html("div", { class: "zoom", hidden: true }, this.#out, this.#in, this.#move);
  element = html("div", { class: "stack" }, this.#window, this.#quoted);
  /** The least side at which the clues can be read. */
  #least = 0;
  #isZoomed = false;
  #table;
  #onMoving;

  /**
   * @param {HTMLTableElement} table
   * @param {(isMoving: boolean) => void} onMoving Told whether a drag scrolls, and must not paint.
   */
  constructor(table, onMoving) {
    this.#table = table;
    this.#onMoving = onMoving;
    this.#window.append(table);
    // Measuring may change the layout, which an observer must leave to the next frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#measure()));
    [this.#window, table].forEach((it) => observer.observe(it));
    table.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
      if (this.#move.ariaPressed === "true" && pointerType === "mouse" && buttons === 1) {
        this.#window.scrollBy(-movementX, -movementY);
      }
    });
  }

  /**
   * Fits a new sheet to the window.
   * @param {number} least The least side of a cell that suits it, in pixels.
   */
  reset(least) {
    [this.#least, this.#isZoomed] = [least, false];
    styled(this.#table, { least: `${least}px` }).style.removeProperty("--zoom");
    this.#window.classList.remove("overview");
    this.#setMoving(false);
    const { left, top } = this.#measure();
    this.#window.scrollTo(left, top);
  }

  /** @param {HTMLElement} cell */
  reveal(cell) {
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    // The clues above it must be on the screen too.
    this.#window.scrollIntoView({ block: "nearest" });
  }

  /**
   * Gives the clues of the present cell, which are shown in full if the window cuts any short.
   * @param {string[]} clues
   */
  quote(...clues) {
    fill(this.#quoted, ...clues.map((clue) => html("span", {}, clue)));
  }

  /** @param {boolean} isMoving */
  #setMoving(isMoving) {
    assign(this.#move, { "aria-pressed": String(isMoving) });
    this.#window.classList.toggle("moving", isMoving);
    this.#onMoving(isMoving);
  }

  #side() {
    return this.#table.querySelector("tbody td")?.getBoundingClientRect().width ?? 0;
  }

  /** @param {number} factor */
  #zoom(factor) {
    const [pane, old] = [this.#window, this.#side()];
    const middle = [
      (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth,
      (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight,
    ];
    let side = Math.min(LARGEST, Math.max(2, Math.round(old * factor)));
    // No step passes over the least side at which the clues show.
    if ((old - this.#least) * (side - this.#least) < 0) {
      side = this.#least;
    }
    this.#isZoomed = true;
    styled(this.#table, { zoom: `${side}px` });
    pane.classList.toggle("overview", side < this.#least);
    this.#measure();
    pane.scrollTo(
      middle[0] * pane.scrollWidth - pane.clientWidth / 2,
      middle[1] * pane.scrollHeight - pane.clientHeight / 2,
    );
  }

  /** Dresses the window for the sheet's size. Gives the pixels of the clues that scroll out of view. */
  #measure() {
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = this.#window;
    const corner = this.#table.tHead?.rows[0].cells[0];
    const [width, height] = [corner?.offsetWidth ?? 0, corner?.offsetHeight ?? 0];
    const [isWide, isTall] = [scrollWidth > clientWidth + 1, scrollHeight > clientHeight + 1];
    const left = isWide ? Math.max(0, Math.round(width - CLUES_SHARE * clientWidth)) : 0;
    const top = isTall ? Math.max(0, Math.round(height - CLUES_SHARE * clientHeight)) : 0;
    styled(this.#window, {
      "cut-left": `${-left}px`,
      "cut-top": `${-top}px`,
      "stuck-left": `${width - left}px`,
      "stuck-top": `${height - top}px`,
    });
    const side = this.#side();
    this.#window.classList.toggle("tiny", side < LETTER);
    this.#quoted.hidden = left + top === 0;
    this.tools.hidden = !(isWide || isTall || this.#isZoomed || side < FINGER);
    if (this.tools.hidden && side > 0) {
      this.#setMoving(false);
    }
    enable(this.#out, side > 2 && (isWide || isTall || side > this.#least));
    enable(this.#in, side < LARGEST);
    return { left, top };
  }
}
