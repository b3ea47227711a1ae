/** The board of peg solitaire, drawn, and what the pointer and the keyboard do on it. */

import { animate, arrowOf, assign, fill, html, styled, svg } from "../shell/dom.js";
import { cellsOf, isTriangle } from "./rules.js";
import { PITCH, lettering, paints, wood } from "./wood.js";

/** @import { Board, Cell, Jump } from "./rules.js" */
/** @import { Point } from "./wood.js" */
/** @typedef {Cell & Point} Spot */
/** @typedef {{ jump: Jump, verdict: "wins" | "undecided" | "next" }} Mark */

/** @type {Record<string, string>} */
const CONTENTS = { O: "peg", _: "empty", X: "no hole" };

/** It has a shaft, since a bare head would point along three of a triangle's lines at once. */
const ARROW = "M6 -3.5H20V-9.5L35 0 20 9.5V3.5H6z";

export class PegBoard {
  #wood = svg("g");
  #holes = svg("g");
  #pegs = svg("g", { class: "pegs" });
  #marks = svg("g", { class: "marks" });
  #picture = svg(
    "svg",
    { role: "group", "aria-label": "Peg board" },
    paints(),
    this.#wood,
    this.#holes,
    this.#pegs,
    this.#marks,
  );
  element = html("div", { class: "peg-board" }, this.#picture);
  #layout = "";
  /** @type {Map<string, Spot>} */
  #spots = new Map();
  /** @type {Map<string, SVGGElement>} */
  #holeOf = new Map();
  /** @type {Map<string, SVGGElement>} */
  #pegOf = new Map();
  /** @type {{ from: Spot, isMoving: boolean } | undefined} */
  #drag;
  #handlers;

  /**
   * @param {object} [handlers] Without them the board is only a picture.
   * @param {(cell: Cell) => void} handlers.onPress
   * @param {(cell: Cell) => boolean} handlers.onLift Says whether the peg may be dragged.
   * @param {(from: Cell, to: Cell) => void} handlers.onDrop
   */
  constructor(handlers) {
    this.#handlers = handlers;
    const picture = this.#picture;
    new ResizeObserver(() => this.#scaleLettering()).observe(this.element);
    picture.addEventListener("click", (event) => this.#press(event));
    picture.addEventListener("keydown", (event) => this.#key(event));
    picture.addEventListener("pointerdown", (event) => {
      const from = this.#spotOf(event);
      this.#drag =
        from?.symbol === "O" && event.button === 0 ? { from, isMoving: false } : undefined;
    });
    picture.addEventListener("pointermove", (event) => this.#carry(event));
    picture.addEventListener("pointerup", (event) => this.#release(this.#pointOf(event)));
    picture.addEventListener("pointercancel", () => this.#release(undefined));
  }

  /**
   * @param {Board} board
   * @param {object} [details]
   * @param {string[]} [details.goal] The holes that must hold the last pegs.
   * @param {boolean} [details.isEditing] Shows the cells that have no hole, too.
   * @param {Jump} [details.last] The jump that led here.
   */
  draw(board, { goal = [], isEditing = false, last } = {}) {
    const triangle = isTriangle(board);
    this.element.classList.toggle("editing", isEditing);
    const all = cellsOf(board).map((cell) => ({
      ...cell,
      x: PITCH * (cell.column - (triangle ? cell.row / 2 : 0)),
      y: PITCH * cell.row * (triangle ? Math.sqrt(3) / 2 : 1),
    }));
    const spots = all.filter((spot) => isEditing || spot.symbol !== "X");
    this.#spots = new Map(spots.map((spot) => [spot.name, spot]));
    const layout = `${triangle} ${[...this.#spots.keys()]}`;
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#build(spots, wood(triangle || spots.length === 0 ? all : spots, triangle));
      this.#wood.append(lettering(spots, triangle));
      this.#scaleLettering();
    }
    for (const { name, symbol } of spots) {
      const isGoal = goal.includes(name);
      const label = `${name}, ${CONTENTS[symbol]}${isGoal ? ", goal" : ""}`;
      const hole = this.#holeOf.get(name);
      hole?.setAttribute("aria-label", label);
      hole?.classList.toggle("goal", isGoal);
      hole?.classList.toggle("absent", symbol === "X");
    }
    this.#place(spots, last);
    this.mark([]);
    this.select(undefined, []);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const arrow = (/** @type {Mark} */ { jump, verdict }) => {
      const [from, to] = [jump.from, jump.to].map(
        (cell) => this.#spots.get(cell.name) ?? { x: 0, y: 0 },
      );
      const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      const transform = `translate(${from.x} ${from.y}) rotate(${angle})`;
      return svg("path", {
        class: verdict,
        "data-jump": jump.name,
        transform,
        d: ARROW,
      });
    };
    fill(this.#marks, ...marks.map(arrow));
  }

  /**
   * @param {string | undefined} chosen The peg that is in hand.
   * @param {string[]} targets The holes that it can reach.
   */
  select(chosen, targets) {
    for (const [name, hole] of this.#holeOf) {
      hole.classList.toggle("target", targets.includes(name));
      hole.ariaPressed = name === chosen ? "true" : null;
      this.#pegOf.get(name)?.classList.toggle("lifted", name === chosen);
    }
  }

  /**
   * @param {Spot[]} spots
   * @param {ReturnType<typeof wood>} plank
   */
  #build(spots, { element, box }) {
    assign(this.#picture, { viewBox: box.join(" ") });
    styled(this.element, { across: box[2] / PITCH, shape: box[2] / box[3] });
    const hole = (/** @type {Spot} */ { name, x, y }, /** @type {number} */ index) =>
      svg(
        "g",
        {
          class: "hole",
          role: "button",
          tabindex: index === 0 ? 0 : -1,
          "data-name": name,
          transform: `translate(${x} ${y})`,
        },
        svg("title", {}, name),
        svg("circle", { class: "reach", r: PITCH / 2 - 2 }),
        svg("circle", { class: "ring", r: 25 }),
        svg("circle", { class: "hollow", r: 15 }),
      );
    this.#holeOf = new Map(spots.map((spot, index) => [spot.name, hole(spot, index)]));
    this.#pegOf.clear();
    fill(this.#wood, element);
    fill(this.#holes, ...this.#holeOf.values());
    fill(this.#pegs);
  }

  /**
   * @param {Spot[]} spots
   * @param {Jump} [last]
   */
  #place(spots, last) {
    const origin = last && this.#spots.get(last.from.name);
    const isFlying = origin && this.#pegOf.has(origin.name) && !this.#pegOf.has(last.to.name);
    for (const { name, symbol, x, y } of spots) {
      const peg = this.#pegOf.get(name);
      if (peg && symbol !== "O") {
        this.#pegOf.delete(name);
        const fading = [{ opacity: 1 }, { opacity: 1 }, { opacity: 0, scale: 0.6 }];
        const hasFlown = isFlying && name === origin.name;
        animate(peg, fading, hasFlown ? 0 : 400).onfinish = () => peg.remove();
      } else if (!peg && symbol === "O") {
        const added = marble({ x, y });
        this.#pegOf.set(name, added);
        this.#pegs.append(added);
        if (isFlying && name === last.to.name && !this.#drag?.isMoving) {
          const start = { translate: `${origin.x - x}px ${origin.y - y}px`, scale: 1 };
          animate(added, [start, { scale: 1.3 }, { translate: "0 0", scale: 1 }], 360);
        }
      }
    }
  }

  /** Tells the style sheet how many of the picture's units make a pixel. */
  #scaleLettering() {
    styled(this.#picture, { pixel: 1 / (this.#picture.getScreenCTM()?.a || 1) });
  }

  /** @param {Event} event */
  #spotOf({ target }) {
    const hole = target instanceof Element ? target.closest(".hole") : null;
    return this.#spots.get(hole?.getAttribute("data-name") ?? "");
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#picture.getScreenCTM()?.inverse());
  }

  /** @param {Spot} spot */
  #focus(spot) {
    this.#holeOf.forEach((hole, name) => assign(hole, { tabindex: name === spot.name ? 0 : -1 }));
    this.#holeOf.get(spot.name)?.focus();
  }

  /** @param {Event} event */
  #press(event) {
    const spot = this.#spotOf(event);
    if (spot) {
      this.#focus(spot);
      this.#handlers?.onPress(spot);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [spot, arrow] = [this.#spotOf(event), arrowOf(event)];
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      this.#press(event);
    } else if (spot && arrow) {
      event.preventDefault();
      const [down, right] = arrow;
      // The nearest hole that way, counting a step to the side as several.
      const cost = (/** @type {Spot} */ { row, column }) => {
        const [rows, columns] = [row - spot.row, column - spot.column];
        const ahead = rows * down + columns * right;
        return ahead > 0 ? ahead + 3 * Math.abs(rows * right + columns * down) : Infinity;
      };
      this.#focus(
        [...this.#spots.values()].reduce((best, it) => (cost(it) < cost(best) ? it : best), spot),
      );
    }
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const drag = this.#drag;
    const peg = this.#pegOf.get(drag?.from.name ?? "");
    if (!drag || !peg || event.buttons === 0) {
      return;
    }
    const point = this.#pointOf(event);
    const [x, y] = [point.x - drag.from.x, point.y - drag.from.y];
    if (!drag.isMoving && Math.hypot(x, y) > PITCH / 2 && this.#handlers?.onLift(drag.from)) {
      drag.isMoving = true;
      this.#picture.setPointerCapture(event.pointerId);
      this.#pegs.append(peg);
    }
    peg.style.translate = drag.isMoving ? `${x}px ${y}px` : "";
  }

  /** @param {Point | undefined} point */
  #release(point) {
    const drag = this.#drag;
    if (drag?.isMoving) {
      this.#pegOf.get(drag.from.name)?.style.removeProperty("translate");
      const isNear = (/** @type {Spot} */ { x, y }) =>
        point && Math.hypot(x - point.x, y - point.y) < 0.7 * PITCH;
      const to = [...this.#spots.values()].find((spot) => spot.symbol === "_" && isNear(spot));
      this.#handlers?.onDrop(drag.from, to ?? drag.from);
    }
    this.#drag = undefined;
  }
}

/** @param {Point} centre */
function marble({ x, y }) {
  return svg(
    "g",
    { class: "peg" },
    svg("circle", { class: "shade", cx: x + 1.5, cy: y + 3.5, r: 21 }),
    svg("circle", { cx: x, cy: y, r: 21, fill: "url(#marble)" }),
    svg("ellipse", { class: "glint", cx: x - 6.5, cy: y - 9.5, rx: 5, ry: 3.2 }),
  );
}
