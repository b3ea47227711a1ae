/**
 * The panel that turns a picture into a drawing. The address's `picture` holds the picture's id and the
 * panel's settings, as `id,across,colours,threshold,invert`.
 */

import { checkbox, counter, field, note, panel, row } from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { Refusal, demand } from "../shell/engine.js";
import { base64Of, chooser, stemOf } from "../shell/files.js";
import { storePicture, storedPicture } from "./pictures.js";
import { LONGEST_SIDE, fromJson, lettered, writeCells, writeInks } from "./puzzle.js";

/** @import { Values } from "../shell/address.js" */
/** @import { Work } from "../shell/work.js" */

const ACCEPT = "image/png,image/jpeg,image/gif,.pbm,.pgm,.ppm";

export class Tracer {
  #across = counter(30, [2, LONGEST_SIDE], () => this.#trace());
  #colours = counter(1, [1, 8], () => this.#trace());
  #threshold = html("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    max: 255,
    placeholder: "auto",
  });
  #invert = checkbox("Fill the light parts", () => this.#trace());
  #remark = note();
  element = panel(
    "From a picture",
    row(chooser("Choose a picture…", (file) => this.open(file), { accept: ACCEPT })),
    note("Or drop one here: PNG, JPEG, GIF or PBM."),
    row(
      field("Cells across", this.#across),
      field("Colours", this.#colours),
      field("Threshold", this.#threshold),
    ),
    this.#invert.element,
    this.#remark,
  );
  /** The address's `picture` that the controls agree with. */
  #shown = "";
  /** @type {File | undefined} A picture that was opened, and has not yet become a drawing. */
  #fresh;
  /** The picture that was opened last, in Base64, in case the browser would not store it. */
  #held = { id: "", content: "", isStored: true };
  #work;
  #onTrace;

  /**
   * @param {Work} work
   * @param {(changes: Values, isNew: boolean) => void} onTrace
   */
  constructor(work, onTrace) {
    this.#work = work;
    this.#onTrace = onTrace;
    this.#threshold.addEventListener("change", () => {
      const level = Math.min(255, Math.max(0, Math.round(this.#threshold.valueAsNumber)));
      this.#threshold.value = Number.isNaN(level) ? "" : String(level);
      this.#trace();
    });
  }

  /** @param {string} picture As the address has it. */
  show(picture) {
    const [id, across, colours, threshold = "", invert] = picture.split(",");
    if (picture && picture !== this.#shown) {
      this.#across.valueAsNumber = Number(across) || 30;
      this.#colours.valueAsNumber = Number(colours) || 1;
      this.#threshold.value = /^\d+$/.test(threshold) ? threshold : "";
      this.#invert.input.checked = invert === "1";
    }
    [this.#shown, this.#fresh] = [picture, undefined];
    this.#greyOut();
    this.#remark.hidden = !picture;
    this.#remark.textContent =
      id === this.#held.id && !this.#held.isStored
        ? "This browser would not store the picture. After a reload, choose it again to change these."
        : "Changing these traces the picture again. Undo brings back what you painted.";
  }

  /** @param {File} file */
  open(file) {
    this.#fresh = file;
    return this.#trace();
  }

  #greyOut() {
    this.#invert.input.disabled = this.#threshold.disabled = this.#colours.valueAsNumber > 1;
  }

  async #trace() {
    const fresh = this.#fresh;
    this.#greyOut();
    const changes =
      (fresh || this.#shown) &&
      (await this.#work.during("Tracing the picture", (signal) => this.#draw(fresh, signal)));
    if (changes) {
      this.#shown = changes.picture;
      this.#onTrace(changes, fresh !== undefined);
    }
  }

  /**
   * @param {File | undefined} fresh
   * @param {AbortSignal} signal
   * @returns {Promise<Values>}
   */
  async #draw(fresh, signal) {
    const id = fresh ? Date.now().toString(36) : this.#shown.split(",")[0];
    const [width, colours] = [this.#across.valueAsNumber, this.#colours.valueAsNumber];
    const [level, invert] = [this.#threshold.value, this.#invert.input.checked];
    const content = fresh ? await base64Of(fresh) : await this.#recall(id);
    const inking =
      colours > 1 ? { colours } : { invert, threshold: level ? Number(level) : undefined };
    const made = await demand(
      {
        family: "nonogram",
        verb: "make",
        input_base64: content,
        options: { width, ...inking, no_mending: true, output_format: "json" },
      },
      signal,
    );
    const grid = made.grid ?? [];
    if (grid.length > LONGEST_SIDE) {
      throw new Refusal(
        `that makes ${grid.length} rows, and a drawing has at most ${LONGEST_SIDE}. Choose fewer cells across`,
      );
    }
    if (fresh) {
      this.#held = { id, content, isStored: await storePicture(id, content) };
    }
    const puzzle = fromJson(made.output ?? "");
    return {
      drawing: writeCells(lettered(grid, puzzle)),
      pens: writeInks(puzzle.inks),
      picture: [id, width, colours, level, invert ? "1" : ""].join(","),
      ...(fresh && { name: stemOf(fresh), credits: "" }),
    };
  }

  /** @param {string} id */
  async #recall(id) {
    const content = id === this.#held.id ? this.#held.content : await storedPicture(id);
    if (content === undefined) {
      throw new Refusal("this browser does not have the drawing's picture. Choose it again");
    }
    return content;
  }
}
