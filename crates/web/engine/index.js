/** The npm package in a browser. */

import { inBrowser } from "./browser.js";
import { Pool } from "./pool.js";

// Bundlers find a worker by this form.
const pool = new Pool(
  inBrowser(() => new Worker(new URL("./worker.js", import.meta.url), { type: "module" }), 1),
);

/** @type {(request: unknown, manner?: import("./pool.js").Manner) => Promise<any>} */
export const run = (request, { signal, onProgress } = {}) =>
  pool.run(request, { signal, onProgress });
