/** The browser's storage, which may be full or forbidden. Nothing that matters is kept there. */

/** @param {"session" | "local"} span */
function storage(span) {
  return span === "session" ? sessionStorage : localStorage;
}

/**
 * @param {"session" | "local"} span
 * @param {string} key
 */
export function recall(span, key) {
  try {
    return storage(span).getItem(key);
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
  } catch {
    // The page works without it.
  }
}
