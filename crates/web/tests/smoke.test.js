/** Each view, briefly, in Firefox. Playwright drives only its own build of Firefox, so this uses Puppeteer. */

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findFirefox } from "./programs.js";
import { start } from "./transports.js";

/** Something that each view does with the engine's help. A view that is not here is only opened. */
const USES = {
  async peg({ press, says }) {
    await says("32 pegs");
    await press("Solve");
    await says("31 jumps");
  },
  async tiles({ page, says }) {
    await page.evaluate(() => (location.hash = "#tiles?board=1,2/0,3"));
    await page.waitForSelector("[aria-label*='blank,3']");
    await page.click("[data-tile='3']");
    await says("Solved");
  },
  async nonogram({ page, press, says }) {
    await page.waitForSelector("[role=grid] td");
    await press("Hint");
    await says(": ");
  },
  async connect4({ page, says }) {
    await says("Red wins in 21 moves");
    await page.click("[aria-label^='Column 4']");
    await page.waitForSelector(".rack .disc + .disc");
  },
  async laboratory({ page, press, says }) {
    await page.evaluate(() => (location.hash = "#laboratory?family=frogs&input=2"));
    await page.waitForSelector(".pond");
    await page.click("label::-p-text(Iterative deepening)");
    await press("Run");
    await says("fewest expansions");
    assert.equal((await page.$$("tbody tr")).length, 7);
  },
};

test("every view opens and works in Firefox", async (context) => {
  const server = await start();
  context.after(() => server.stop());
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    // The server is at an address, so no name need be looked up.
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  context.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 1200, height: 900 });
  await page.goto(`${server.url}/`);
  const press = (label) => page.locator(`::-p-xpath(//main//button[.="${label}"])`).click();
  const says = (words) =>
    page.waitForSelector(`::-p-xpath(//*[@role="status"][contains(., "${words}")])`);
  const views = await page.$$eval("a[data-view]", (links) => links.map((it) => it.dataset.view));
  for (const view of views) {
    await page.click(`a[data-view=${view}]`);
    await page.waitForSelector(`a[data-view=${view}][aria-current]`);
    await page.waitForSelector("main h1", { visible: true });
    await USES[view]?.({ page, press, says });
  }
  assert.deepEqual(
    Object.keys(USES).filter((it) => !views.includes(it)),
    [],
  );
  assert.deepEqual(errors, []);
});
