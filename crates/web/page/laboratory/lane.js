/** One algorithm in the race: its counters, and its frontier as it grew. */

import { Chart } from "../shell/chart.js";
import { assign, html } from "../shell/dom.js";
import { counted, grouped } from "../shell/words.js";
import { titleOf } from "./families.js";

/** @import { Progress, Run, Stats } from "../../types/protocol.js" */
/** @import { Plot } from "../shell/chart.js" */
/** @typedef {{ stats: Stats, frontier: number }} Sample */
/** @typedef {{ title: string, series: number, run: Run, csv: string, plot: Plot }} Ended */

/** @param {Run} run */
export function resultOf({ status, reason, length }) {
  return status === "solved" ? `solved in ${counted(length ?? 0, "move")}` : `${status}: ${reason}`;
}

const TONES = {
  solved: "good",
  done: "good",
  unsolvable: "bad",
  stopped: "doubt",
  rejected: undefined,
  invalid: undefined,
};

export class Lane {
  #chart = new Chart(150);
  #values = {
    Expanded: html("dd"),
    Generated: html("dd"),
    Frontier: html("dd"),
    "Most held": html("dd"),
  };
  #state = html("p", { class: "status" }, "waiting");
  /** @type {Sample[]} */
  #samples = [];
  /** @type {Run | undefined} */
  run;
  #csv = "";
  /** @type {Plot | undefined} */
  #plot;
  element;
  algorithm;
  series;

  /**
   * @param {string} algorithm
   * @param {number} series
   */
  constructor(algorithm, series) {
    this.algorithm = algorithm;
    this.series = series;
    const counters = Object.entries(this.#values).map(([name, value]) =>
      html("div", {}, html("dt", {}, name), value),
    );
    const title = html("h2", {}, titleOf(algorithm));
    this.element = html(
      "section",
      { class: `lane series-${series % 8}` },
      title,
      this.#state,
      this.#chart.element,
      html("dl", {}, ...counters),
    );
  }

  /** @param {Progress} progress */
  record({ stats, frontier }) {
    if (
      stats &&
      typeof frontier === "number" &&
      stats.expanded >= (this.#samples.at(-1)?.stats.expanded ?? 0)
    ) {
      this.#samples.push({ stats, frontier });
    }
  }

  /**
   * @param {Run} run
   * @param {string} csv The heading, and the run's row.
   */
  finish(run, csv) {
    [this.run, this.#csv] = [run, csv];
    // A search that has tried everything has nothing waiting, whatever the last sample saw.
    if (run.reason === "exhaustion") {
      this.#samples.push({ stats: run.stats, frontier: 0 });
    }
  }

  /** @returns {Ended | undefined} */
  get ended() {
    const [{ run, series }, plot] = [this, this.#plot];
    return run && plot && { title: titleOf(this.algorithm), series, run, csv: this.#csv, plot };
  }

  /** How far its chart reaches, as far as is known. */
  get reach() {
    const samples = this.#samples;
    return {
      expanded: samples.at(-1)?.stats.expanded ?? 0,
      frontier: Math.max(0, ...samples.map((it) => it.frontier)),
    };
  }

  /**
   * Shows it as it stood after `clock` expansions, or as far as it has come. Says whether that is its end.
   * @param {number} clock
   * @param {{ expanded: number, frontier: number }} most The scales that all lanes share.
   */
  show(clock, most) {
    const samples = this.#samples.filter((sample) => sample.stats.expanded <= clock);
    const [last, run] = [
      samples.at(-1),
      this.run && this.run.stats.expanded <= clock ? this.run : undefined,
    ];
    const stats = run?.stats ?? last?.stats;
    const counts = [stats?.expanded, stats?.generated, last?.frontier, stats?.peak_states];
    Object.values(this.#values).forEach(
      (value, index) => (value.textContent = grouped(counts[index] ?? 0)),
    );
    if (last && last.stats.expanded !== stats?.expanded) {
      this.#values.Frontier.textContent = `about ${grouped(Number(last.frontier.toPrecision(2)))}`;
    }
    this.#state.textContent = run ? resultOf(run) : last ? "searching" : "waiting";
    assign(this.#state, { "data-tone": run && TONES[run.status] });
    this.#plot = {
      x: { label: "nodes expanded", most: most.expanded, isLogarithmic: true },
      y: { label: "frontier", most: most.frontier, isLogarithmic: true },
      lines: [
        {
          name: "frontier",
          series: this.series,
          stroke: "filled",
          points: samples.map((it) => [it.stats.expanded, it.frontier]),
        },
      ],
      description: `The frontier of ${titleOf(this.algorithm)}, against the nodes expanded`,
    };
    this.#chart.draw(this.#plot);
    return run !== undefined;
  }

  /** @param {string} words What stands in the place of a result, unless it has one. */
  abandon(words) {
    if (!this.#state.dataset.tone) {
      this.#state.textContent = words;
    }
  }
}
