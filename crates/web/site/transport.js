/**
 * Takes the place of the page's `shell/transport.js` in the static site: requests go to engines in Web Workers.
 * It also keeps the site for use offline.
 */

import { inBrowser } from "../engine/browser.js";
import { Pool } from "../engine/pool.js";

/** A view has a search and a hint or two under way at once. */
const WIDTH = 3;
/** The rest of the site is fetched only once the first board has had the network to itself, and its first answer. */
const KEEP_AFTER_MS = 2000;

/** The content security policy lets only a named policy vouch for a script's address. These two are the site's own. */
const scripts = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("unriddle", {
  createScriptURL: String,
});
const vouched = (/** @type {URL} */ script) => scripts?.createScriptURL(script.href) ?? script;

const pool = new Pool(
  inBrowser(
    () => new Worker(vouched(new URL("../engine/worker.js", import.meta.url)), { type: "module" }),
    WIDTH,
  ),
);

/** @type {Promise<unknown> | undefined} */
let keeping;
let isAsked = false;

/** The page works without the service worker, so a browser that refuses it changes nothing. */
function keep() {
  const script = vouched(new URL("service-worker.js", location.href));
  keeping ??= new Promise((resolve) => setTimeout(resolve, KEEP_AFTER_MS))
    .then(() => navigator.serviceWorker.register(script))
    .catch(() => {});
}

// A view that asks the engine nothing must work offline too.
setTimeout(() => isAsked || keep(), KEEP_AFTER_MS);

/** @type {typeof import("../page/shell/transport.js").send} */
export function send(requests, signal, onProgress) {
  isAsked = true;
  return requests.map((request, index) =>
    pool
      .run(request, { signal, onProgress: (it) => onProgress(index, it), among: requests.length })
      .finally(keep)
      .catch((error) => ({
        status: "invalid",
        error: `${error.message}; check the connection, and reload the page`,
      })),
  );
}
