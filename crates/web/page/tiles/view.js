/** Sliding tiles. The address holds `board`, `goal`, the blank's `moves`, and `hints=on`. */

import { certifying } from "../shell/certificate.js";
import {
  button,
  checkbox,
  counter,
  enable,
  field,
  frame,
  note,
  offer,
  panel,
  row,
  select,
  typing,
} from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { Stepper } from "../shell/stepper.js";
import { grouped, sentence } from "../shell/words.js";
import { Work } from "../shell/work.js";
import { areSame, boardOf, replay, slideOf, textOf } from "./rules.js";
import { EXACT_CELLS, Solving } from "./solving.js";
import { Tray } from "./tray.js";

/** @import { Address } from "../shell/address.js" */
/** @import { Choices } from "../shell/controls.js" */
/** @import { Board } from "./rules.js" */
/** @import { Plan } from "./solving.js" */
/** @typedef {{ key: string, board: Board, goal: Board, isSolvable: boolean }} Start */

const FIRST_BOARD = "15,2,0,10/8,12,13,7/3,1,14,5/9,6,11,4";
/** After more moves, the address holds the board that they lead to. */
const MOST_MOVES = 4000;
/** @type {Choices} */
const GOALS = [
  ["", "Blank last"],
  ["blank-first", "Blank first"],
  ["snail", "Spiral"],
];

export class TilesView {
  #work = new Work();
  #tray = new Tray((moves) => this.#slide(moves));
  #stepper = new Stepper(320, (position) => this.#step(position));
  #solving = new Solving((position) => {
    this.#stepper.seek(position);
    this.#reveal();
  });
  #made = html("dd");
  #distance = html("dd");
  #undo = button("Undo", () => this.#go(this.#moves.slice(0, -1)));
  #restart = button("Restart", () => {
    this.#step(0);
    this.#go("");
  });
  #solve = button("Solve", () => this.#findSolution(), { class: "primary" });
  #rows = counter(4, [1, 256]);
  #columns = counter(4, [1, 256]);
  #goal = select(GOALS, (goal) => this.#address.go({ goal }));
  #hints = checkbox("Show the best tile to slide", (isOn) =>
    this.#address.amend({ hints: isOn ? "on" : "" }),
  );
  #certificate = certifying("how many moves this board takes, or that it cannot be solved", () => {
    const board = this.#start && replay(this.#start.board, this.#moves).board;
    const options = { goal: this.#address.get("goal") || undefined };
    return board && { family: "tiles", verb: "solve", input: textOf(board), options };
  });
  element = frame({
    title: "Sliding tiles",
    rules: "Slide tiles into the gap until they stand in order.",
    stage: [
      this.#tray.element,
      html(
        "dl",
        { class: "readout" },
        html("div", {}, html("dt", {}, "Moves made"), this.#made),
        html("div", {}, html("dt", {}, "To the goal"), this.#distance),
      ),
      this.#work.element,
      row(this.#undo, this.#restart, this.#solve),
      this.#stepper.element,
    ],
    panels: [
      panel(
        "Board",
        row(
          field("Rows", this.#rows),
          field("Columns", this.#columns),
          button("Scramble", () => this.#scramble()),
        ),
        field("Goal", this.#goal),
        this.#hints.element,
        typing(
          "Type a board",
          "Rows of numbers, with 0 for the gap",
          "8 6 7\n2 5 4\n3 0 1",
          (text) => this.#enter(text),
        ),
        note(
          "Click a tile in line with the gap, or use the arrow keys in the tray. A tile that is home is underlined.",
        ),
      ),
      this.#solving.element,
      this.#certificate.element,
    ],
  });
  #address;
  /** @type {Start | undefined} */
  #start;
  #moves = "";
  /**
   * `origin` and `before` are the address's board and moves at the plan's start; `first` is that board.
   * @type {(Plan & { origin: string, first: Board, before: string, position: number }) | undefined}
   */
  #plan;

  /** @param {Address} address */
  constructor(address) {
    this.#address = address;
  }

  leave() {
    this.#certificate.leave();
    this.#work.stop();
    this.#stepper.pause();
  }

  async show() {
    this.#work.stop();
    const key = this.#key(this.#address.get("board"));
    if (this.#start?.key !== key) {
      this.#start = this.#plan = undefined;
      this.#stepper.hide();
      this.#distance.textContent = "";
      const reading = await this.#read(
        this.#address.get("board") || FIRST_BOARD,
        this.#address.get("goal"),
      );
      if (!reading) {
        this.#tray.element.hidden ||= !this.#start;
        return;
      }
      const [board, goal] = [boardOf(reading.board), boardOf(reading.goal)];
      this.#start = { key, board, goal, isSolvable: reading.status !== "unsolvable" };
      [this.#rows.valueAsNumber, this.#columns.valueAsNumber] = [
        this.#start.board.rows,
        this.#start.board.columns,
      ];
    }
    this.#draw(this.#start);
  }

  /** @param {string} board */
  #key(board) {
    return JSON.stringify([board, this.#address.get("goal")]);
  }

  /**
   * @param {string} input
   * @param {string} goal
   */
  #read(input, goal) {
    return this.#work.demand("Reading the board", {
      family: "tiles",
      verb: "explain",
      input,
      options: { goal: goal || undefined },
    });
  }

  /** @param {Start} start */
  #draw({ board: first, goal, isSolvable }) {
    const [asked, goalName] = [this.#address.get("moves"), this.#address.get("goal")];
    const { board, made } = replay(first, asked);
    const [plan, isHome] = [this.#follow(board), areSame(board, goal)];
    this.#moves = asked.slice(0, made);
    this.#tray.element.hidden = false;
    this.#tray.draw(
      board,
      goal,
      new Map(plan?.stages.flatMap(({ tiles }, stage) => tiles.map((tile) => [tile, stage]))),
    );
    this.#solving.show(board, plan, plan?.position ?? 0);
    offer(
      this.#goal,
      GOALS.some(([name]) => name === goalName) ? GOALS : [...GOALS, [goalName, "Your own"]],
      goalName,
    );
    this.#hints.input.checked = this.#address.get("hints") === "on";
    this.#made.textContent = grouped(plan ? plan.before.length + plan.position : made);
    enable(this.#undo, made > 0);
    enable(this.#restart, made > 0 || Boolean(plan?.position));
    enable(this.#solve, !isHome || this.#stepper.isAhead);
    // While the new distance is measured, a dash holds the place of the old.
    this.#distance.textContent = "–";
    if (made < asked.length) {
      this.#work.say(
        `Move ${made + 1} of the address is not legal. The board stands before it.`,
        "bad",
      );
    } else if (!isSolvable) {
      this.#distance.textContent = "no way";
      this.#explain(board);
    } else if (plan) {
      // A film is too quick for words.
      const next = !this.#stepper.isPlaying && slideOf(board, plan.moves[plan.position]);
      const words = next ? `${plan.words} Next, slide tile ${next.tile} ${next.way}.` : plan.words;
      this.#tray.point(next ? [next.tile] : []);
      this.#work.say(words, plan.isWhole ? (isHome ? "good" : "plain") : "doubt");
      this.#distance.textContent = plan.isWhole
        ? (plan.isShortest || isHome ? "" : "≤ ") + grouped(plan.moves.length - plan.position)
        : "";
    } else if (isHome) {
      this.#distance.textContent = "0";
      this.#work.say("Solved.", "good");
    } else {
      this.#measure(board);
    }
  }

  /**
   * The plan, if `board` lies on it within a move of the last.
   * @param {Board} board
   */
  #follow(board) {
    const plan = this.#plan;
    const isAt = (/** @type {number} */ position) =>
      plan &&
      position >= 0 &&
      areSame(board, replay(plan.start, plan.moves.slice(0, position)).board);
    const position = plan && [0, 1, -1].map((step) => plan.position + step).find(isAt);
    if (plan && position !== undefined) {
      this.#stepper.show((plan.position = position), plan.moves.length);
      return plan;
    }
    this.#stepper.hide();
    return (this.#plan = undefined);
  }

  /**
   * Says why `board` cannot be solved. The counts in the reason change with each move.
   * @param {Board} board
   */
  async #explain(board) {
    const reading = await this.#read(textOf(board), this.#address.get("goal"));
    if (reading) {
      const cure = reading.swap
        ? ` Exchanging tiles ${reading.swap.join(" and ")} would cure that.`
        : "";
      this.#work.say(sentence(`it cannot be solved: ${reading.explanation}`) + cure, "bad");
    }
  }

  /** @param {Board} board */
  async #measure(board) {
    this.#work.say("");
    const options = {
      goal: this.#address.get("goal") || undefined,
      time_limit: board.tiles.length > EXACT_CELLS ? "200ms" : "10s",
    };
    const hint = await this.#work.ask("Measuring the distance", {
      family: "tiles",
      verb: "hint",
      input: textOf(board),
      options,
    });
    if (!hint) {
      return;
    }
    const { length, tile } = hint;
    const least = hint.lower_bound ?? 0;
    const bounds =
      length === undefined ? `≥ ${grouped(least)}` : `${grouped(least)} to ${grouped(length)}`;
    this.#distance.textContent = hint.optimal ? grouped(length ?? 0) : bounds;
    if (this.#hints.input.checked && tile) {
      this.#tray.point(hint.best_tiles ?? [tile]);
      this.#work.say(`Slide tile ${tile} ${hint.tile_direction}.`);
    }
  }

  /** @param {string} moves */
  #slide(moves) {
    const start = this.#start;
    if (
      start &&
      moves &&
      replay(start.board, this.#moves + moves).made === this.#moves.length + moves.length
    ) {
      this.#go(this.#moves + moves);
    }
  }

  /** @param {string} moves */
  #go(moves) {
    this.#stepper.pause();
    this.#address.go({ moves });
  }

  /** @param {number} position */
  #step(position) {
    const [plan, start] = [this.#plan, this.#start];
    if (plan && start) {
      plan.position = position;
      const moves = plan.before + plan.moves.slice(0, position);
      const first =
        moves.length > MOST_MOVES
          ? replay(plan.start, plan.moves.slice(0, position)).board
          : plan.first;
      const board = moves.length > MOST_MOVES ? textOf(first) : plan.origin;
      // Moves change neither the goal nor whether it can be reached, so the engine need not be asked.
      this.#start = { ...start, key: this.#key(board), board: first };
      this.#address.amend({ board, moves: moves.length > MOST_MOVES ? "" : moves });
    }
  }

  async #findSolution() {
    this.#stepper.rewind();
    const [start, before] = [this.#start, this.#moves];
    const plan =
      start &&
      (await this.#solving.find(
        replay(start.board, before).board,
        this.#address.get("goal") || undefined,
        this.#work,
      ));
    if (plan) {
      this.#plan = {
        ...plan,
        origin: this.#address.get("board"),
        first: start.board,
        before,
        position: 0,
      };
      this.#address.mark();
      this.#stepper.start(plan.moves.length);
    }
  }

  #reveal() {
    this.#tray.element.scrollIntoView({ block: "nearest" });
  }

  /** The goal for a new board, which a goal that is itself a board may not fit. */
  #namedGoal() {
    return GOALS.find(([name]) => name === this.#goal.value)?.[0] ?? "";
  }

  async #scramble() {
    const goal = this.#namedGoal();
    const options = { size: `${this.#rows.value}x${this.#columns.value}`, goal: goal || undefined };
    this.#stepper.pause();
    const answer = await this.#work.demand("Scrambling", {
      family: "tiles",
      verb: "scramble",
      options,
    });
    if (answer?.board) {
      this.#address.go({ board: textOf(boardOf(answer.board)), goal, moves: "" });
      this.#reveal();
    }
  }

  /** @param {string} text */
  async #enter(text) {
    const goal = this.#namedGoal();
    this.#stepper.pause();
    const reading = await this.#read(text, goal);
    if (reading) {
      this.#address.go({ board: textOf(boardOf(reading.board)), goal, moves: "" });
      this.#reveal();
    }
  }
}
