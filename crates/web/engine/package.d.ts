import type { Answers, Invalid, Progress, Request, Unfinished } from "../types/protocol.js";

export type * from "../types/protocol.js";

/** How a request is run. */
export interface Manner {
  /** Aborting it stops the search, and rejects the promise. The engine may lose its tables. */
  signal?: AbortSignal;
  /** Hears about ten times a second how a long search is going. */
  onProgress?: (progress: Progress) => void;
}

/** An answer that has none of its verb's own fields. */
type Without<Own, Other> = Other & { [Key in Exclude<keyof Own, keyof Other>]?: undefined };

type Own<R extends Request> = Answers[`${R["family"]} ${R["verb"]}` & keyof Answers];

/** The answer of the verb that `R` names, or one that bad input or a limit has left empty. */
export type AnswerTo<R extends Request> =
  Own<R> | Without<Own<R>, Invalid> | Without<Own<R>, Unfinished>;

/**
 * Answers a request in a worker. Bad input is an answer too, with the status `invalid` and an `error`.
 * Requests run one after another, and the engine keeps its tables between them.
 */
export function run<R extends Request>(request: R, manner?: Manner): Promise<AnswerTo<R>>;
