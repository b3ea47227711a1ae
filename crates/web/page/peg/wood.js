/** The wooden board under the pegs: a triangle, a disc or a plank, to suit its holes. */

import { gradient, svg } from "../shell/dom.js";

/** @typedef {{ x: number, y: number }} Point */

/** From one hole to the next. */
export const PITCH = 60;
const RIM = 1.02 * PITCH;
const THICKNESS = 7;

export function paints() {
  const grain = [8, 19, 26, 47, 55, 71, 84].map((y, index) =>
    svg("path", {
      d: `M0 ${y}q75 ${(index % 3) * 4 - 5} 150 0t150 0`,
      "stroke-width": 0.6 + (index % 3) * 0.5,
    }),
  );
  return svg(
    "defs",
    {},
    gradient("linearGradient", { id: "wood", x2: 0.6, y2: 1 }, ["#e9c893", "#dab176", "#c99a5d"]),
    gradient("linearGradient", { id: "hollow", x2: 0, y2: 1 }, ["#6b4524", "#94683a", "#b88b55"]),
    gradient("radialGradient", { id: "marble", cx: 0.36, cy: 0.3, r: 0.8 }, [
      "#8fd0fa",
      "#1f7fc4",
      "#0b4c80",
      "#072f52",
    ]),
    svg(
      "pattern",
      {
        id: "grain",
        width: 300,
        height: 92,
        patternUnits: "userSpaceOnUse",
        patternTransform: "rotate(-8)",
      },
      ...grain,
    ),
  );
}

/**
 * @param {Point[]} points The centres of the holes.
 * @param {boolean} isTriangle
 */
export function wood(points, isTriangle) {
  const [xs, ys] = [points.map((it) => it.x), points.map((it) => it.y)];
  const [left, right, top, bottom] = [
    Math.min(...xs),
    Math.max(...xs),
    Math.min(...ys),
    Math.max(...ys),
  ];
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const radius = Math.max(...points.map((it) => Math.hypot(it.x - x, it.y - y)));
  const isRound = !isTriangle && right - left === bottom - top && radius < 0.6 * (right - left);
  /** @type {number[][]} */
  let corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  if (isTriangle) {
    corners = [
      [x, top],
      [right, bottom],
      [left, bottom],
    ];
  }
  const outline = (/** @type {number} */ margin) =>
    isRound ? circle(x, y, radius + margin) : rounded(corners, margin);
  const [halfWidth, halfHeight] = isRound ? [radius, radius] : [x - left, y - top];
  const [width, height] = [halfWidth, halfHeight].map((half) => 2 * (half + RIM) + 4);
  const element = svg(
    "g",
    {},
    svg("path", { class: "side", d: outline(RIM), transform: `translate(0 ${THICKNESS})` }),
    svg("path", { d: outline(RIM), fill: "url(#wood)" }),
    svg("path", { d: outline(RIM), fill: "url(#grain)" }),
    svg("path", { class: "groove", d: outline(RIM - 9) }),
  );
  return { element, box: [x - width / 2, y - height / 2, width, height + THICKNESS] };
}

/**
 * A letter at the head of each column, and a number before each row.
 * @param {(Point & { name: string, row: number, column: number })[]} holes In reading order.
 * @param {boolean} isTriangle
 */
export function lettering(holes, isTriangle) {
  const firsts = (/** @type {"row" | "column"} */ line) =>
    holes.filter((hole) => holes.find((it) => it[line] === hole[line]) === hole);
  const [right, up] = isTriangle ? [22, 29] : [0, 37];
  return svg(
    "g",
    { class: "lettering", "aria-hidden": "true" },
    ...firsts("column").map(({ name, x, y }) =>
      svg("text", { x: x + right, y: y - up }, name.replace(/\d+/, "")),
    ),
    ...firsts("row").map(({ row, x, y }) => svg("text", { x: x - 37, y }, String(row + 1))),
  );
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function circle(x, y, radius) {
  const arc = `A${radius} ${radius} 0 0 1 ${x}`;
  return `M${x} ${y - radius}${arc} ${y + radius}${arc} ${y - radius}z`;
}

/**
 * The path that keeps `margin` outside a regular polygon or a rectangle, given clockwise from the top.
 * @param {number[][]} corners
 * @param {number} margin
 */
function rounded(corners, margin) {
  const turn = (2 * Math.PI) / corners.length;
  const first = corners.length === 3 ? (-5 * Math.PI) / 6 : Math.PI;
  const arcs = corners.map(([x, y], index) => {
    const [start, end] = [index, index + 1].map((it) => first + it * turn);
    const at = (/** @type {number} */ angle) =>
      `${x + margin * Math.cos(angle)} ${y + margin * Math.sin(angle)}`;
    return `${at(start)}A${margin} ${margin} 0 0 1 ${at(end)}`;
  });
  return `M${arcs.join("L")}z`;
}
