/** The panel that lists the moves which threw away a win or a draw. */

import { button, note, panel, row } from "../shell/controls.js";
import { assign, fill, html, svg } from "../shell/dom.js";
import { counted, listed, sentence, stopped } from "../shell/words.js";
import { disc } from "./rack.js";
import { PLAYERS } from "./rules.js";

/** @import { connect4 } from "../../types/protocol.js" */
/** @import { OrUnfinished } from "../shell/engine.js" */
/** @typedef {connect4.ReviewedMove} Mistake */

export class Review {
  start;
  #summary = note();
  #list = html("ol", { class: "chapters", "aria-label": "Mistakes" });
  element;
  /** @type {{ game: string, mistakes: Mistake[], steps: Mistake[], words: string } | undefined} */
  #known;
  #onSeek;

  /**
   * @param {() => void} onStart
   * @param {(position: number) => void} onSeek
   */
  constructor(onStart, onSeek) {
    this.start = button("Review the game", onStart);
    this.element = panel("Review", this.#summary, this.#list, row(this.start));
    this.#onSeek = onSeek;
  }

  /**
   * @param {string} game Tells the game from others.
   * @param {OrUnfinished<connect4.Review>} findings
   */
  learn(game, findings) {
    const mistakes = findings.mistakes ?? [];
    const whole =
      mistakes.length > 0
        ? `${counted(mistakes.length, "move")} changed the result. A stone dropped on the way starts a new line, and back returns to this game.`
        : "No move threw away a win or a draw.";
    this.#known = {
      game,
      mistakes,
      steps: findings.steps ?? [],
      words: findings.status === "stopped" ? stopped(findings) : whole,
    };
    const item = (/** @type {Mistake} */ mistake) => {
      const stone = svg(
        "svg",
        { viewBox: "-35 -35 70 70", "aria-hidden": "true" },
        disc((mistake.number + 1) % 2, { x: 0, y: 0 }),
      );
      const element = button(stone, () => this.#onSeek(mistake.number - 1));
      element.append(html("span", { class: "grow" }, inWords(mistake)));
      return html("li", {}, element);
    };
    fill(this.#list, ...mistakes.map(item));
  }

  /**
   * What was found about the move that was played from `position`.
   * @param {string} game
   * @param {number} position
   */
  stepFrom(game, position) {
    const steps = this.#known?.game === game ? this.#known.steps : [];
    return steps.find((step) => step.number === position + 1);
  }

  /**
   * @param {string} game
   * @param {number} position
   */
  show(game, position) {
    const known = this.#known?.game === game ? this.#known : undefined;
    this.#summary.textContent =
      known?.words ?? "Finds each move that threw away a win or a draw, and what would have held.";
    this.#list.hidden = !known?.mistakes.length;
    const isNext = (/** @type {number} */ index) => known?.mistakes[index].number === position + 1;
    this.#list
      .querySelectorAll("button")
      .forEach((it, index) => assign(it, { "aria-current": isNext(index) && "step" }));
  }
}

/** @param {Mistake} mistake */
function inWords({ number, column, threw_away: lost, holding = [], explanation }) {
  const [columns, why] = [
    listed(holding, "disjunction"),
    explanation ? ` ${sentence(explanation.replace(/^it/, "the move"))}` : "",
  ];
  return `Move ${number}: ${PLAYERS[(number + 1) % 2]} played ${column} and threw away the ${lost}. Column ${columns} held it.${why}`;
}
