/** Takes requests to the engine of `unriddle serve`. The static site has another file in this one's place. */

/** @import { Progress } from "../../types/protocol.js" */

/** A browser opens no more to one server. */
const MOST_CONNECTIONS = 6;
const SILENCE = {
  status: "invalid",
  error: "the engine does not answer; is “unriddle serve” still running?",
};

/**
 * Runs `requests` at once, and gives the last line of each. Aborting `signal` closes the connections, which
 * stops the searches. If there are not connections enough, they share one.
 * @param {object[]} requests
 * @param {AbortSignal} signal
 * @param {(index: number, progress: Progress) => void} onProgress
 * @returns {Promise<any>[]}
 */
export function send(requests, signal, onProgress) {
  const lasts = requests.map(() => Promise.withResolvers());
  const take = (/** @type {number} */ index, /** @type {any} */ line) =>
    line.status === "running" ? onProgress(index, line) : lasts[index].resolve(line);
  const posts =
    requests.length <= MOST_CONNECTIONS
      ? requests.map((it, index) =>
          post("api/v1/stream", [it], signal, (line) => take(index, line)),
        )
      : [
          post("api/page/bundle", requests, signal, (line) =>
            Array.isArray(line) ? take(line[0], line[1]) : lasts.forEach((it) => it.resolve(line)),
          ),
        ];
  return lasts.map((last, index) => {
    (posts[index] ?? posts[0]).then(() => last.resolve(SILENCE));
    return last.promise;
  });
}

/**
 * Sends lines of JSON, and hands over those that come back, until the connection ends or fails.
 * @param {string} route
 * @param {object[]} requests
 * @param {AbortSignal} signal
 * @param {(line: any) => void} onLine
 */
async function post(route, requests, signal, onLine) {
  const headers = { "content-type": "application/json" };
  const body = requests.map((it) => JSON.stringify(it)).join("\n");
  try {
    const response = await fetch(route, { method: "POST", headers, body, signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let [unfinished, chunk] = ["", await reader?.read()];
    for (; chunk?.value !== undefined && !signal.aborted; chunk = await reader?.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      lines.forEach((line) => onLine(JSON.parse(line)));
    }
  } catch {
    // The caller sees that no last line came.
  }
}
