/** How a view asks the engine, wherever that runs. */

import { send } from "./transport.js";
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
 * The last line that the engine gives for a request.
 * @template {Call} R
 * @typedef {OrUnfinished<AnswerTo<R>> | Failure} Last
 */

/** For long searches. The engine gives no more than it has. */
export const THREADS = navigator.hardwareConcurrency || 1;

const RETRY_MS = 1000;

/** The engine refused a request or could not be reached. The message is for the visitor. */
export class Refusal extends Error {}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Asks until the engine is free. Aborting `signal` stops the search.
 * @template {Call} R
 * @param {Exact<R>} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<OrUnfinished<AnswerTo<R>>>}
 */
export function ask(request, signal, onProgress) {
  return askEach([request], signal, (_, progress) => onProgress?.(progress))[0];
}

/**
 * As `ask`, for requests that are to run at once.
 * @template {Call} R
 * @param {Exact<R>[]} requests
 * @param {AbortSignal} signal
 * @param {(index: number, progress: Progress) => void} onProgress
 * @returns {Promise<OrUnfinished<AnswerTo<R>>>[]}
 */
export function askEach(requests, signal, onProgress) {
  return send(requests, signal, onProgress).map((attempt, index) =>
    persist(attempt, requests[index], signal, (it) => onProgress(index, it)),
  );
}

/**
 * The answer in `attempt`, or, while the engine is busy, in later attempts.
 * @template {Call} R
 * @param {Promise<Last<R>>} attempt
 * @param {Exact<R>} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<OrUnfinished<AnswerTo<R>>>}
 */
async function persist(attempt, request, signal, onProgress) {
  const again = () => send([request], signal, (_, progress) => onProgress(progress))[0];
  for (let last = await attempt; ; last = await again()) {
    signal.throwIfAborted();
    if (!isFailure(last)) {
      return last;
    }
    if (last.status !== "busy") {
      throw new Refusal(last.error.replace(/^(input|request)[,:] (line 1, column 1: )?/, ""));
    }
    onProgress({ status: "running", stage: last.error });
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
