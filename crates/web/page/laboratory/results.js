/** The end of a race: its finding in words, the table, the plot and their files. */

import { button, note, panel, row } from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { download } from "../shell/files.js";
import { grouped, listed } from "../shell/words.js";
import { FAMILIES } from "./families.js";
import { bars, saveBars, saveFrontiers } from "./plots.js";

/** @import { Run } from "../../types/protocol.js" */
/** @import { Tone } from "../shell/work.js" */
/** @import { Ended } from "./lane.js" */
/** @import { Course } from "./race.js" */

/** A picture's heading has room for so many characters of the puzzle. */
const LONGEST_NAME = 64;

/** @type {[string, (run: Run) => string][]} */
const COLUMNS = [
  [
    "Length",
    (run) =>
      run.length === null
        ? `${run.status === "stopped" ? run.reason : run.status}`
        : grouped(run.length),
  ],
  ["Excess", (run) => (run.excess === null ? "" : grouped(run.excess))],
  ["Expanded", (run) => grouped(run.stats.expanded)],
  ["Generated", (run) => grouped(run.stats.generated)],
  ["Most held", (run) => grouped(run.stats.peak_states ?? 0)],
  ["ms", (run) => ((run.stats.seconds ?? 0) * 1000).toFixed(1)],
];

/**
 * What the searches that ended have shown.
 * @param {Ended[]} ended
 * @returns {[string, Tone]}
 */
export function finding(ended) {
  const finished = ended.filter(({ run }) => run.status !== "stopped");
  if (finished.length === 0) {
    return ["None finished, which proves nothing. The comparison is below.", "doubt"];
  }
  const fewest = Math.min(...finished.map(({ run }) => run.stats.expanded));
  const best = finished.filter(({ run }) => run.stats.expanded === fewest).map((it) => it.title);
  // A name may hold commas of its own.
  const names = listed(best.map((it) => (best.length > 1 ? it.replace(/, (.*)/, " ($1)") : it)));
  const words = [
    finished[0].run.status === "unsolvable" && "It cannot be solved.",
    finished.length < ended.length && "Of those that finished,",
    `${names} ${best.length > 1 ? "tied for" : "needed"} the fewest expansions, ${grouped(fewest)}.`,
    "The comparison is below.",
  ];
  return [words.filter(Boolean).join(" "), "good"];
}

/**
 * @param {Ended[]} ended
 * @param {Course} course
 */
export function results(ended, course) {
  const table = html(
    "table",
    {},
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        ...["Algorithm", ...COLUMNS.map(([name]) => name)].map((name) =>
          html("th", { scope: "col" }, name),
        ),
      ),
    ),
    html(
      "tbody",
      {},
      ...ended.map(({ title, run }) =>
        html(
          "tr",
          {},
          html("th", { scope: "row" }, title),
          ...COLUMNS.map(([name, of]) => html("td", { "data-label": name }, of(run))),
        ),
      ),
    ),
  );
  const { family, input, mostNodes } = course;
  const name = input.length > LONGEST_NAME ? `${input.slice(0, LONGEST_NAME)}…` : input;
  const subject = `${FAMILIES[family].title}: ${name}. At most ${grouped(mostNodes)} nodes each.`;
  return panel(
    "Comparison",
    note(subject),
    html("div", { class: "comparison" }, table),
    note(
      "Excess is the length less the shortest. The searches shared the processor, so compare their nodes more than their times.",
    ),
    bars(ended),
    row(
      button("Download as CSV", () => download("comparison.csv", csvOf(ended, course))),
      button("Save the plot", () => saveBars(ended, subject)),
      button("Save the frontiers", () => saveFrontiers(ended, subject)),
    ),
  );
}

/**
 * The engine's rows under one heading, each with what it was run on.
 * @param {Ended[]} ended
 * @param {Course} course
 */
function csvOf(ended, { family, input, mostNodes }) {
  // An apostrophe keeps a spreadsheet from taking the puzzle for a formula.
  const puzzle = input
    .trim()
    .replace(/^[=+\-@]/, "'$&")
    .replaceAll('"', '""');
  const files = ended.map(({ csv }) => csv.split(/\r?\n/));
  const rows = files.map(([, row]) => `${row},${family},"${puzzle}",${mostNodes}\n`);
  return `${files[0][0]},family,puzzle,node_limit\n${rows.join("")}`;
}
