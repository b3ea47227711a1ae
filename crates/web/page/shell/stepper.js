/** Steps through a list of moves, by hand or as a film. */

import { enable, icon, iconButton } from "./controls.js";
import { assign, fill, html } from "./dom.js";
import { grouped } from "./words.js";

/** A longer film takes several moves at each beat. */
const MOST_BEATS = 300;

export class Stepper {
  #first = iconButton("first", "To the start", () => this.seek(0));
  #back = iconButton("back", "One move back", () => this.seek(this.#position - 1));
  #toggle = iconButton("play", "Play", () =>
    this.isPlaying ? this.seek(this.#position) : this.play(),
  );
  #forward = iconButton("forward", "One move on", () => this.seek(this.#position + 1));
  #last = iconButton("last", "To the end", () => this.seek(this.#length));
  #slider = html("input", { type: "range", min: 0, "aria-label": "Move" });
  #count = html("span", { class: "count" });
  element = html(
    "div",
    { class: "stepper", role: "group", "aria-label": "Step through the moves", hidden: true },
    html("div", {}, this.#first, this.#back, this.#toggle, this.#forward, this.#last),
    html("div", {}, this.#slider, this.#count),
  );
  #position = 0;
  #length = 0;
  #timer = 0;
  /** Where it last asked to go. Any other move is the visitor's, and ends the film. */
  #frame = 0;
  /** Where the visitor's own moves left the board. */
  #own = 0;
  #beat;
  #onStep;

  /**
   * @param {number} beat The milliseconds that a move takes in the film.
   * @param {(position: number) => void} onStep Asked to go to the board after so many moves.
   */
  constructor(beat, onStep) {
    this.#beat = beat;
    this.#onStep = onStep;
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  /** Whether the board shows moves that were only watched. */
  get isAhead() {
    return !this.element.hidden && this.#position !== this.#own;
  }

  /**
   * @param {number} position
   * @param {number} length
   */
  show(position, length) {
    [this.#position, this.#length, this.element.hidden] = [position, length, false];
    assign(this.#slider, { max: length }).valueAsNumber = position;
    this.#count.textContent = `${grouped(position)} / ${grouped(length)}`;
    [this.#first, this.#back].forEach((it) => enable(it, position > 0));
    [this.#forward, this.#last].forEach((it) => enable(it, position < length));
    if (position >= length || position !== this.#frame) {
      this.pause();
    }
    if (position !== this.#frame) {
      this.#own = this.#frame = position;
    }
  }

  hide() {
    this.pause();
    this.element.hidden = true;
    this.#own = this.#frame = 0;
  }

  /**
   * Plays a new list of moves, which begins at the visitor's position.
   * @param {number} length
   */
  start(length) {
    this.#own = this.#frame = 0;
    this.show(0, length);
    this.play();
  }

  /**
   * Takes back the moves that were only watched, so that the next search starts from the visitor's
   * own position and not from where the playback stopped.
   */
  rewind() {
    this.pause();
    if (this.isAhead) {
      this.seek(this.#own);
    }
  }

  play() {
    this.pause();
    const stride = Math.ceil(this.#length / MOST_BEATS);
    const go = (/** @type {number} */ frame) => this.#onStep((this.#frame = frame));
    const step = () => go(Math.min(this.#length, this.#position + stride));
    this.#timer = setInterval(step, stride > 1 ? this.#beat / 2 : this.#beat);
    this.#dress("pause", "Pause");
    go(this.#position < this.#length ? this.#position : 0);
    // The button that started it may have been put away.
    if (!document.activeElement?.checkVisibility()) {
      this.#toggle.focus();
    }
  }

  pause() {
    if (this.isPlaying) {
      clearInterval(this.#timer);
      this.#timer = 0;
      this.#dress("play", "Play");
    }
  }

  /**
   * @param {"play" | "pause"} name
   * @param {string} label
   */
  #dress(name, label) {
    fill(assign(this.#toggle, { "aria-label": label, title: label }), icon(name));
  }

  /** @param {number} position */
  seek(position) {
    this.pause();
    this.#onStep((this.#frame = position));
  }
}
