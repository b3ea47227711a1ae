/** The npm package in Node. */

import { readFile } from "node:fs/promises";
import { totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import { Pool } from "./pool.js";

/** Three quarters of a 32-bit address space. */
const MOST_MEGABYTES = 3072;

const pool = new Pool({
  width: 1,
  megabytes: Math.min(MOST_MEGABYTES, totalmem() / 2 ** 21),
  read: readFile,
  spawn(onReport) {
    // The program's own flags, such as --input-type, are not for the worker.
    const worker = new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onReport);
    worker.on("error", (error) =>
      onReport({ failure: { kind: "missing", message: String(error) } }),
    );
    return {
      send: (order) => worker.postMessage(order),
      end: () => worker.terminate(),
      hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    };
  },
});

/** @type {(request: unknown, manner?: import("./pool.js").Manner) => Promise<any>} */
export const run = (request, { signal, onProgress } = {}) =>
  pool.run(request, { signal, onProgress });
