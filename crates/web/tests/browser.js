/** Runs each test of a file in a fresh tab of one Chromium, against one server or static site. */

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { downloadOf } from "./gestures.js";
import { findChromium } from "./programs.js";
import { IS_SITE, attach, start } from "./transports.js";

let browser, server;

before(async () => {
  const args = ["--disable-gpu", "--disable-quic"];
  [browser, server] = await Promise.all([
    chromium.launch({ executablePath: findChromium(), args }),
    start(),
  ]);
});

after(() => Promise.all([browser?.close(), server?.stop()]));

/** A test that begins at `hash`, and fails on any error in the console or request to elsewhere. */
export function visit(name, hash, body, settings = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 900 },
      reducedMotion: "reduce",
      serviceWorkers: "block",
      ...settings,
    });
    const [page, errors] = [await context.newPage(), []];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on(
      "request",
      (it) =>
        it
          .url()
          .replace(/^blob:/, "")
          .startsWith(new URL(server.url).origin) || errors.push(it.url()),
    );
    try {
      const engine = await attach(page, server);
      await page.goto(`${server.url}/${hash}`);
      await body(tools(page, engine, errors));
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}

function tools(page, engine, errors) {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const says = (words) => page.getByRole("status").filter({ hasText: words }).waitFor();
  return {
    page,
    server,
    engine,
    press,
    says,
    field: (name) => page.getByLabel(name, { exact: true }),
    address: (key) => new URLSearchParams(page.url().split("?")[1]).get(key),

    async keys(...names) {
      for (const name of names) {
        await page.keyboard.press(name);
      }
    },

    async type(summary, text) {
      await page.getByText(summary, { exact: true }).click();
      await page.locator("details[open] textarea").fill(text);
      await press("Load");
    },

    /** The text of the file that a button gives. */
    async saved(name) {
      return (await downloadOf(page, () => press(name)))[1];
    },

    /** Stops the page's clock, so that a film stays where it is however slow the test. */
    async freeze() {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(3_600_000);
    },

    async drag(from, to, button = "left") {
      await from.hover();
      await page.mouse.down({ button });
      const { x, y, width, height } = await to.boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
      await page.mouse.up({ button });
    },

    /** Cancels the work called `label`, and sees that the engine has dropped it. */
    async cancel(label) {
      // Other work may run beside it, at a stage with the same word in its name.
      const has = page.getByText(`${label}…`, { exact: true });
      await page.locator(".progress", { has }).getByRole("button", { name: "Cancel" }).click();
      await says("Cancelled.");
      await engine.assertIdle();
    },

    async refused(words) {
      await says(words);
      engine.excuseRefusal(errors);
    },

    /** No serious finding by axe-core and no sideways scrolling: wide and light, then narrow and dark. */
    async audit() {
      // The static site has the same page.
      if (IS_SITE) {
        return;
      }
      await page.evaluate(axe.source);
      for (const [width, colorScheme] of [
        [360, "dark"],
        [1200, "light"],
      ]) {
        await page.setViewportSize({ width, height: 900 });
        await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
        const { violations } = await page.evaluate(() =>
          window.axe.run({ preload: false, resultTypes: ["violations"] }),
        );
        const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        assert.deepEqual(
          grave.map(({ id, nodes }) => [colorScheme, id, nodes[0].html]),
          [],
        );
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      }
    },
  };
}
