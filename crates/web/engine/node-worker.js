/** The engine's thread in Node. */

import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { serve } from "./instance.js";

parentPort?.on(
  "message",
  serve(readFileSync, (report) => parentPort?.postMessage(report)),
);
