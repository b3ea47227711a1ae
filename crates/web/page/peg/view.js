/**
 * Peg solitaire. The address holds `board` (a preset or rows), `vacancy`, `goal`, `moves`, `marks=off`
 * and `mode=edit`.
 */

import { certifying } from "../shell/certificate.js";
import { button, checkbox, enable, frame, note, panel, row } from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { THREADS } from "../shell/engine.js";
import { Stepper } from "../shell/stepper.js";
import { bindUndoKeys } from "../shell/trail.js";
import { counted, stopped } from "../shell/words.js";
import { Work } from "../shell/work.js";
import { advise } from "./adviser.js";
import { PegBoard } from "./board.js";
import { Evolution } from "./evolution.js";
import { Proof } from "./proof.js";
import {
  countMoves,
  goalHoles,
  isWon,
  jumpsOf,
  namesIn,
  pegsOf,
  plainBoard,
  replay,
} from "./rules.js";
import { Setup } from "./setup.js";
import { START_KEYS, readStart } from "./start.js";

/** @import { Address } from "../shell/address.js" */
/** @import { Board, Cell } from "./rules.js" */

const MOST_CELLS = 600;

/** @param {string[]} names Of jumps. */
function lengthOf(names) {
  return `${counted(names.length, "jump")} in ${counted(countMoves(names), "move")}`;
}

export class PegView {
  #work = new Work();
  #board = new PegBoard({
    onPress: (cell) => (this.#isEditing() ? this.#setup.editor.press(cell) : this.#press(cell)),
    onLift: (cell) => !this.#isEditing() && this.#hold(cell.name),
    onDrop: (from, to) => this.#jump(from.name, to.name),
  });
  #stepper = new Stepper(650, (position) => this.#step(position));
  #undo = button("Undo", () => this.#address.go({ moves: this.#moves.slice(0, -1).join(",") }));
  #restart = button("Restart", () => this.#address.go({ moves: "" }));
  #solve = button("Solve", () => this.#findSolution(), { class: "primary" });
  #jumpsMade = html("dd");
  #movesMade = html("dd");
  #readout = html(
    "dl",
    { class: "readout" },
    html("div", {}, html("dt", {}, "Jumps"), this.#jumpsMade),
    html("div", {}, html("dt", {}, "Moves"), this.#movesMade),
  );
  #marks = checkbox("Mark the jumps that still win", (isOn) =>
    this.#address.amend({ marks: isOn ? "" : "off" }),
  );
  #fewest = checkbox("Solve in the fewest moves");
  #proof = new Proof();
  #evolution = new Evolution(async () => {
    await this.#returnToOwn();
    const [position, before] = [this.#position, this.#moves];
    const watch = (/** @type {string[][]} */ jumps, /** @type {string} */ words) =>
      this.#follow(before, jumps, words);
    return position && { input: position.join("/"), goal: this.#start.goal, watch };
  });
  #certificate = certifying("whether this position can be solved", () => {
    const [input, options] = [
      this.#position?.join("/"),
      { goal: this.#start.goal, threads: THREADS },
    ];
    return input ? { family: "peg", verb: "solve", input, options } : undefined;
  });
  #setup;
  element;
  #address;
  /** What the engine made of the address's board, vacancy and goal, which `key` joins. */
  #start = { key: "", board: /** @type {Board} */ ([]), goal: "any" };
  /** @type {string[]} */
  #moves = [];
  /** @type {Board | undefined} */
  #position;
  /** @type {string | undefined} */
  #held;
  /**
   * A whole game to step through, of which the first `offset` jumps were made before it was found.
   * @type {{ moves: string[], offset: number, words: string } | undefined}
   */
  #plan;

  /** @param {Address} address */
  constructor(address) {
    this.#address = address;
    const setup = (this.#setup = new Setup(address, this.#work, () => this.#stepper.rewind()));
    bindUndoKeys(this.#undo);
    this.element = frame({
      title: "Peg solitaire",
      rules: "Jump a peg over its neighbour into an empty hole, until one is left.",
      stage: [
        this.#board.element,
        this.#readout,
        setup.editor.tool,
        this.#work.element,
        row(this.#undo, setup.trail.undo, setup.trail.redo, this.#restart, this.#solve),
        this.#stepper.element,
      ],
      panels: [
        setup.element,
        panel(
          "Help",
          this.#marks.element,
          this.#fewest.element,
          note(
            "A move is a run of jumps by one peg. Click a peg and then a hole, or drag it. The arrow keys and Enter do the same.",
          ),
        ),
        this.#certificate.element,
      ],
      below: [this.#proof.element, this.#evolution.element],
    });
  }

  leave() {
    this.#certificate.leave();
    this.#work.stop();
    this.#stepper.pause();
    this.#evolution.reset();
  }

  async show() {
    this.#work.stop();
    this.#position = this.#held = undefined;
    this.#proof.element.hidden = true;
    const key = JSON.stringify([...START_KEYS, "mode"].map(this.#address.get));
    if (key === this.#start.key || (await this.#load(key))) {
      this.#draw(key === this.#start.key);
    }
  }

  #isEditing() {
    return this.#address.get("mode") === "edit";
  }

  /**
   * Brings `#start` up to date; one that is refused gets no key. Says whether it is still wanted.
   * @param {string} key
   */
  async #load(key) {
    const [text, vacancy, goal] = START_KEYS.map(this.#address.get);
    this.#plan = undefined;
    this.#stepper.hide();
    this.#evolution.reset();
    // A board that is being edited may be no puzzle yet.
    const own = vacancy ? null : plainBoard(text);
    const start = (this.#start = { key: "", board: own ?? [], goal: goal || "any" });
    if (own && !text.includes("_") && !this.#isEditing()) {
      this.#work.say("The board needs an empty hole before it can be played.", "bad");
      return true;
    }
    if (!own || !this.#isEditing()) {
      const reading = await this.#work.during("Reading the board", (signal) =>
        readStart(this.#address.get, signal),
      );
      if (!reading) {
        return this.#start === start;
      }
      Object.assign(start, reading);
    }
    start.key = key;
    return true;
  }

  /** @param {boolean} isSound Whether the start is a puzzle. If not, that has been said. */
  #draw(isSound) {
    const { board: start, goal } = this.#start;
    const [isEditing, size] = [this.#isEditing(), start.join("").length];
    const isDrawn = size > 0 && size <= MOST_CELLS;
    const asked = namesIn(this.#address.get("moves"));
    const { board, jumps } = replay(start, isDrawn ? asked : []);
    this.#moves = jumps.map((jump) => jump.name);
    this.#position = isSound && isDrawn ? board : undefined;
    this.#board.element.hidden = !isDrawn;
    if (isDrawn) {
      this.#board.draw(board, { goal: goalHoles(goal), isEditing, last: jumps.at(-1) });
    }
    this.#setup.show(isDrawn ? board : [], goal);
    this.#dressControls();
    if (!isSound) {
      return;
    }
    if (!isDrawn) {
      this.#work.say(
        `The page draws boards of up to ${MOST_CELLS} cells. The command takes larger ones.`,
        "bad",
      );
    } else if (jumps.length < asked.length) {
      this.#work.say(
        `Jump ${jumps.length + 1} of the address, ${asked[jumps.length]}, is not legal. The board stands before it.`,
        "bad",
      );
    } else {
      this.#comment(board, goal);
    }
  }

  #dressControls() {
    const [moves, plan] = [this.#moves, this.#plan];
    this.#undo.hidden = this.#readout.hidden = this.#isEditing();
    this.#jumpsMade.textContent = String(moves.length);
    this.#movesMade.textContent = String(countMoves(moves));
    this.#marks.input.checked = this.#address.get("marks") !== "off";
    [this.#undo, this.#restart].forEach((it) => enable(it, moves.length > 0));
    if (
      plan &&
      moves.length >= plan.offset &&
      moves.every((name, index) => name === plan.moves[index])
    ) {
      this.#stepper.show(moves.length - plan.offset, plan.moves.length - plan.offset);
    } else {
      this.#plan = undefined;
      this.#stepper.hide();
    }
    // A win that was only watched leaves the visitor's own position to be solved again.
    const isOver = !this.#position || (isWon(this.#position, this.#start.goal) && !this.#plan);
    enable(this.#solve, !isOver);
  }

  /**
   * @param {Board} board
   * @param {string} goal
   */
  #comment(board, goal) {
    const pegs = counted(pegsOf(board).length, "peg");
    if (this.#isEditing()) {
      const holes = counted(board.join("").replaceAll("X", "").length, "hole");
      const game = " This is your game as it stands. If you change it, Undo brings the game back.";
      this.#work.say(`${pegs} in ${holes}.${this.#moves.length > 0 ? game : ""}`);
    } else if (this.#plan) {
      const next = this.#plan.moves[this.#moves.length];
      this.#work.say(this.#plan.words, isWon(board, goal) ? "good" : "plain");
      const upcoming = jumpsOf(board).filter(
        (jump) => jump.name === next && !this.#stepper.isPlaying,
      );
      this.#board.mark(upcoming.map((jump) => ({ jump, verdict: "next" })));
    } else if (isWon(board, goal)) {
      this.#work.say(`Solved: ${lengthOf(this.#moves)}.`, "good");
    } else if (jumpsOf(board).length === 0) {
      this.#work.say(`No jump is left, and the board has ${pegs}.`, "bad");
    } else {
      this.#work.say(`${pegs} left.`);
      if (this.#marks.input.checked) {
        advise(board, goal, this.#work, (marks) => this.#board.mark(marks));
      }
    }
  }

  /** @param {Cell} cell */
  #press({ name, symbol }) {
    const arrivals = jumpsOf(this.#position ?? []).filter((jump) => jump.to.name === name);
    if (symbol === "O") {
      this.#hold(name === this.#held ? undefined : name);
    } else if (this.#held) {
      this.#jump(this.#held, name);
    } else if (arrivals.length === 1) {
      this.#jump(arrivals[0].from.name, name);
    }
  }

  /** @param {string | undefined} name */
  #hold(name) {
    const jumps = jumpsOf(this.#position ?? []).filter((jump) => jump.from.name === name);
    this.#held = name;
    this.#board.select(
      name,
      jumps.map((jump) => jump.to.name),
    );
    return true;
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #jump(from, to) {
    const name = `${from}-${to}`;
    this.#hold(undefined);
    if (jumpsOf(this.#position ?? []).some((jump) => jump.name === name)) {
      this.#stepper.pause();
      this.#address.go({ moves: [...this.#moves, name].join(",") });
    } else if (from !== to && this.#position) {
      this.#work.say(`${name} is no jump: a peg must pass straight over one neighbour.`, "bad");
    }
  }

  /** Takes back the jumps that were only watched, and leaves the editor. */
  async #returnToOwn() {
    this.#stepper.rewind();
    if (this.#isEditing()) {
      this.#address.go({ mode: "" });
      await this.show();
    }
  }

  async #findSolution() {
    await this.#returnToOwn();
    const [position, before] = [this.#position, this.#moves];
    if (!position) {
      return;
    }
    const options = {
      goal: this.#start.goal,
      fewest_moves: this.#fewest.input.checked,
      svg: true,
      threads: THREADS,
    };
    const answer = await this.#work.ask("Solving", {
      family: "peg",
      verb: "solve",
      input: position.join("/"),
      options,
    });
    if (answer?.status === "solved") {
      const { jumps = [], optimal } = answer;
      const names = jumps.map((pair) => pair.join("-"));
      const found = `A solution of ${lengthOf(names)}${optimal ? ", the fewest possible" : ""}`;
      const whole = ` from your position. The whole game has ${lengthOf([...before, ...names])}`;
      this.#follow(before, jumps, `${found}${before.length > 0 ? whole : ""}.`);
    } else if (answer?.status === "unsolvable") {
      this.#work.say(`It cannot be solved. The proof, by ${answer.reason}, is below.`, "bad");
      this.#proof.show(answer, (jumps, words) => this.#follow(before, jumps, words));
    } else if (answer) {
      this.#work.say(stopped(answer), "doubt");
    }
  }

  /**
   * Plays `jumps` as a film, from the position that `before` leads to.
   * @param {string[]} before
   * @param {string[][]} jumps
   * @param {string} words
   */
  async #follow(before, jumps, words) {
    await this.#returnToOwn();
    this.#plan = {
      moves: [...before, ...jumps.map((pair) => pair.join("-"))],
      offset: before.length,
      words,
    };
    this.#address.mark();
    this.#stepper.start(jumps.length);
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} position */
  #step(position) {
    const plan = this.#plan;
    if (plan) {
      this.#address.amend({ moves: plan.moves.slice(0, plan.offset + position).join(",") });
    }
  }
}
