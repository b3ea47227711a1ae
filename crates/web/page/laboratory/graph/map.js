/** A graph, drawn with the state of a search on it. */

import { assign, fill, html, svg } from "../../shell/dom.js";
import { layOut } from "./layout.js";

/** @import { Edge, Point } from "./layout.js" */
/**
 * @typedef {object} Marks
 * @property {Map<string, { kind: "expanded" | "current" | "waiting", text: string }>} vertices
 * @property {[from: string, to: string][]} tree The edges by which the marked vertices were reached.
 * @property {string[]} route
 */

export const MOST_VERTICES = 60;
export const MOST_EDGES = 400;
const RADIUS = 15;
const LONGEST_NAME = 14;
/** The pixels kept clear at the sides, and above and below. */
const MARGINS = [42, 38];

export class GraphMap {
  element = html("div", { class: "graph-map" });
  /** @type {string[]} */
  #names = [];
  /** @type {Edge[]} */
  #edges = [];
  /** @type {Point[]} */
  #points = [];
  /** @type {string[]} */
  #ends = [];
  /** @type {Marks} */
  #marks = { vertices: new Map(), tree: [], route: [] };
  #width = 0;

  constructor() {
    const redraw = () => this.element.clientWidth !== this.#width && this.#draw();
    new ResizeObserver(() => requestAnimationFrame(redraw)).observe(this.element);
  }

  /**
   * @param {string[]} names
   * @param {Edge[]} edges
   * @param {[from: string, to: string]} ends
   */
  set(names, edges, ends) {
    [this.#names, this.#edges, this.#ends] = [names, edges, ends];
    const [from, to] = ends.map((name) => names.indexOf(name));
    this.#points = names.length > 0 ? layOut(names.length, edges, [from, to]) : [];
    this.mark({ vertices: new Map(), tree: [], route: [] });
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#draw();
  }

  /** Text keeps its size, so the picture is laid out in pixels. A narrow one runs downwards. */
  #draw() {
    const width = (this.#width = this.element.clientWidth);
    const [isUpright, room] = [width < 480, 130 * Math.sqrt(this.#names.length)];
    const height = isUpright ? Math.max(room, (0.8 * room * room) / Math.max(width, 1)) : room;
    /** @type {Point[]} */
    const points = this.#points.map(([along, across]) => [
      MARGINS[0] + (isUpright ? across : along) * (width - 2 * MARGINS[0]),
      MARGINS[1] + (isUpright ? along : across) * (height - 2 * MARGINS[1]),
    ]);
    const roads = this.#roads().map((road) => this.#road(road, points));
    const obstacles = [...points, ...roads.map((road) => road.spot)];
    const picture = svg(
      "svg",
      { width, height, role: "img", "aria-label": "The graph, with the search on it" },
      ...roads.map((road) => road.line),
      ...roads.map((road) => road.label),
      ...points.map((point, vertex) => this.#vertex(this.#names[vertex], point, obstacles)),
    );
    fill(this.element, points.length > 0 && picture);
  }

  /** One line for all the edges from a vertex to another, and for the way back if that costs the same. */
  #roads() {
    /** @type {Map<string, { from: number, to: number, weights: string }>} */
    const ways = new Map();
    for (const { from, to, weight } of this.#edges) {
      const earlier = ways.get(`${from} ${to}`)?.weights;
      const own = weight === undefined ? "" : amount(weight);
      ways.set(`${from} ${to}`, { from, to, weights: earlier ? `${earlier}, ${own}` : own });
    }
    return [...ways.values()].flatMap((way) => {
      const back = way.from === way.to ? undefined : ways.get(`${way.to} ${way.from}`);
      const isTwoWay = back?.weights === way.weights;
      return isTwoWay && way.from > way.to ? [] : { ...way, isTwoWay, bends: back && !isTwoWay };
    });
  }

  /**
   * @param {{ from: number, to: number, weights: string, isTwoWay: boolean, bends?: boolean }} road
   * @param {Point[]} points
   */
  #road({ from, to, weights, isTwoWay, bends }, points) {
    const [one, other] = [this.#names[from], this.#names[to]];
    const joins = (/** @type {string[]} */ [start, end]) =>
      (start === one && end === other) || (isTwoWay && start === other && end === one);
    const { route, tree } = this.#marks;
    const isOnRoute = route.some((_, place) => joins(route.slice(place)));
    const kind = isOnRoute ? "route" : tree.some(joins) && "tree";
    const [[x1, y1], [x2, y2]] = [points[from], points[to]];
    const [length, bow] = [Math.hypot(x2 - x1, y2 - y1) || 1, bends ? 36 : 0];
    /** @type {Point} */
    const bend = [
      (x1 + x2) / 2 - (bow * (y2 - y1)) / length,
      (y1 + y2) / 2 + (bow * (x2 - x1)) / length,
    ];
    const [start, end] = [points[from], points[to]].map((it) => towards(it, bend, RADIUS + 2));
    const barb = (/** @type {number} */ turn) => towards(end, bend, 10, turn);
    const head = isTwoWay ? "" : `M${barb(0.45)}L${end}L${barb(-0.45)}`;
    const d =
      from === to ? `M${x1 + 12},${y1 - 9}a11,11 0 1 1 0,18` : `M${start}Q${bend} ${end}${head}`;
    const [x, y] =
      from === to ? [x1 + 36, y1] : [(x1 + x2) / 4 + bend[0] / 2, (y1 + y2) / 4 + bend[1] / 2];
    return {
      spot: /** @type {Point} */ ([x, y]),
      line: svg("path", { d, class: kind }),
      label: svg("text", { x, y, class: "weight" }, weights),
    };
  }

  /**
   * @param {string} name
   * @param {Point} point
   * @param {Point[]} obstacles What its name must keep clear of. It joins them.
   */
  #vertex(name, [x, y], obstacles) {
    const mark = this.#marks.vertices.get(name);
    const letters = [...name];
    const short =
      letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
    const spot = clearest([x, y], 4 * short.length, obstacles, this.#width);
    obstacles.push(spot);
    const group = svg(
      "g",
      { transform: `translate(${x} ${y})`, "data-name": name },
      name === this.#ends[1] && svg("circle", { r: RADIUS + 4, class: "goal" }),
      svg("circle", { r: RADIUS }),
      svg("text", { class: "mark" }, mark?.text),
      svg("text", { x: spot[0] - x, y: spot[1] - y, class: "name" }, short),
    );
    return assign(group, { class: this.#marks.route.includes(name) ? "route" : mark?.kind });
  }
}

/**
 * The middle of a name beside a vertex, on the side with the most room.
 * @param {Point} vertex
 * @param {number} reach Half the width of the name.
 * @param {Point[]} obstacles
 * @param {number} width That of the picture.
 */
function clearest([x, y], reach, obstacles, width) {
  const [across, down] = [RADIUS + 7 + reach, RADIUS + 12];
  const sides = [
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
    [0.8, 0.8],
    [-0.8, 0.8],
    [0.8, -0.8],
    [-0.8, -0.8],
  ];
  /** @type {Point[]} */
  const spots = sides.map(([right, below]) => [x + right * across, y + below * down]);
  const room = (/** @type {Point} */ [left, top]) => {
    const others = obstacles.filter((it) => it[0] !== x || it[1] !== y);
    const gaps = others.map((it) =>
      Math.max(Math.abs(it[0] - left) - reach, Math.abs(it[1] - top) - 4),
    );
    return Math.min(left - reach < 0 || left + reach > width ? -width : 2 * RADIUS, ...gaps);
  };
  return spots.reduce((best, it) => (room(it) > room(best) ? it : best));
}

/**
 * The point at `distance` from `point` in the direction of `target`, turned by an angle.
 * @param {Point} point
 * @param {Point} target
 * @param {number} distance
 * @returns {Point}
 */
function towards([x, y], target, distance, turn = 0) {
  const angle = Math.atan2(target[1] - y, target[0] - x) + turn;
  return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
}

/**
 * A cost, to three places at most.
 * @param {number} value
 */
export function amount(value) {
  return String(Number(value.toFixed(3)) || Number(value.toPrecision(2)));
}
