/** A search's steps, as what is marked and said at each. */

import { html } from "../../shell/dom.js";
import { counted, sentence, stopped } from "../../shell/words.js";
import { amount } from "./map.js";

/** @import { graph, Node as SearchNode } from "../../../types/protocol.js" */
/** @import { Tone } from "../../shell/work.js" */
/** @import { Marks } from "./map.js" */

const MOST_ROWS = 40;

export class Story {
  #answer;
  #steps;
  #start;

  /**
   * @param {graph.Route} answer
   * @param {string} from
   */
  constructor(answer, from) {
    this.#answer = answer;
    this.#steps = answer.steps ?? [];
    this.#start = this.#steps[0] ?? { state: from, g: 0, h: 0, f: 0 };
  }

  /** The start is position 0, each expansion has one, and the last is the result. */
  get length() {
    return this.#steps.length + 1;
  }

  /**
   * @param {number} position
   * @returns {SearchNode[]}
   */
  #frontier(position) {
    return this.#steps[Math.min(position, this.#steps.length) - 1]?.frontier ?? [this.#start];
  }

  /**
   * An expanded vertex shows the number of its step. Each iteration starts with a clean map.
   * @param {number} position
   * @returns {Marks}
   */
  marks(position) {
    /** @type {Marks} */
    const marks = { vertices: new Map(), tree: [], route: [] };
    const [done, frontier] = [this.#steps.slice(0, position), this.#frontier(position)];
    /** @type {Map<string, [string, string] | undefined>} */
    const links = new Map();
    const link = (/** @type {SearchNode} */ { state, parent, backward }) => {
      const other = parent ? this.#steps[parent - 1].state : undefined;
      links.set(
        state,
        other === undefined ? undefined : backward ? [state, other] : [other, state],
      );
    };
    done.forEach((step, index) => {
      if (step.bound === done.at(-1)?.bound) {
        const kind = index + 1 === position ? "current" : "expanded";
        marks.vertices.set(step.state, { kind, text: String(index + 1) });
        link(step);
      }
    });
    for (const node of frontier.toReversed()) {
      if (marks.vertices.get(node.state)?.kind !== "current") {
        marks.vertices.set(node.state, { kind: "waiting", text: "" });
        link(node);
      }
    }
    marks.tree = [...links.values()].filter((it) => it !== undefined);
    marks.route = position === this.length ? (this.#answer.route ?? []) : [];
    return marks;
  }

  /** @param {number} position */
  table(position) {
    const headings = ["Vertex", "g", "h", "f"].map((it) => html("th", { scope: "col" }, it));
    const frontier = this.#frontier(position);
    const rows = frontier
      .slice(0, MOST_ROWS)
      .map(({ state, g, h, f, parent, backward }) =>
        html(
          "tr",
          { class: parent === position && "new" },
          html("th", { scope: "row" }, state, backward && " (from the goal)"),
          ...[g, h, f].map((value) => html("td", {}, amount(value))),
        ),
      );
    const head = html("thead", {}, html("tr", {}, ...headings));
    const part = rows.length < frontier.length ? `: ${rows.length} of ${frontier.length}` : "";
    const caption = html(
      "caption",
      {},
      rows.length === 0 ? "The frontier is empty" : `Frontier, the next first${part}`,
    );
    return html("table", {}, caption, head, html("tbody", {}, ...rows));
  }

  /**
   * @param {number} position
   * @returns {[string, Tone]}
   */
  words(position) {
    const { status, route, cost, optimal, explanation, stats } = this.#answer;
    if (position === 0) {
      return [`The search starts at ${this.#start.state}.`, "plain"];
    }
    if (position < this.length) {
      const { state, g, h, f, bound } = this.#steps[position - 1];
      const within = bound === undefined ? "" : `, within the bound ${amount(bound ?? 0)}`;
      const figures = `g = ${amount(g)}, h = ${amount(h)}, f = ${amount(f)}`;
      return [`Step ${position} expands ${state}${within}: ${figures}.`, "plain"];
    }
    const rest = stats.expanded - this.#steps.length;
    const later = rest > 0 ? `${counted(rest, "more step")} follow. ` : "";
    if (route) {
      const verdict = optimal ? "the least possible" : "but a cheaper route exists";
      return [
        `${later}${route.join(" → ")} costs ${cost}, ${verdict}.`,
        optimal ? "good" : "doubt",
      ];
    }
    return status === "unsolvable"
      ? [later + sentence(explanation ?? "there is no route"), "bad"]
      : [later + stopped(this.#answer), "doubt"];
  }
}
