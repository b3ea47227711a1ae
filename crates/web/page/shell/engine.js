/** The page's side of `POST /api/v1/stream`. */

import { stopped } from "./words.js";

/** @import * as protocol from "../../types/protocol.js" */
/** @import { Answer, Answers, Invalid, Progress, Request, Unfinished } from "../../types/protocol.js" */

/**
 * Anything that names a verb. It is this loose so that a mistake is reported against its own verb.
 * @typedef {Pick<Request, "family" | "verb"> & { options?: object }} Call
 */

/**
 * The keys of any member of a union.
 * @template T
 * @typedef {T extends unknown ? keyof T : never} KeysOf
 */

/**
 * Forbids the keys of `Given` that `Known` lacks, which TypeScript does by itself only in a literal.
 * @template Given, Known
 * @typedef {{ [Key in Exclude<KeysOf<Given>, keyof Known>]?: never }} Within
 */

/**
 * A request without its family, which a caller may choose at run time among those that share a verb.
 * @template T
 * @typedef {T extends unknown ? Omit<T, "family"> : never} OfAnyFamily
 */

/**
 * The request `R`, if it is just what its verb takes. An option that is `undefined` is left out.
 * @template {Call} R
 * @template {Request} [Known=Extract<Request, Pick<R, "family" | "verb">>]
 * @typedef {R & OfAnyFamily<Known> & Within<R, Known> & { options?: Within<R["options"], NonNullable<Known["options"]>> }} Exact
 */

/**
 * The answer of the verb that `R` names.
 * @template {Call} R
 * @typedef {Answers[`${R["family"]} ${R["verb"]}` & keyof Answers]} AnswerTo
 */

/**
 * A verb's answer `T`, or one that a limit cut short, which has none of the verb's own fields.
 * @template T
 * @typedef {T | (Unfinished & { [Key in Exclude<KeysOf<T>, keyof Answer>]?: undefined })} OrUnfinished
 */

/**
 * A last line that is no answer: bad input, a failed check, or the server's own refusal.
 * @typedef {(Invalid & { error: string }) | protocol.Refusal} Failure
 */

/**
 * The last line of a stream, or `null` if the connection failed before it.
 * @template {Call} R
 * @typedef {OrUnfinished<AnswerTo<R>> | Failure | null} Last
 */

/** For long searches. The server gives no more than it has. */
export const THREADS = navigator.hardwareConcurrency || 1;

const RETRY_MS = 1000;
/** A browser opens no more to one server. */
const MOST_CONNECTIONS = 6;

/** The engine refused a request or could not be reached. The message is for the visitor. */
export class Refusal extends Error {}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Asks until the engine is free. Aborting `signal` closes the connection, which stops the search.
 * @template {Call} R
 * @param {Exact<R>} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<OrUnfinished<AnswerTo<R>>>}
 */
export function ask(request, signal, onProgress) {
  return persist(exchange(request, signal, onProgress), request, signal, onProgress);
}

/**
 * As `ask`, for requests that are to run at once. If there are not connections enough, they share one.
 * @template {Call} R
 * @param {Exact<R>[]} requests
 * @param {AbortSignal} signal
 * @param {(index: number, progress: Progress) => void} onProgress
 * @returns {Promise<OrUnfinished<AnswerTo<R>>>[]}
 */
export function askEach(requests, signal, onProgress) {
  if (requests.length <= MOST_CONNECTIONS) {
    return requests.map((request, index) => ask(request, signal, (it) => onProgress(index, it)));
  }
  /** @type {PromiseWithResolvers<Last<R>>[]} */
  const lasts = requests.map(() => Promise.withResolvers());
  post("api/page/bundle", requests, signal, (line) => {
    if (!Array.isArray(line)) {
      lasts.forEach((last) => last.resolve(line));
    } else if (line[1].status === "running") {
      onProgress(line[0], line[1]);
    } else {
      lasts[line[0]].resolve(line[1]);
    }
  }).then(() => lasts.forEach((last) => last.resolve(null)));
  return requests.map((request, index) =>
    persist(lasts[index].promise, request, signal, (it) => onProgress(index, it)),
  );
}

/**
 * The answer in `attempt`, or, while the engine is busy, in later attempts.
 * @template {Call} R
 * @param {Promise<Last<R>>} attempt
 * @param {Exact<R>} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<OrUnfinished<AnswerTo<R>>>}
 */
async function persist(attempt, request, signal, onProgress) {
  for (let last = await attempt; ; last = await exchange(request, signal, onProgress)) {
    signal.throwIfAborted();
    if (!last) {
      throw new Refusal("the engine does not answer; is “unriddle serve” still running?");
    }
    if (!isFailure(last)) {
      return last;
    }
    if (last.status !== "busy") {
      throw new Refusal(last.error.replace(/^(input|request)[,:] (line 1, column 1: )?/, ""));
    }
    onProgress?.({ status: "running", stage: last.error });
    await sleep(RETRY_MS);
  }
}

/**
 * As `ask`, for a verb that does not search, and so has nothing to show if a limit stops it.
 * @template {Call} R
 * @param {Exact<R>} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<AnswerTo<R>>}
 */
export async function demand(request, signal, onProgress) {
  const answer = await ask(request, signal, onProgress);
  if (isStopped(answer)) {
    throw new Refusal(stopped(answer));
  }
  return answer;
}

/**
 * @param {Answer} answer
 * @returns {answer is Unfinished}
 */
function isStopped(answer) {
  return answer.status === "stopped";
}

/**
 * @param {Answer | protocol.Refusal} line
 * @returns {line is Failure}
 */
function isFailure(line) {
  return Boolean(line.error);
}

/**
 * @template {Call} R
 * @param {Exact<R>} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Last<R>>}
 */
async function exchange(request, signal, onProgress) {
  let last = null;
  await post("api/v1/stream", [request], signal, (line) =>
    line.status === "running" ? onProgress?.(line) : (last = line),
  );
  return last;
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
