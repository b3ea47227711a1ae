/** The plots of a comparison: on the page, and as files. */

import { chartAt, savePicture, scaleOf } from "../shell/chart.js";
import { html, styled, svg } from "../shell/dom.js";
import { grouped } from "../shell/words.js";

/** @import { Ended } from "./lane.js" */

const WIDTH = 760;
/** The height of a saved picture's heading. */
const TOP = 64;
const FRONTIER = { across: 3, height: 170, gap: 32 };
const BAR = { left: 250, right: 180, pitch: 26 };

/** @param {Ended[]} ended */
function scaleOfExpansions(ended) {
  const most = Math.max(...ended.map(({ run }) => run.stats.expanded));
  return scaleOf({ label: "", most, isLogarithmic: true }, 5);
}

/**
 * The nodes expanded, as bars that fit any width.
 * @param {Ended[]} ended
 */
export function bars(ended) {
  const { ticks, share } = scaleOfExpansions(ended);
  const rows = ended.flatMap(({ title, series, run }) => {
    const bar = html("div", { class: `bar series-${series % 8} ${run.status}` });
    return [
      html("span", {}, title),
      html("div", { class: "track" }, styled(bar, { share: share(run.stats.expanded) })),
    ];
  });
  const scale = html(
    "div",
    { class: "scale" },
    ...ticks.map(({ label }) => html("span", {}, label)),
  );
  const plot = html(
    "div",
    { class: "bars", role: "img", "aria-label": "The table's nodes expanded, as bars" },
    ...rows,
    scale,
  );
  const hatching = ended.some(({ run }) => run.status === "stopped")
    ? " A hatched bar is a search that stopped early."
    : "";
  const caption = html(
    "figcaption",
    { class: "note" },
    `Nodes expanded, on a logarithmic scale.${hatching}`,
  );
  return html("figure", {}, styled(plot, { steps: ticks.length - 1 }), caption);
}

/**
 * @param {Ended[]} ended
 * @param {string} subject The puzzle and the limit.
 */
export function saveBars(ended, subject) {
  const { ticks, share } = scaleOfExpansions(ended);
  const lengthOf = (/** @type {number} */ nodes) => (WIDTH - BAR.left - BAR.right) * share(nodes);
  const bottom = TOP + ended.length * BAR.pitch;
  const scale = ticks.flatMap(({ value, label }) => {
    const x = BAR.left + lengthOf(value);
    return [
      svg("line", { x1: x, x2: x, y1: TOP, y2: bottom }),
      svg("text", { x, y: bottom + 16, "text-anchor": "middle" }, label),
    ];
  });
  const rows = ended.map(({ title, series, run: { stats, status } }, index) => {
    const [y, width] = [TOP + index * BAR.pitch + 5, Math.max(2, lengthOf(stats.expanded))];
    const count = grouped(stats.expanded) + (status === "stopped" ? ", stopped" : "");
    return svg(
      "g",
      { class: `series-${series % 8} ${status}` },
      svg("text", { x: BAR.left - 8, y: y + 12, "text-anchor": "end" }, title),
      svg("rect", { x: BAR.left, y, width, height: 16 }),
      svg("text", { x: BAR.left + width + 6, y: y + 12 }, count),
    );
  });
  const parts = [...heading("Nodes expanded", subject), ...scale, ...rows];
  savePicture("comparison.svg", [WIDTH, bottom + 24], parts);
}

/**
 * Each lane's chart, on the scales that they share.
 * @param {Ended[]} ended
 * @param {string} subject The puzzle and the limit.
 */
export function saveFrontiers(ended, subject) {
  const { across, height, gap } = FRONTIER;
  const charts = ended.map(({ title, plot }, index) => {
    const x = ((index % across) * WIDTH) / across;
    const y = TOP + Math.floor(index / across) * (height + gap);
    return svg(
      "g",
      { transform: `translate(${x} ${y + 8})` },
      svg("text", { class: "title", y: -6 }, title),
      ...chartAt(plot, WIDTH / across - 16, height),
    );
  });
  const bottom = TOP + Math.ceil(ended.length / across) * (height + gap);
  savePicture("frontiers.svg", [WIDTH, bottom], [...heading("Frontiers", subject), ...charts]);
}

/**
 * @param {string} title
 * @param {string} subject
 */
function heading(title, subject) {
  return [svg("text", { class: "title", y: 14 }, title), svg("text", { y: 34 }, subject)];
}
