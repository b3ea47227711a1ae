/**
 * Runs the algorithms at once, and shows them by one clock that counts expansions. Most searches are
 * over in a blink, so the clock starts slowly and goes ten times as fast with each second. A search
 * that is slower than the clock is shown live.
 */

import { wantsStillness } from "../shell/dom.js";
import { Refusal, askEach, sleep } from "../shell/engine.js";
import { stopped } from "../shell/words.js";

/** @import { Family } from "./families.js" */
/** @import { Lane } from "./lane.js" */
/** @typedef {{ family: Family["name"], input: string, mostNodes: number }} Course What every lane runs on. */

const [TENFOLD_MS, FRAME_MS] = [900, 50];

/**
 * @param {Lane[]} lanes
 * @param {Course} course
 * @param {AbortSignal} signal
 */
export async function race(lanes, { family, input, mostNodes }, signal) {
  const requests = lanes.map(({ algorithm }) => ({
    family,
    verb: /** @type {const} */ ("compare"),
    input,
    options: { node_limit: mostNodes, no_precheck: true, algorithms: algorithm, csv: true },
  }));
  const answers = askEach(requests, signal, (index, progress) => lanes[index].record(progress));
  const searches = lanes.map(async (lane, index) => {
    const answer = await answers[index];
    if (!answer.runs) {
      throw new Refusal(stopped(answer));
    }
    lane.finish(answer.runs[0], answer.files?.["comparison.csv"] ?? "");
  });
  try {
    await Promise.all([film(lanes, signal), ...searches]);
  } finally {
    // A search may have finished before the film came to its end.
    showAt(Infinity, lanes);
    lanes.forEach((lane) => lane.abandon(signal.aborted ? "cancelled" : "not run"));
  }
  return lanes;
}

/**
 * @param {Lane[]} lanes
 * @param {AbortSignal} signal
 */
async function film(lanes, signal) {
  const started = performance.now();
  for (;;) {
    const clock = wantsStillness() ? Infinity : 10 ** ((performance.now() - started) / TENFOLD_MS);
    if (showAt(clock, lanes)) {
      return;
    }
    await sleep(FRAME_MS);
    signal.throwIfAborted();
  }
}

/**
 * Shows the lanes after `clock` expansions, on the same scales. Says whether all have ended.
 * @param {number} clock
 * @param {Lane[]} lanes
 */
function showAt(clock, lanes) {
  const reaches = lanes.map((lane) => lane.reach);
  const most = {
    expanded: Math.max(...reaches.map((it) => it.expanded)),
    frontier: Math.max(...reaches.map((it) => it.frontier)),
  };
  return lanes.map((lane) => lane.show(clock, most)).every(Boolean);
}
