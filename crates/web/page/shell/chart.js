/** A line chart that is drawn at the width it is given, so that its text keeps its size. */

import { assign, fill, html, svg } from "./dom.js";
import { download } from "./files.js";

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {number} most The scale begins at 0, or if logarithmic at 1.
 * @property {boolean} [isLogarithmic]
 */

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {number} series Chooses the colour.
 * @property {"solid" | "dashed" | "dotted" | "filled"} stroke
 * @property {[number, number][]} points
 */

/** @typedef {{ x: Axis, y: Axis, lines: Line[], description: string }} Plot */

const MARGIN = { top: 24, right: 16, bottom: 38, left: 38 };
/** What the style sheets give to the shapes of a chart. */
const STYLES =
  "fill fill-opacity opacity stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin font-size font-weight".split(
    " ",
  );
const PADDING = 16;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * The marks of an axis, and the share of its length at which a value lies.
 * @param {Axis} axis
 * @param {number} room How many marks fit.
 */
export function scaleOf({ most, isLogarithmic }, room) {
  const reach = Math.max(1, isLogarithmic ? Math.log10(Math.max(1, most)) : most);
  const rough = Math.max(1, reach / Math.max(1, room));
  const unit = 10 ** Math.floor(Math.log10(rough));
  const round = unit * ([1, 2, 5].find((it) => it * unit >= rough) ?? 10);
  const step = isLogarithmic ? Math.ceil(rough) : round;
  const steps = Math.ceil(reach / step);
  const ticks = Array.from({ length: steps + 1 }, (_, it) =>
    isLogarithmic ? 10 ** (it * step) : it * step,
  );
  return {
    ticks: ticks.map((value) => ({ value, label: COMPACT.format(value) })),
    share: (/** @type {number} */ value) =>
      (isLogarithmic ? Math.log10(Math.max(1, value)) : value) / (steps * step),
  };
}

export class Chart {
  #picture = svg("svg", { role: "img" });
  #legend = html("ul", { class: "legend" });
  element = html("div", { class: "chart" }, this.#picture, this.#legend);
  #height;
  #width = 0;
  #isDue = false;
  /** @type {Plot | undefined} */
  #plot;

  /** @param {number} height */
  constructor(height) {
    this.#height = height;
    assign(this.#picture, { height });
    new ResizeObserver(([entry]) => {
      this.#width = entry.contentRect.width;
      this.#schedule();
    }).observe(this.element);
  }

  /** @param {Plot} plot */
  draw(plot) {
    this.#plot = plot;
    assign(this.#picture, { "aria-label": plot.description });
    this.#schedule();
  }

  #schedule() {
    if (!this.#isDue) {
      this.#isDue = true;
      requestAnimationFrame(() => {
        this.#isDue = false;
        if (this.#plot && this.#width > 0) {
          this.#paint(this.#plot);
        }
      });
    }
  }

  /** @param {Plot} plot */
  #paint(plot) {
    fill(this.#picture, ...chartAt(plot, this.#width, this.#height));
    fill(this.#legend, ...(plot.lines.length > 1 ? plot.lines.map(key) : []));
  }
}

/**
 * The shapes of a chart of this size.
 * @param {Plot} plot
 * @param {number} width
 * @param {number} height
 */
export function chartAt({ x, y, lines }, width, height) {
  const { left, top } = MARGIN;
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const [across, up] = [scaleOf(x, (right - left) / 44), scaleOf(y, (bottom - top) / 26)];
  const xOf = (/** @type {number} */ value) => left + (right - left) * across.share(value);
  const yOf = (/** @type {number} */ value) => bottom - (bottom - top) * up.share(value);
  const curve = (/** @type {Line} */ { points, series, stroke }) => {
    const places = points.map(([x, y]) => [xOf(x).toFixed(1), yOf(y).toFixed(1)]);
    const [[start], [cx, cy]] = [places[0], places[places.length - 1]];
    return svg(
      "g",
      { class: `series-${series % 8} ${stroke}` },
      stroke === "filled" &&
        svg("polygon", { points: `${start},${bottom} ${places.join(" ")} ${cx},${bottom}` }),
      svg("polyline", { points: places.join(" ") }),
      stroke !== "dotted" && svg("circle", { cx, cy, r: 3 }),
    );
  };
  return [
    ...up.ticks.flatMap(({ value, label }) => [
      svg("line", { x1: left, x2: right, y1: yOf(value), y2: yOf(value) }),
      svg("text", { x: left - 6, y: yOf(value) + 4, "text-anchor": "end" }, label),
    ]),
    ...across.ticks.map(({ value, label }) =>
      svg("text", { x: xOf(value), y: bottom + 16, "text-anchor": "middle" }, label),
    ),
    svg("text", { x: 0, y: 12 }, y.label),
    svg("text", { x: (left + right) / 2, y: height - 4, "text-anchor": "middle" }, x.label),
    ...lines.filter((line) => line.points.length > 0).map(curve),
  ];
}

/**
 * Downloads shapes as an SVG file that needs no style sheet, on white paper whatever the page's theme.
 * @param {string} name
 * @param {[width: number, height: number]} size
 * @param {SVGElement[]} shapes
 */
export function savePicture(name, size, shapes) {
  const [width, height] = size.map((side) => side + 2 * PADDING);
  const content = svg("g", { transform: `translate(${PADDING} ${PADDING})` }, ...shapes);
  const easel = html("div", { class: "chart", "data-theme": "light" }, svg("svg", {}, content));
  document.body.append(easel);
  for (const shape of content.querySelectorAll(":not(g)")) {
    const style = getComputedStyle(shape);
    STYLES.forEach((it) => shape.setAttribute(it, style.getPropertyValue(it)));
  }
  easel.remove();
  const picture = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "sans-serif" },
    svg("rect", { width, height, fill: "white" }),
    content,
  );
  download(name, new XMLSerializer().serializeToString(picture));
}

/** @param {Line} line */
function key({ name, series, stroke }) {
  const sample = svg(
    "g",
    { class: `series-${series % 8} ${stroke}` },
    svg("polyline", { points: "1,6 27,6" }),
  );
  return html("li", {}, svg("svg", { width: 28, height: 12, "aria-hidden": "true" }, sample), name);
}
