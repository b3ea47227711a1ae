/** Steps through the search of a game tree. The address holds its `input`, `algorithm`, `root` and `step`. */

import {
  Segments,
  button,
  field,
  frame,
  note,
  offer,
  panel,
  row,
  select,
} from "../../shell/controls.js";
import { html } from "../../shell/dom.js";
import { Stepper } from "../../shell/stepper.js";
import { grouped, sentence } from "../../shell/words.js";
import { Work } from "../../shell/work.js";
import { Diagram } from "./diagram.js";

/** @import { tree } from "../../../types/protocol.js" */
/** @import { Address } from "../../shell/address.js" */
/** @import { Choices } from "../../shell/controls.js" */

/** @type {Choices} */
const SAMPLES = [
  ["[[3,12,8],[2,4,6],[14,5,2]]", "Two moves deep"],
  ["[[[5,8],[9,1]],[[2,4],[7,6]]]", "Three moves deep"],
  ["[[6,7,9],[4,8,5],[2,3,1]]", "The best move first"],
  ["[[3,2,1],[8,5,4],[9,7,6]]", "The best move last"],
  ["[5,[[[3,9],[7,8]],6]]", "A deep cut in an uneven tree"],
];
const BEAT_MS = 1100;
/** A larger tree could not be followed on a screen. */
const MOST_NODES = 400;

export class TreeLesson {
  #work = new Work();
  #diagram = new Diagram();
  #stepper = new Stepper(BEAT_MS, (step) =>
    this.#address.amend({ step: step ? String(step) : "" }),
  );
  #sample = select([], (input) => input && this.#address.go({ input, step: "" }));
  #input = html("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off" });
  #algorithm = new Segments(
    "Algorithm",
    [
      ["alphabeta", "Alpha-beta"],
      ["minimax", "Minimax"],
    ],
    (algorithm) => this.#address.go({ algorithm, step: "" }),
  );
  #root = new Segments(
    "Who moves first",
    [
      ["max", "MAX first"],
      ["min", "MIN first"],
    ],
    (root) => this.#address.go({ root, step: "" }),
  );
  element;
  #address;
  /** The request that `#answer` belongs to. */
  #asked = "";
  /** @type {tree.Solution | undefined} */
  #answer;

  /**
   * @param {Address} address
   * @param {Element} [switcher] It stands at the top of the first panel.
   */
  constructor(address, switcher) {
    this.#address = address;
    const load = () => address.go({ input: this.#input.value.trim(), step: "" });
    this.element = frame({
      title: "Laboratory",
      rules: "Follow minimax or alpha-beta through a game tree, a step at a time.",
      stage: [this.#diagram.element, this.#stepper.element, this.#work.element],
      panels: [
        panel(
          "Tree",
          switcher,
          field("Example", this.#sample),
          field("Leaves, as nested lists", this.#input),
          row(
            button("Load", load),
            button("Random tree", () => this.#generate()),
          ),
        ),
        panel(
          "Search",
          this.#algorithm.element,
          this.#root.element,
          note(
            "MAX’s triangles point up, and MIN’s down. The search goes from left to right, and alpha-beta cuts as soon as α ≥ β. Node 2.1 is the first child of the root’s second.",
          ),
        ),
      ],
    });
  }

  leave() {
    this.#work.stop();
    this.#stepper.pause();
  }

  async show() {
    this.#work.stop();
    const input = this.#address.get("input") || SAMPLES[0][0];
    const isSample = SAMPLES.some(([text]) => text === input);
    offer(this.#sample, isSample ? SAMPLES : [["", "Your own"], ...SAMPLES], input);
    this.#algorithm.pick(this.#address.get("algorithm"));
    const algorithm = this.#algorithm.value === "minimax" ? "minimax" : "alphabeta";
    const root = /** @type {const} */ (["max", "min"]).find(
      (it) => it === this.#address.get("root"),
    );
    if (this.#asked !== `${algorithm} ${root} ${input}`) {
      this.#input.value = input;
      [this.#asked, this.#answer] = ["", undefined];
      this.#root.pick(root ?? "");
      this.#stepper.hide();
      this.#diagram.element.hidden = true;
      const answer = await this.#work.demand("Searching", {
        family: "tree",
        verb: "solve",
        input,
        options: { algorithm, root, steps: 3 * MOST_NODES },
      });
      if (!answer) {
        return;
      }
      // Each node is a bracket or a number.
      if ((answer.tree.match(/\[|[^[\],]+/g) ?? []).length > MOST_NODES) {
        const excuse = `A tree of more than ${MOST_NODES} nodes is not drawn here.`;
        return this.#work.say(`${result(answer)} ${excuse}`, "doubt");
      }
      [this.#asked, this.#answer] = [`${algorithm} ${root} ${input}`, answer];
    }
    this.#draw();
  }

  #draw() {
    const [answer, steps] = [this.#answer, this.#answer?.steps];
    if (!answer || !steps) {
      return;
    }
    // One more position than steps shows the result.
    const length = steps.length + 1;
    const step = Math.min(length, Math.max(0, parseInt(this.#address.get("step")) || 0));
    this.#root.pick(answer.root);
    this.#diagram.element.hidden = false;
    this.#diagram.show(answer, steps.slice(0, step), step === length);
    this.#stepper.show(step, length);
    if (step === length) {
      this.#work.say(result(answer), "good");
    } else {
      const words = steps[step - 1]?.explanation ?? "step on, or work it out first and then check";
      // A capital alpha would pass for an A.
      this.#work.say(words.startsWith("α") ? `${words}.` : sentence(words));
    }
  }

  async #generate() {
    const made = await this.#work.demand("Making a tree", {
      family: "tree",
      verb: "generate",
      options: { depth: 3, branching: 2, root: this.#root.value === "min" ? "min" : "max" },
    });
    if (made?.tree) {
      this.#address.go({ input: made.tree, root: made.root ?? "", step: "" });
    }
  }
}

/** @param {tree.Solution} answer */
function result({ value, root, best_move, leaves = 0, leaves_seen = 0 }) {
  return (
    `The value is ${value}, and ${root.toUpperCase()}’s best move is ${best_move}. ` +
    `Leaves seen: ${grouped(leaves_seen)} of ${grouped(leaves)}.`
  );
}
