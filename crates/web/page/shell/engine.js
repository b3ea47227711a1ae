/** The page's side of `POST /api/v1/stream`. */

/**
 * @typedef {object} Request
 * @property {string} family
 * @property {string} verb
 * @property {unknown} [input]
 * @property {string} [input_base64]
 * @property {Record<string, unknown>} [options] One that is `undefined` is left out.
 */

/** @typedef {{ expanded: number, generated: number, peak_states?: number, seconds: number }} Stats */

/**
 * @typedef {object} Answer
 * @property {"solved" | "unsolvable" | "stopped" | "done"} status
 * @property {string} [reason]
 * @property {string} [explanation]
 * @property {Record<string, string>} [files]
 * @property {Stats} stats
 */

/** @typedef {{ best: number, mean: number, games_played: number }} Generation */
/** @typedef {{ stage?: string, stats?: Stats, frontier?: number, generation?: Generation }} Progress */

/** For long searches. The server gives no more than it has. */
export const THREADS = navigator.hardwareConcurrency || 1;

const RETRY_MS = 1000;

/** The engine refused a request or could not be reached. The message is for the visitor. */
export class Refusal extends Error {}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Asks until the engine is free. Aborting `signal` closes the connection, which stops the search.
 * @param {Request} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Answer>}
 */
export async function ask(request, signal, onProgress) {
  for (;;) {
    const last = await exchange(request, signal, onProgress).catch(() => null);
    signal.throwIfAborted();
    if (!last) {
      throw new Refusal("the engine does not answer; is “unriddle serve” still running?");
    }
    if (last.status === "busy") {
      onProgress?.({ stage: last.error });
      await sleep(RETRY_MS);
    } else if (last.error) {
      throw new Refusal(last.error.replace(/^(input|request)[,:] (line 1, column 1: )?/, ""));
    } else {
      return last;
    }
  }
}

/**
 * @param {Request} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<(Answer & { error?: string }) | { status: "busy", error: string } | null>} The last line.
 */
async function exchange(request, signal, onProgress) {
  const headers = { "content-type": "application/json" };
  const response = await fetch("api/v1/stream", {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    signal,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, last] = ["", null];
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const object = JSON.parse(line);
      if (object.status !== "running") {
        last = object;
      } else if (!signal.aborted) {
        onProgress?.(object);
      }
    }
  }
  return last;
}
