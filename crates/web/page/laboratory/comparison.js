/** Several algorithms on one puzzle. The address holds the `family`, its `input`, the `algorithms` and the `limit` of nodes. */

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
} from "../shell/controls.js";
import { assign, fill, html } from "../shell/dom.js";
import { counted, grouped } from "../shell/words.js";
import { Work } from "../shell/work.js";
import { FAMILIES, titleOf } from "./families.js";
import { Lane } from "./lane.js";
import { race } from "./race.js";
import { finding, results } from "./results.js";

/** @import { Address } from "../shell/address.js" */
/** @import { Choices } from "../shell/controls.js" */
/** @import { Tone } from "../shell/work.js" */

/** @type {Choices} */
const LIMITS = [1_000_000, 100_000, 5_000_000, 50_000_000].map((nodes) => [
  String(nodes),
  grouped(nodes),
]);
const MOST_LANES = 16;

export class Comparison {
  #work = new Work();
  #family = FAMILIES.tiles;
  #switcher = html("div");
  #sample = select([], (input) => input && this.#address.go({ input }));
  #input = html("input", { type: "text", spellcheck: "false", autocapitalize: "off" });
  #inputField = field("Board", this.#input);
  #limit = select(LIMITS, (limit) => this.#address.go({ limit }));
  #choices = html("div");
  #other = html("input", {
    type: "text",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "beam:10",
  });
  #specimen = html("div", { class: "specimen", inert: true });
  #lanes = html("div", { class: "lanes" });
  #results = html("div", { hidden: true });
  element = frame({
    title: "Laboratory",
    rules: "Set textbook algorithms on one puzzle, and watch what each needs.",
    stage: [
      html(
        "div",
        { class: "bench" },
        this.#specimen,
        html(
          "div",
          { class: "stack" },
          row(button("Run", () => this.#run(), { class: "primary" })),
          this.#work.element,
        ),
      ),
    ],
    below: [this.#lanes, this.#results],
    panels: [
      panel("Puzzle", this.#switcher, field("Example", this.#sample), this.#inputField),
      panel(
        "Algorithms",
        this.#choices,
        field("Add one by name", this.#other),
        field("Most nodes for each", this.#limit),
        note(
          "The proofs that need no search are skipped, so an unsolvable puzzle shows what it costs to find that out.",
        ),
      ),
    ],
  });
  #address;
  #drawn = "";
  /**
   * The last race. It is shown for as long as the choices, which `key` joins, are its own.
   * @type {{ key: string, status?: [string, Tone] } | undefined}
   */
  #race;
  /** @type {Map<string, ReturnType<typeof checkbox>>} */
  #boxes = new Map();

  /**
   * @param {Address} address
   * @param {Element} switcher The choice of the Laboratory's puzzle.
   */
  constructor(address, switcher) {
    fill(this.#switcher, switcher);
    this.#address = address;
    this.#input.addEventListener("change", () => address.go({ input: this.#input.value }));
    this.#other.addEventListener("change", () => {
      this.#choose([...this.#chosen(), ...this.#other.value.toLowerCase().split(/[,\s]+/)]);
      this.#other.value = "";
    });
  }

  leave() {
    this.#work.stop();
  }

  async show() {
    this.#work.stop();
    const name = this.#address.get("family");
    const family = (this.#family = Object.hasOwn(FAMILIES, name) ? FAMILIES[name] : FAMILIES.tiles);
    const [input, chosen] = [
      (this.#input.value = this.#address.get("input") || family.samples[0][0]),
      this.#chosen(),
    ];
    offer(
      this.#sample,
      family.samples.some(([text]) => text === input)
        ? family.samples
        : [["", "Your own"], ...family.samples],
      input,
    );
    offer(this.#limit, LIMITS, this.#address.get("limit"));
    this.#inputField.children[0].textContent = family.inputName;
    assign(this.#input, { "aria-label": family.inputName });
    this.#tick([...new Set([...family.algorithms, ...chosen])], chosen);
    this.#showRace();
    await this.#draw();
  }

  #key() {
    const choices = [this.#family.name, this.#input.value, this.#chosen(), this.#limit.value];
    return JSON.stringify(choices);
  }

  #showRace() {
    const race = this.#race?.key === this.#key() ? this.#race : undefined;
    this.#lanes.hidden = !race;
    this.#results.hidden = !race?.status;
    const [words, tone] = race?.status ?? [
      `${counted(this.#chosen().length, "algorithm")} chosen.`,
    ];
    this.#work.say(words, tone);
  }

  /** Pictures the puzzle, and says whether it is one. */
  async #draw() {
    const [name, input] = [this.#family.name, this.#input.value];
    if (this.#drawn !== `${name} ${input}`) {
      this.#drawn = "";
      fill(this.#specimen);
      const picture = await this.#work.during("Reading the puzzle", (signal) =>
        FAMILIES[name].picture(input, signal),
      );
      if (!picture) {
        return false;
      }
      this.#drawn = `${name} ${input}`;
      fill(this.#specimen, picture);
    }
    return true;
  }

  #chosen() {
    const names = (this.#address.get("algorithms") || this.#family.usual).split(",");
    return [...new Set(names.filter((name) => name && name !== "none"))].slice(0, MOST_LANES);
  }

  /** @param {string[]} algorithms */
  #choose(algorithms) {
    this.#address.go({ algorithms: algorithms.filter(Boolean).join(",") || "none" });
  }

  /**
   * @param {string[]} offered
   * @param {string[]} chosen
   */
  #tick(offered, chosen) {
    if (String([...this.#boxes.keys()]) !== String(offered)) {
      const onChange = () =>
        this.#choose([...this.#boxes].filter(([, box]) => box.input.checked).map(([name]) => name));
      this.#boxes = new Map(offered.map((name) => [name, checkbox(titleOf(name), onChange)]));
      fill(this.#choices, ...[...this.#boxes.values()].map((box) => box.element));
    }
    this.#boxes.forEach((box, name) => (box.input.checked = chosen.includes(name)));
  }

  async #run() {
    const lanes = this.#chosen().map((algorithm, index) => new Lane(algorithm, index));
    if (lanes.length === 0) {
      return this.#work.say("Tick at least one algorithm.", "bad");
    }
    if (!(await this.#draw())) {
      return;
    }
    const key = this.#key();
    const started = (this.#race = { key });
    fill(this.#lanes, ...lanes.map((lane) => lane.element));
    this.#showRace();
    const course = {
      family: this.#family.name,
      input: this.#input.value,
      mostNodes: Number(this.#limit.value),
    };
    let isCancelled = false;
    const isWhole = await this.#work.during("Searching", (signal) =>
      race(lanes, course, signal).finally(() => (isCancelled = signal.aborted)),
    );
    const ended = lanes.flatMap((lane) => lane.ended ?? []);
    if (this.#race === started && ended.length > 0 && (isWhole || isCancelled)) {
      const part = `Cancelled. The comparison below has ${ended.length} of the ${lanes.length} searches.`;
      this.#race = { key, status: ended.length < lanes.length ? [part, "plain"] : finding(ended) };
      fill(this.#results, results(ended, course));
      if (key === this.#key()) {
        this.#showRace();
      }
    }
  }
}
