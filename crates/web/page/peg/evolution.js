/** The panel in which a genetic algorithm learns to play, with its chart. */

import { Chart } from "../shell/chart.js";
import { button, counter, field, note, panel, row, select } from "../shell/controls.js";
import { assign } from "../shell/dom.js";
import { THREADS } from "../shell/engine.js";
import { counted, grouped, stopped } from "../shell/words.js";
import { Work } from "../shell/work.js";

/** @import { Generation, Progress, peg } from "../../types/protocol.js" */
/** @import { Line } from "../shell/chart.js" */
/** @import { OrUnfinished } from "../shell/engine.js" */

/**
 * A position to learn from, and a way to show a play from there.
 * @typedef {{ input: string, goal: string, watch: (jumps: string[][], words: string) => void }} Start
 */

const GENOMES = /** @type {const} */ ([
  ["rules", "Weights of rules"],
  ["plays", "Lists of jumps"],
]);
/**
 * Settings under which there is learning to watch. Rules start from random weights and go through all
 * their generations, so they show it on any board. Plays stop at their first win, so they get little help.
 */
const SETTINGS = {
  rules: { population: 60, generations: 20 },
  plays: { population: 300, guidance: 0.25 },
};

export class Evolution {
  #genome = select(GENOMES);
  #population = counter(SETTINGS.rules.population, [2, 100_000]);
  #seed = counter(0, [0, 1_000_000]);
  #chart = new Chart(240);
  #work = new Work();
  #watch = button("Watch its best game", () => this.#replay?.(), { hidden: true });
  element = panel(
    "Let a machine learn it",
    note(
      "A genetic algorithm plays from your position, with no help from the solver. Fewer pegs left is fitter.",
    ),
    row(
      assign(field("What evolves", this.#genome), { class: "field wide" }),
      field("Population", this.#population),
      field("Seed", this.#seed),
      button("Evolve", () => this.#run()),
    ),
    this.#chart.element,
    this.#work.element,
    row(this.#watch),
  );
  /** @type {(() => void) | undefined} */
  #replay;
  #start;

  /** @param {() => Promise<Start | undefined>} start */
  constructor(start) {
    this.#start = start;
    this.#genome.addEventListener(
      "change",
      () => (this.#population.valueAsNumber = SETTINGS[this.#genomeName()].population),
    );
    this.reset();
  }

  /** Stops the run, and puts its chart away. */
  reset() {
    this.#work.stop();
    this.#work.say("");
    this.#chart.element.hidden = this.#work.element.hidden = this.#watch.hidden = true;
  }

  #genomeName() {
    return GENOMES[this.#genome.selectedIndex][0];
  }

  async #run() {
    const start = await this.#start();
    if (!start) {
      return;
    }
    this.reset();
    /** @type {Generation[]} */
    const generations = [];
    this.#chart.element.hidden = this.#work.element.hidden = false;
    this.#draw(generations);
    const [population, seed] = [this.#population.valueAsNumber, this.#seed.valueAsNumber];
    const options = {
      ...SETTINGS[this.#genomeName()],
      goal: start.goal,
      genome: this.#genomeName(),
      population,
      seed,
      threads: THREADS,
    };
    const onProgress = (/** @type {Progress} */ { generation }) => {
      if (generation) {
        generations.push(generation);
        this.#draw(generations);
      }
    };
    const lesson = await this.#work.ask(
      "Evolving",
      { family: "peg", verb: "evolve", input: start.input, options },
      { onProgress },
    );
    if (lesson) {
      this.#conclude(lesson, start);
    }
  }

  /**
   * @param {OrUnfinished<peg.Evolution>} lesson
   * @param {Start} start
   */
  #conclude(lesson, start) {
    const {
      jumps,
      generations = [],
      pegs_left: pegs = 0,
      first_win: win,
      random_play: random,
    } = lesson;
    if (!jumps) {
      return this.#work.say(stopped(lesson), "doubt");
    }
    this.#draw(generations, random?.games ? random.mean_pegs_left : undefined);
    const [games, left] = [counted(lesson.games_played, "game"), counted(pegs, "peg")];
    const words = win
      ? `It first won in game ${grouped(win)} of ${games}.`
      : `None of ${games} won; the best left ${left}.`;
    const means = [generations[0], generations.at(-1)].map((it) => it?.mean.toFixed(1));
    const trend =
      generations.length > 1
        ? `Over ${counted(generations.length, "generation")}, the mean went from ${means[0]} pegs left to ${means[1]}.`
        : "That was in the first generation, before anything was learnt.";
    this.#work.say(
      `${words} ${win || generations.length > 1 ? trend : ""}`.trim(),
      win ? "good" : "doubt",
    );
    this.#replay = () => start.watch(jumps, `The machine's best game leaves ${left}.`);
    this.#watch.hidden = false;
  }

  /**
   * @param {Generation[]} generations
   * @param {number} [random] The pegs that random play leaves.
   */
  #draw(generations, random) {
    const last = Math.max(5, generations.length - 1);
    /** @type {Line[]} */
    const lines = [
      {
        name: "best",
        series: 0,
        stroke: "solid",
        points: generations.map((it, index) => [index, it.best]),
      },
      {
        name: "mean",
        series: 1,
        stroke: "dashed",
        points: generations.map((it, index) => [index, it.mean]),
      },
    ];
    if (random !== undefined) {
      lines.push({
        name: "random play",
        series: 5,
        stroke: "dotted",
        points: [
          [0, random],
          [last, random],
        ],
      });
    }
    const best = generations.at(-1)?.best.toFixed(1) ?? "unknown";
    this.#chart.draw({
      x: { label: "generation", most: last },
      y: {
        label: "pegs left",
        most: Math.max(2, random ?? 0, ...generations.map((it) => it.mean)),
      },
      lines,
      description: `Fitness over ${counted(generations.length, "generation")}; the latest best is ${best}`,
    });
  }
}
