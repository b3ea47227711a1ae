/**
 * A search on a graph, step by step. The address holds the `input`, its `estimates`, whether it is `directed`,
 * the ends `from` and `to`, the `algorithm` and the `step`.
 */

import {
  button,
  checkbox,
  field,
  frame,
  note,
  offer,
  panel,
  row,
  select,
} from "../../shell/controls.js";
import { fill, html } from "../../shell/dom.js";
import { ask, demand } from "../../shell/engine.js";
import { Stepper } from "../../shell/stepper.js";
import { sentence } from "../../shell/words.js";
import { Work } from "../../shell/work.js";
import { titleOf } from "../families.js";
import { EXAMPLES } from "./examples.js";
import { GraphMap, MOST_EDGES, MOST_VERTICES } from "./map.js";
import { Story } from "./story.js";

/** @import { Address } from "../../shell/address.js" */
/** @typedef {Omit<(typeof EXAMPLES)[number], "title">} Question */

const ALGORITHMS =
  "astar greedy dijkstra bfs dfs iddfs bidirectional weighted-astar idastar beam:2";
const BEAT_MS = 1100;
/** An algorithm with no memory may go round a cycle for ever. */
const MOST_NODES = 100_000;

export class GraphLesson {
  #work = new Work();
  #map = new GraphMap();
  #frontier = html("div", { class: "frontier" });
  #stepper = new Stepper(BEAT_MS, (step) => this.#address.amend({ step: String(step || "") }));
  #example = select([], (index) => index && this.#pose(EXAMPLES[Number(index)]));
  #edges = html("textarea", { rows: 6, spellcheck: "false", autocapitalize: "off" });
  #estimates = html("textarea", { rows: 4, spellcheck: "false", autocapitalize: "off" });
  #directed = checkbox("Edges go one way only", () => this.#enter());
  #from = select([], (from) => this.#pose({ ...this.#question(), from }));
  #to = select([], (to) => this.#pose({ ...this.#question(), to }));
  #algorithm = select([], (algorithm) => this.#address.go({ algorithm, step: "" }));
  #order = note();
  #verdict = note();
  element;
  #address;
  /** @type {{ key: string, story?: Story } | undefined} */
  #shown;

  /**
   * @param {Address} address
   * @param {Element} switcher The choice of the Laboratory's puzzle.
   */
  constructor(address, switcher) {
    this.#address = address;
    this.element = frame({
      title: "Laboratory",
      rules: "Step through a search on a graph, and watch its frontier.",
      stage: [
        this.#stepper.element,
        this.#work.element,
        html("div", { class: "graph-bench" }, html("div", {}, this.#map.element, this.#frontier)),
        note(
          "A number gives the step that expanded a vertex. Yellow vertices wait in the frontier.",
        ),
      ],
      panels: [
        panel("Puzzle", switcher, field("Example", this.#example)),
        panel(
          "Search",
          field("Algorithm", this.#algorithm),
          row(field("From", this.#from), field("To", this.#to)),
          this.#order,
        ),
        panel(
          "Graph",
          field("Edges, one on each line: A,B,2", this.#edges),
          this.#directed.element,
          field("Estimates, if any: A,3", this.#estimates),
          row(button("Draw", () => this.#enter())),
          this.#verdict,
        ),
      ],
    });
  }

  leave() {
    this.#work.stop();
    this.#stepper.pause();
    this.#shown = this.#shown?.story && this.#shown;
  }

  /** @returns {Question} */
  #question() {
    const [input, estimates, from, to, directed] = [
      "input",
      "estimates",
      "from",
      "to",
      "directed",
    ].map((key) => this.#address.get(key));
    return input ? { input, estimates, from, to, directed: directed && "1" } : EXAMPLES[0];
  }

  /** @param {Question} question */
  #pose({ input, estimates, from, to, directed }) {
    this.#address.go({ input, estimates, from, to, directed, step: "" });
  }

  /** Takes what is typed. An example's estimates are of no use on another graph, and go with it. */
  #enter() {
    const [input, typed] = [this.#edges.value.trim(), this.#estimates.value.trim()];
    const isLeftOver = EXAMPLES.some(
      (it) => it.estimates === typed && !input.includes(it.from) && !input.includes(it.to),
    );
    const directed = this.#directed.input.checked ? "1" : "";
    this.#shown = undefined;
    return input
      ? this.#pose({ ...this.#question(), input, estimates: isLeftOver ? "" : typed, directed })
      : this.#work.say("Type the edges of a graph, such as A,B,2.", "bad");
  }

  async show() {
    const question = this.#question();
    const usual = question.estimates ? "astar" : "dijkstra";
    const names = ALGORITHMS.split(" ");
    offer(
      this.#algorithm,
      names.map((it) => [it, titleOf(it)]),
      this.#address.get("algorithm") || usual,
    );
    const { input, estimates, from, to, directed } = question;
    const key = JSON.stringify([input, estimates, from, to, directed, this.#algorithm.value]);
    if (this.#shown?.key !== key) {
      const shown = (this.#shown = { key });
      this.#fillIn(question);
      const story = await this.#work.during("Searching", (signal) =>
        this.#search(question, signal),
      );
      Object.assign(shown, { story: story ?? undefined });
    }
    const story = this.#shown?.story;
    if (story) {
      const position = Math.min(
        Math.max(Math.trunc(Number(this.#address.get("step"))) || 0, 0),
        story.length,
      );
      this.#map.mark(story.marks(position));
      fill(this.#frontier, story.table(position));
      this.#work.say(...story.words(position));
      this.#stepper.show(position, story.length);
    }
  }

  /** @param {Question} question */
  #fillIn({ input, estimates, directed }) {
    const example = EXAMPLES.findIndex((it) => it.input === input && it.estimates === estimates);
    const examples = EXAMPLES.map(
      ({ title }, index) => /** @type {const} */ ([String(index), title]),
    );
    offer(this.#example, example < 0 ? [["", "Your own"], ...examples] : examples, String(example));
    [this.#edges.value, this.#estimates.value] = [input, estimates];
    this.#directed.input.checked = Boolean(directed);
    this.#stepper.hide();
    this.#map.set([], [], ["", ""]);
    [this.#frontier, this.#order, this.#verdict].forEach((it) => fill(it));
  }

  /**
   * Draws the graph, searches it and checks its estimates.
   * @param {Question} question
   * @param {AbortSignal} signal
   */
  async #search(question, signal) {
    const [{ input }, undirected] = [question, !question.directed];
    const family = "graph";
    const { output } = await demand(
      { family, verb: "convert", input, options: { undirected, output_format: "json-edges" } },
      signal,
    );
    /** @type {{ vertices: string[], edges: [string, string, number?][] }} */
    const graph = JSON.parse(output ?? "");
    const names = graph.vertices.map(String);
    const choices = names.map((name) => /** @type {const} */ ([name, name]));
    const from = offer(this.#from, choices, question.from).value;
    const to = offer(
      this.#to,
      choices,
      names.includes(question.to) ? question.to : (names.at(-1) ?? ""),
    ).value;
    if (names.length <= MOST_VERTICES && graph.edges.length <= MOST_EDGES) {
      const place = (/** @type {string} */ name) => names.indexOf(String(name));
      const edges = graph.edges.map(([one, other, weight]) => ({
        from: place(one),
        to: place(other),
        weight,
      }));
      this.#map.set(names, edges, [from, to]);
    } else {
      fill(this.#map.element, note(`Graphs of up to ${MOST_VERTICES} vertices are drawn.`));
    }
    const [heuristic, algorithm] = [question.estimates || undefined, this.#algorithm.value];
    const options = {
      undirected,
      from,
      to,
      heuristic,
      algorithm,
      steps: true,
      node_limit: MOST_NODES,
    };
    const answer = await ask({ family, verb: "route", input, options }, signal);
    fill(this.#order, answer.order && sentence(answer.order));
    if (heuristic) {
      const check = await ask(
        { family, verb: "check-heuristic", input, options: { undirected, to, heuristic } },
        signal,
      );
      const verdict = check.consistent
        ? "the estimates are admissible and consistent"
        : check.admissible
          ? `the estimates are admissible, but not consistent: ${check.consistent_counterexample}`
          : check.admissible_counterexample &&
            `the estimates are not admissible: ${check.admissible_counterexample}`;
      fill(this.#verdict, verdict && sentence(verdict));
    }
    return new Story(answer, from);
  }
}
