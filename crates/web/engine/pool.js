/**
 * Shares requests among workers, each with one module of the engine and its tables.
 *
 * Without shared memory nothing can interrupt a worker's search, so a request is cancelled by ending its
 * worker. That loses the tables, so one that is nearly done is given a moment to finish.
 */

/** @import { Failure, Order, Report } from "./instance.js" */

/**
 * A worker, as a browser and Node both have them.
 * @typedef {object} Thread
 * @property {(order: Order) => void} send
 * @property {() => void} end
 * @property {(isBusy: boolean) => void} [hold] Says whether the program must wait for it.
 */
/**
 * @typedef {object} Platform
 * @property {(file: URL) => Promise<BufferSource>} read
 * @property {(onReport: (report: Report) => void) => Thread} spawn
 * @property {number} megabytes What all the searches may take together.
 * @property {number} width How many requests may run at once. The others wait.
 */
/**
 * @typedef {object} Manner
 * @property {AbortSignal} [signal] Aborting it stops the search, and rejects the promise.
 * @property {(progress: any) => void} [onProgress]
 * @property {number} [among] It is one of so many that must run at once, and share the memory.
 */
/** @typedef {{ thread: Thread, module: WebAssembly.Module, megabytes: number, onReport?: (report: Report) => void }} Worker */

const GRACE_MS = 250;
/** Each large family has a module, and the others share one. Bundlers find files by this form. */
const MODULES = new Map([
  ["peg", new URL("peg.wasm", import.meta.url)],
  ["tiles", new URL("tiles.wasm", import.meta.url)],
  ["nonogram", new URL("nonogram.wasm", import.meta.url)],
  ["connect4", new URL("connect4.wasm", import.meta.url)],
]);
const CLASSICS = new URL("classics.wasm", import.meta.url);
const MOST_IDLE = 8;

export class Pool {
  #platform;
  /** @type {Map<URL, Promise<WebAssembly.Module>>} */
  #modules = new Map();
  /** @type {Worker[]} The one that was used last is first. */
  #idle = [];
  /** @type {(() => void)[]} */
  #waiting = [];
  #busy = 0;

  /** @param {Platform} platform */
  constructor(platform) {
    this.#platform = platform;
  }

  /**
   * The module of `family`. After a failure, the next call tries again.
   * @param {string} family
   */
  #load(family) {
    const file = MODULES.get(family) ?? CLASSICS;
    const compile = async () => {
      try {
        // Compiling from a stream would need the host to know the type of a .wasm file.
        return await WebAssembly.compile(await this.#platform.read(file));
      } catch (cause) {
        this.#modules.delete(file);
        throw new Error(`the file ${file.pathname.split("/").at(-1)} could not be loaded`, {
          cause,
        });
      }
    };
    const module = this.#modules.get(file) ?? compile();
    this.#modules.set(file, module);
    return module;
  }

  /**
   * The answer to `request`. The promise is rejected only if that is aborted, or a file cannot be loaded.
   * @param {any} request
   * @param {Manner} [manner]
   * @returns {Promise<any>}
   */
  async run(request, { signal, onProgress, among = 1 } = {}) {
    const megabytes = Math.floor(this.#platform.megabytes / among);
    const json = JSON.stringify(request) ?? "";
    const order = {
      module: await this.#load(request?.family),
      request: json,
      megabytes,
      isWatched: !!onProgress,
    };
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { once: true });
      const settle = (/** @type {Report} */ report) => {
        if ("progress" in report) {
          onProgress?.(JSON.parse(report.progress));
        } else if ("answer" in report) {
          resolve(JSON.parse(report.answer));
        } else if (report.failure.kind === "missing") {
          reject(new Error(report.failure.message));
        } else {
          resolve(unfinished(request, report.failure));
        }
      };
      this.#waiting[among > 1 ? "unshift" : "push"](() => {
        if (!signal?.aborted) {
          this.#start(order, among === 1, settle, signal);
        }
      });
      this.#admit(among > 1);
    });
  }

  /** @param {boolean} isUrgent */
  #admit(isUrgent = false) {
    if (isUrgent) {
      this.#waiting.shift()?.();
    }
    while (this.#waiting.length > 0 && this.#busy < this.#platform.width) {
      this.#waiting.shift()?.();
    }
  }

  /**
   * @param {Order} order
   * @param {boolean} isKept Whether it has the whole memory, and so may use a worker that is kept.
   * @param {(report: Report) => void} settle
   * @param {AbortSignal} [signal]
   */
  #start(order, isKept, settle, signal) {
    const place = isKept ? this.#idle.findIndex((it) => it.module === order.module) : -1;
    const worker = place < 0 ? this.#spawn(order.module) : this.#idle.splice(place, 1)[0];
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const giveUp = () => (timer = setTimeout(() => release(false), isKept ? GRACE_MS : 0));
    const release = (/** @type {boolean} */ isSound, megabytes = 0) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
      worker.onReport = undefined;
      worker.thread.hold?.(false);
      if (isSound) {
        this.#rest(Object.assign(worker, { megabytes }));
      } else {
        worker.thread.end();
      }
      this.#busy -= 1;
      this.#admit();
    };
    worker.onReport = (report) => {
      if ("answer" in report) {
        release(isKept, report.megabytes);
      } else if ("failure" in report) {
        release(false);
      }
      if (!signal?.aborted) {
        settle(report);
      }
    };
    this.#busy += 1;
    signal?.addEventListener("abort", giveUp, { once: true });
    worker.thread.hold?.(true);
    worker.thread.send(order);
  }

  /**
   * Keeps `worker`. WebAssembly never gives memory back, so those before it stay only while they hold little.
   * @param {Worker} worker
   */
  #rest(worker) {
    let room = this.#platform.megabytes / 2;
    const stays = (/** @type {Worker} */ other, /** @type {number} */ place) =>
      place < MOST_IDLE && other.megabytes <= room && (room -= other.megabytes) >= 0;
    const kept = this.#idle.filter(stays);
    this.#idle.filter((it) => !kept.includes(it)).forEach((it) => it.thread.end());
    this.#idle = [worker, ...kept];
  }

  /** @param {WebAssembly.Module} module */
  #spawn(module) {
    /** @type {Worker} */
    const worker = {
      module,
      megabytes: 0,
      thread: this.#platform.spawn((report) => worker.onReport?.(report)),
    };
    return worker;
  }
}

/**
 * The answer of an engine that has trapped.
 * @param {any} request
 * @param {Failure} failure
 */
function unfinished(request, { kind, message }) {
  const bug = { reason: "internal check", error: `this is a bug in unriddle: ${message}` };
  return {
    ...(request?.id !== undefined && { id: request.id }),
    status: "stopped",
    source: "input",
    index: 1,
    ...(kind === "memory" ? { reason: "memory limit" } : bug),
    stats: { expanded: 0, generated: 0 },
  };
}
