/** The engine's Web Worker. */

import { serve } from "./instance.js";

/**
 * A worker may wait for a request. The service worker answers it like any other.
 * @param {URL} file
 * @returns {ArrayBuffer}
 */
function read(file) {
  const request = new XMLHttpRequest();
  request.open("GET", file, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.response;
}

const obey = serve(read, (report) => postMessage(report));
addEventListener("message", (event) => obey(event.data));
