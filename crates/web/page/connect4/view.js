/**
 * Connect-4. The address holds the `moves`, the `size`, the `opponent`, `side=yellow`, `scores=off`,
 * and while a game is looked back on, the number of moves that the board is `at`. The computer then waits.
 */

import { certifying } from "../shell/certificate.js";
import {
  button,
  checkbox,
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
import { THREADS } from "../shell/engine.js";
import { Stepper } from "../shell/stepper.js";
import { counted, stopped } from "../shell/words.js";
import { Work } from "../shell/work.js";
import { Rack } from "./rack.js";
import { Reason } from "./reason.js";
import { Review } from "./review.js";
import { PLAYERS, replay, stonesToWin } from "./rules.js";

/** @import { Address } from "../shell/address.js" */
/** @import { Choices } from "../shell/controls.js" */
/** @import { Game } from "./rules.js" */

/** @type {Choices} */
const OPPONENTS = [
  ["random", "Computer: random"],
  ["easy", "Computer: easy"],
  ["medium", "Computer: medium"],
  ["hard", "Computer: hard"],
  ["perfect", "Computer: perfect"],
  ["person", "Another person"],
];
/** @type {Choices} */
const SIZES = ["7x6", "4x4", "5x4", "6x5", "7x7", "8x7", "9x7"].map((size) => [
  size,
  size.replace("x", " × "),
]);
/** The computer waits for the last stone to land. */
const LEAST_THOUGHT_MS = 450;
/** The easy columns are shown while the hard ones get longer. */
const EFFORTS = ["200ms", "10s"];
const NEW_GAME = { moves: "", at: "" };

export class Connect4View {
  #work = new Work();
  #rack = new Rack((column) => this.#address.go({ moves: this.#played() + column, at: "" }));
  #reason = new Reason(this.#rack);
  #stepper = new Stepper(700, (position) => this.#address.amend({ at: String(position) }));
  #review = new Review(
    () => this.#lookBack(),
    (position) => {
      this.#stepper.pause();
      this.#lookAt({ at: String(position) });
    },
  );
  #opponent = select(OPPONENTS, (opponent) => this.#address.go({ opponent }));
  #side = select(
    [
      ["", "Red, first"],
      ["yellow", "Yellow, second"],
    ],
    (side) => this.#address.go({ side }),
  );
  #size = select(SIZES, (size) => this.#address.go({ ...NEW_GAME, size }));
  #scores = checkbox("Show each column's result", (isOn) =>
    this.#address.amend({ scores: isOn ? "" : "off" }),
  );
  #undo = button("Undo", () => this.#takeBack());
  #solve = button("Solve", () => this.#findLine(), {
    class: "primary",
    title: "Play a perfect game from here",
  });
  #resume = button("Let it move", () => this.#address.go({ at: "" }), { hidden: true });
  #hint = button("Hint", () => this.#advise());
  #certificate = certifying("who wins from this position", () =>
    this.#request("solve", { weak: true }),
  );
  element = frame({
    title: "Connect-4",
    rules: "Drop stones in turn. Four in a line wins.",
    stage: [
      this.#rack.element,
      this.#work.element,
      row(
        this.#undo,
        button("New game", () => this.#address.go(NEW_GAME)),
        this.#resume,
        this.#hint,
        this.#solve,
      ),
      this.#stepper.element,
      // It comes and goes with the moves, and here it shifts no button.
      this.#reason.element,
    ],
    panels: [
      panel(
        "Game",
        field("Opponent", this.#opponent),
        row(field("You play", this.#side), field("Board", this.#size)),
        this.#scores.element,
        note(
          "“Wins in 9”, or “W 9”, counts the winner's own stones, if both play perfectly. On the board, the digits and the arrow keys choose a column.",
        ),
        typing("Type a game", "The columns played", "4453", (text) => this.#enter(text)),
      ),
      this.#review.element,
      this.#certificate.element,
    ],
  });
  #address;
  #game = replay({ columns: 7, rows: 6 }, "");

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
    const get = (/** @type {string} */ key) => this.#address.get(key);
    this.#work.stop();
    offer(
      this.#opponent,
      OPPONENTS,
      OPPONENTS.some(([name]) => name === get("opponent")) ? get("opponent") : "medium",
    );
    offer(this.#size, SIZES, get("size"));
    this.#side.value = get("side") === "yellow" ? "yellow" : "";
    this.#side.disabled = this.#opponent.value === "person";
    this.#scores.input.checked = get("scores") !== "off";
    const [columns, rows] = this.#size.value.split("x").map(Number);
    const [length, isLooking] = [
      replay({ columns, rows }, get("moves")).stones.length,
      /^\d+$/.test(get("at")),
    ];
    const position = isLooking ? Math.min(Number(get("at")), length) : length;
    const game = (this.#game = replay({ columns, rows }, get("moves").slice(0, position)));
    const isComputers = position === length && !game.isOver && this.#isComputer(position);
    const isThinking = isComputers && !isLooking;
    this.#rack.draw(game, !game.isOver && !isThinking);
    this.#review.show(this.#gameKey(), position);
    const step = this.#review.stepFrom(this.#gameKey(), position);
    if (step?.explanation) {
      const move = `next, ${PLAYERS[position % 2]} played column ${step.column}`;
      this.#reason.keep(this.#positionKey(), move, step);
    }
    this.#reason.show(this.#positionKey());
    this.#resume.hidden = !isComputers || isThinking;
    enable(this.#hint, !game.isOver && !isThinking);
    enable(this.#undo, this.#undone() !== undefined);
    enable(this.#solve, !game.isOver);
    enable(this.#review.start, length > 0);
    if (isLooking) {
      this.#stepper.show(position, length);
    } else {
      this.#stepper.hide();
    }
    if (length < get("moves").length) {
      this.#work.say(
        `Move ${length + 1} of the address is not legal. The board stands before it.`,
        "bad",
      );
      this.#resume.hidden = !isComputers;
    } else if (game.isOver) {
      const winner = (position + 1) % 2;
      const isLost = this.#isComputer(winner) && !isLooking;
      this.#work.say(
        game.four.length > 0 ? `${PLAYERS[winner]} wins.` : "A draw.",
        game.four.length === 0 ? "plain" : isLost ? "bad" : "good",
      );
    } else {
      this.#work.say(`${PLAYERS[position % 2]} to move.`);
      await (isThinking ? this.#reply() : this.#analyse(game));
    }
  }

  /** @param {number} position */
  #isComputer(position) {
    return (
      this.#opponent.value !== "person" && position % 2 !== Number(this.#side.value === "yellow")
    );
  }

  /** The moves that are on the board. */
  #played() {
    return this.#address.get("moves").slice(0, this.#game.stones.length);
  }

  #gameKey() {
    return this.#positionKey(this.#address.get("moves"));
  }

  #positionKey(moves = this.#played()) {
    return `${this.#size.value} ${moves}`;
  }

  /**
   * Goes to a position that a control away from the board has chosen.
   * @param {Record<string, string>} changes
   */
  #lookAt(changes) {
    this.#address.go(changes);
    this.#rack.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @template {string} Verb
   * @template {object} const Options
   * @param {Verb} verb
   * @param {Options} options
   * @param {string} [moves]
   */
  #request(verb, options, moves = this.#played()) {
    return /** @type {const} */ ({
      family: "connect4",
      verb,
      input: moves || "start",
      options: { ...this.#game.size, threads: THREADS, ...options },
    });
  }

  async #reply() {
    const [moves, seed] = [this.#played(), Math.floor(Math.random() * 2 ** 31)];
    const request = this.#request("move", { level: this.#opponent.value, seed });
    const game = this.#game;
    const answer = await this.#work.ask("The computer is thinking", request, {
      pause: LEAST_THOUGHT_MS,
    });
    if (answer?.column) {
      if (answer.explanation) {
        const move = `${PLAYERS[moves.length % 2]} played column ${answer.column}`;
        this.#reason.keep(this.#positionKey(moves + answer.column), move, answer);
      }
      // It shares an entry with the move that it answers, so that back does not land on its turn.
      this.#address.amend({ moves: moves + answer.column, at: "" });
    } else if (game === this.#game) {
      this.#resume.hidden = false;
    }
  }

  async #advise() {
    this.#stepper.pause();
    const hint = await this.#work.ask("Looking for a hint", this.#request("hint", {}));
    if (hint?.column) {
      const { column, proven, winning_columns: wins, drawing_columns: draws } = hint;
      const proof = wins.includes(column)
        ? "which wins with perfect play"
        : draws.includes(column) && proven
          ? "which holds the draw"
          : hint.outcome === "loss"
            ? "though every column loses to perfect play"
            : `which is ${proven ? "" : "not "}proved to be the best`;
      const move = `play column ${column}${hint.explanation ? "" : `, ${proof}`}`;
      this.#reason.keep(this.#positionKey(), move, hint);
      this.#reason.show(this.#positionKey());
      // The hint took the place of the columns' results, if those were still being solved.
      await this.#analyse(this.#game);
    } else if (hint) {
      this.#work.say(stopped(hint), "doubt");
    }
  }

  /** @param {Game} game */
  async #analyse(game) {
    const mover = game.stones.length % 2;
    for (const time_limit of this.#scores.input.checked ? EFFORTS : []) {
      const analysis = await this.#work.ask(
        "Solving each column",
        this.#request("analyze", { time_limit }),
      );
      if (!analysis) {
        return;
      }
      const { score } = analysis;
      const winner =
        score &&
        `${PLAYERS[score > 0 ? mover : 1 - mover]} wins in ${counted(stonesToWin(game, score), "move")}`;
      const outlook =
        score === undefined
          ? time_limit === EFFORTS.at(-1)
            ? "Not every column was solved in time."
            : ""
          : `With perfect play, ${winner || "it is a draw"}.`;
      this.#rack.tell(analysis.columns ?? analysis.partial_columns ?? [], score !== undefined);
      this.#work.say(`${PLAYERS[mover]} to move. ${outlook}`.trim());
      if (score !== undefined) {
        return;
      }
    }
  }

  /** The number of moves that undo leaves: up to a person's turn. */
  #undone() {
    const position = this.#game.stones.length;
    return [position - 1, position - 2].find((it) => it >= 0 && !this.#isComputer(it));
  }

  #takeBack() {
    this.#address.go({ moves: this.#played().slice(0, this.#undone()), at: "" });
  }

  async #findLine() {
    const moves = this.#played();
    this.#stepper.pause();
    const answer = await this.#work.ask("Solving", this.#request("solve", { line: true }));
    if (answer?.line) {
      this.#address.go({ moves: moves + answer.line.join(""), at: String(moves.length) });
      this.#stepper.play();
    } else if (answer) {
      this.#work.say(stopped(answer), "doubt");
    }
  }

  async #lookBack() {
    const [key, moves] = [this.#gameKey(), this.#address.get("moves")];
    this.#stepper.pause();
    const findings = await this.#work.ask("Reviewing", this.#request("review", {}, moves));
    if (findings) {
      this.#review.learn(key, findings);
      this.#lookAt({ at: String((findings.mistakes?.[0]?.number ?? moves.length + 1) - 1) });
    }
  }

  /** @param {string} text */
  async #enter(text) {
    // The engine reads the game, and words the error if there is one. One node is no review.
    const request = this.#request("review", { format: "moves", node_limit: 1 });
    const input = text.replace(/\s+/g, " ").trim();
    this.#stepper.pause();
    const reading = await this.#work.ask("Reading the game", { ...request, input });
    if (reading?.moves) {
      const moves = reading.moves.join("");
      this.#lookAt({ moves, at: moves && String(moves.length) });
    } else if (reading) {
      this.#work.say(stopped(reading), "doubt");
    }
  }
}
