/** A game tree, as it stands after some steps of its search. It never shrinks, but scrolls sideways. */

import { assign, fill, html, styled, svg } from "../../shell/dom.js";

/** @import { tree } from "../../../types/protocol.js" */
/** @typedef {number | Lists[]} Lists */

/**
 * A node's place, and what the search has made of it so far.
 * @typedef {object} Spot
 * @property {number[]} path The moves that lead to it, each counted from 1.
 * @property {Spot[]} children
 * @property {number} x
 * @property {number} width Of the room that it takes with all under it.
 * @property {string} value
 * @property {"waiting" | "open" | "done" | "cut" | "unseen" | "best"} state
 * @property {string[]} window
 */

const NODE = 26;
const LEVEL = 80;
const MARGIN = 8;
/** A generous width of a digit. */
const DIGIT = 9;
const SIGNS = { exact: "", lower: "≥", upper: "≤" };

/** @param {number | string} value */
function signed(value) {
  return String(value).replace(/^-/, "−");
}

export class Diagram {
  element = html("div", {
    class: "game-tree",
    tabindex: 0,
    role: "group",
    "aria-label": "The tree",
  });

  /**
   * @param {tree.Solution} answer
   * @param {tree.TreeStep[]} steps Those that have been taken.
   * @param {boolean} isOver
   */
  show(answer, steps, isOver) {
    const values = answer.tree.match(/[^[\],]+/g) ?? [];
    const letters = values.reduce((most, it) => Math.max(most, it.length), 2);
    const root = lay(JSON.parse(answer.tree), [], 0, letters);
    const find = (/** @type {number[]} */ path) =>
      path.reduce((spot, move) => spot.children[move - 1], root);
    steps.forEach((step) => take(step, find(step.node), answer.algorithm === "alphabeta"));
    if (isOver) {
      const line = answer.principal_variation ?? [];
      [root, ...line.map((_, at) => find(line.slice(0, at + 1)))].forEach(
        (it) => (it.state = "best"),
      );
      root.value = signed(answer.value ?? "");
    }
    const last = steps.at(-1);
    const here = last && !isOver ? find(last.node) : undefined;
    const spots = all(root);
    const depth = Math.max(...spots.map((it) => it.path.length));
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${root.width} ${depth * LEVEL + NODE + 2 * MARGIN}`, "aria-hidden": "true" },
      here && svg("circle", { class: "here", cx: here.x, cy: top(here) + NODE / 2, r: 16 }),
      ...spots.flatMap((spot) => spot.children.map((child) => edge(spot, child))),
      ...spots.map((spot) => node(spot, (spot.path.length % 2 === 0) === (answer.root === "max"))),
    );
    const { scrollLeft, clientWidth } = this.element;
    fill(this.element, styled(picture, { width: `${root.width}px`, zoom: depth < 3 ? 1.6 : 1.25 }));
    const x = (here && last?.child ? here.children[last.child - 1] : (here ?? root)).x;
    const isInView = Math.abs(x - scrollLeft - clientWidth / 2) < clientWidth / 2 - 2 * NODE;
    this.element.scrollLeft = isInView ? scrollLeft : x - clientWidth / 2;
  }
}

/**
 * Places a node and all under it, from `left` on.
 * @param {Lists} lists
 * @param {number[]} path
 * @param {number} left
 * @param {number} letters Of the longest value in the tree.
 * @returns {Spot}
 */
function lay(lists, path, left, letters) {
  const spot = { path, window: [], state: /** @type {const} */ ("waiting") };
  if (typeof lists === "number") {
    const width = leafWidth(String(lists)) + 4;
    return { ...spot, children: [], x: left + width / 2, width, value: signed(lists) };
  }
  let end = left + 4;
  const children = lists.map((item, at) => {
    const child = lay(item, [...path, at + 1], end, letters);
    end += child.width;
    return child;
  });
  // The window stands on its left, and the value on its right.
  const reach = NODE / 2 + (letters + 2) * DIGIT;
  const middle = (children[0].x + children[children.length - 1].x) / 2;
  const shift = Math.max(0, left + reach - middle);
  children.flatMap(all).forEach((it) => (it.x += shift));
  const width = Math.max(end + 4, middle + reach) + shift - left;
  return { ...spot, children, x: middle + shift, width, value: "" };
}

/** @param {string} value */
function leafWidth(value) {
  return Math.max(NODE, value.length * DIGIT + 8);
}

/**
 * @param {Spot} spot
 * @returns {Spot[]}
 */
function all(spot) {
  return [spot, ...spot.children.flatMap(all)];
}

/**
 * Marks what `step` does at `spot`, where the search stands.
 * @param {tree.TreeStep} step
 * @param {Spot} spot
 * @param {boolean} hasWindow
 */
function take({ event, side, child, returned, bound, value, alpha, beta }, spot, hasWindow) {
  spot.state = "open";
  spot.window = hasWindow ? [`α=${signed(alpha ?? "-∞")}`, `β=${signed(beta ?? "∞")}`] : [];
  // Until it returns, its best value so far is a bound, unless that came as one of the other kind.
  const own = side === "max" ? "lower" : "upper";
  if (value !== null && value === returned && (bound === "exact" || bound === own)) {
    spot.value = SIGNS[own] + signed(value);
  }
  const rest = child === null ? [] : spot.children.slice(child - 1);
  if (event === "cut") {
    rest.flatMap(all).forEach((it) => (it.state = rest.includes(it) ? "cut" : "unseen"));
  } else if (bound && returned !== null) {
    rest[0].state = "done";
    rest[0].value = SIGNS[bound] + signed(returned);
  }
}

/** @param {Spot} spot */
function top(spot) {
  return MARGIN + spot.path.length * LEVEL;
}

/**
 * @param {Spot} from
 * @param {Spot} to
 */
function edge(from, to) {
  const [x, y] = [from.x, top(from) + NODE];
  const [across, down] = [to.x - x, top(to) - y];
  const turn = (Math.atan2(down, across) * 180) / Math.PI;
  const transform = `translate(${x + 0.68 * across} ${y + 0.68 * down}) rotate(${turn})`;
  return svg(
    "g",
    { "data-state": to.state },
    svg("path", { class: "edge", d: `M${x} ${y}l${across} ${down}` }),
    to.state === "cut" && svg("path", { class: "cut", d: "M-2.5-7v14m5-14v14", transform }),
  );
}

/**
 * @param {Spot} spot
 * @param {boolean} isMax
 */
function node(spot, isMax) {
  const [half, width] = [NODE / 2, leafWidth(spot.value)];
  const parts =
    spot.children.length === 0
      ? [
          svg("rect", { x: -width / 2, y: -half, width, height: NODE, rx: 4 }),
          svg("text", { "text-anchor": "middle" }, spot.value),
        ]
      : [
          svg("path", {
            d: `M0 ${isMax ? -half : half}l${half} ${isMax ? NODE : -NODE}h${-NODE}z`,
          }),
          svg("text", { x: half + 3 }, spot.value),
          ...spot.window.map((words, line) =>
            svg("text", { class: "window", x: -half - 3, y: 14 * line - 7 }, words),
          ),
        ];
  return assign(svg("g", { class: "node", "data-state": spot.state }, ...parts), {
    "data-node": spot.path.join(".") || "root",
    transform: `translate(${spot.x} ${top(spot) + half})`,
  });
}
