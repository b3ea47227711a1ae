/** What a browser gives a pool of engines. */

/** @import { Platform } from "./pool.js" */

/** Half of a 32-bit address space, which leaves room for tables that double. */
const MOST_MEGABYTES = 2048;
/** Only some browsers tell the device's gigabytes. */
const USUAL_GIGABYTES = 4;

/**
 * @param {() => Worker} newWorker
 * @param {number} width
 * @returns {Platform}
 */
export function inBrowser(newWorker, width) {
  const gigabytes = "deviceMemory" in navigator ? Number(navigator.deviceMemory) : USUAL_GIGABYTES;
  return {
    width,
    megabytes: Math.min(MOST_MEGABYTES, (gigabytes * 1024) / 4),
    read: async (file) => (await fetch(file)).arrayBuffer(),

    spawn(onReport) {
      const worker = newWorker();
      const message = "the file worker.js could not be loaded";
      worker.addEventListener("message", (event) => onReport(event.data));
      worker.addEventListener("error", () => onReport({ failure: { kind: "missing", message } }));
      return { send: (order) => worker.postMessage(order), end: () => worker.terminate() };
    },
  };
}
