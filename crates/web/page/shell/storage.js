/** Small things to remember, such as the theme. The visitor's work is in `library/shelf.js`. */

/** @type {Map<string, string>} What the browser's storage refused. It lasts as long as the page. */
const refused = new Map();

/** @param {"session" | "local"} span */
function storage(span) {
  return span === "session" ? sessionStorage : localStorage;
}

/**
 * @param {"session" | "local"} span
 * @param {string} key
 */
export function recall(span, key) {
  const own = refused.get(`${span} ${key}`);
  try {
    return own ?? storage(span).getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {"session" | "local"} span
 * @param {string} key
 * @param {string} value
 */
export function remember(span, key, value) {
  try {
    storage(span).setItem(key, value);
    refused.delete(`${span} ${key}`);
  } catch {
    refused.set(`${span} ${key}`, value);
  }
}

/** A name that nothing else in the storage has. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
