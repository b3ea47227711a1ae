/** Where the browsers are. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The program that the environment's `variable` names, or else the first of `names` on the path. */
function find(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((it) => join(it, name)));
  return process.env[variable] ?? paths.find(existsSync) ?? assert.fail(`set ${variable}`);
}

/** The shell has no windows to draw, and so opens a tab in a fraction of the time. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"];

export const findChromium = () => find("UNRIDDLE_CHROMIUM", CHROMIUMS);
export const findFirefox = () => find("UNRIDDLE_FIREFOX", ["firefox-esr", "firefox"]);
