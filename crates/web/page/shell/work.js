/** What a view says under its board, and the one job that it may be waiting for. */

import { button } from "./controls.js";
import { assign, html } from "./dom.js";
import { Refusal, ask, demand, sleep } from "./engine.js";
import { counted, sentence } from "./words.js";

/** @import { Progress } from "../../types/protocol.js" */
/** @import { Call, Exact } from "./engine.js" */
/** @typedef {"plain" | "good" | "bad" | "doubt"} Tone */

/** Work that ends sooner shows no progress, which would only flicker. */
const QUIET_MS = 250;

/**
 * Whether the visitor's last act was on a control away from the board, and no error has answered it yet.
 * On a phone the status is then out of sight. While they play or paint, the page must hold still.
 */
let isAway = true;
for (const type of ["pointerdown", "keydown", "click", "change"]) {
  const notice = (/** @type {Event} */ { target }) => {
    const isAct =
      target instanceof Element &&
      (type === "change" || (type === "click" && target.closest("button")));
    isAway = Boolean(isAct && !target.closest(".table"));
  };
  addEventListener(type, notice, { capture: true });
}

export class Work {
  #words = html("p", { class: "status", role: "status" });
  #label = html("span", { class: "doing" });
  #detail = html("span", { class: "detail" });
  #cancel = button("Cancel", () => this.#giveUp(), { title: "Cancel (Esc)" });
  #progress = html(
    "div",
    { class: "progress", hidden: true },
    html("span", { class: "spinner", role: "progressbar", "aria-label": "Working" }),
    html("p", {}, this.#label, " ", this.#detail),
    this.#cancel,
  );
  element = html("div", { class: "work" }, this.#words, this.#progress);
  /** @type {AbortController | undefined} */
  #running;
  /** @type {EventTarget | null} */
  #lastFocus = null;

  constructor() {
    addEventListener("keydown", (event) => event.key === "Escape" && this.#giveUp());
    this.#cancel.addEventListener("focus", (event) => (this.#lastFocus = event.relatedTarget));
  }

  /**
   * @param {string} words
   * @param {Tone} [tone]
   */
  say(words, tone = "plain") {
    assign(this.#words, { "data-tone": tone });
    if (this.#words.textContent !== words) {
      this.#words.textContent = words;
    }
    if (tone === "bad" && isAway) {
      isAway = false;
      this.element.scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * Runs `job` in the place of whatever was running. If it is cancelled, replaced or refused, the
   * result is `null`, and whatever needs saying has been said.
   * @template T
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<T>} job
   * @param {number} [quiet] The milliseconds before its progress shows.
   */
  async during(label, job, quiet = QUIET_MS) {
    this.stop();
    const running = (this.#running = new AbortController());
    this.#label.textContent = `${label}…`;
    this.#detail.textContent = "";
    setTimeout(() => this.#running === running && (this.#progress.hidden = false), quiet);
    try {
      const result = await job(running.signal);
      return running.signal.aborted ? null : result;
    } catch (error) {
      if (running.signal.aborted) {
        return null;
      }
      if (!(error instanceof Refusal)) {
        throw error;
      }
      this.say(sentence(error.message), "bad");
      return null;
    } finally {
      if (this.#running === running) {
        this.stop();
      }
    }
  }

  /**
   * As `during`, for one request.
   * @template {Call} R
   * @param {string} label
   * @param {Exact<R>} request
   * @param {object} [manner]
   * @param {(progress: Progress) => void} [manner.onProgress]
   * @param {number} [manner.pause] The answer is held back, unannounced, for so many milliseconds.
   */
  ask(label, request, { onProgress, pause = 0 } = {}) {
    const report = (/** @type {Progress} */ progress) => {
      this.#report(progress);
      onProgress?.(progress);
    };
    const job = async (/** @type {AbortSignal} */ signal) => {
      const [answer] = await Promise.all([ask(request, signal, report), pause && sleep(pause)]);
      return answer;
    };
    return this.during(label, job, pause + QUIET_MS);
  }

  /**
   * As `ask`, for a verb that does not search. A limit that stops it counts as a refusal.
   * @template {Call} R
   * @param {string} label
   * @param {Exact<R>} request
   */
  demand(label, request) {
    return this.during(label, (signal) => demand(request, signal, (it) => this.#report(it)));
  }

  /** Ends the job, if there is one, without a word. */
  stop() {
    this.#running?.abort();
    this.#running = undefined;
    const back = this.#lastFocus;
    if (
      document.activeElement === this.#cancel &&
      (back instanceof HTMLElement || back instanceof SVGElement)
    ) {
      back.focus({ preventScroll: true });
    }
    this.#progress.hidden = true;
  }

  /** @param {Progress} progress */
  #report({ stage, stats }) {
    const parts = [
      stage,
      stats?.expanded && counted(stats.expanded, "node"),
      stats && `${(stats.seconds ?? 0).toFixed(0)} s`,
    ];
    this.#detail.textContent = parts.filter(Boolean).join(" · ") || this.#detail.textContent;
  }

  #giveUp() {
    if (this.#running) {
      this.stop();
      this.say("Cancelled.");
    }
  }
}
