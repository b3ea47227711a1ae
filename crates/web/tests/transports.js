/**
 * The two ways in which the page reaches an engine, as a test sees them. UNRIDDLE_TRANSPORT chooses one.
 *
 * `intercept(handler)` shows each later request to `handler`, which may change it, hold it back by not
 * returning, or return an answer in the engine's place. `answered(test)` waits for the answer to a request.
 */

import assert from "node:assert/strict";
import { startServer } from "./server.js";
import { startSite } from "./site.js";

export const IS_SITE = process.env.UNRIDDLE_TRANSPORT === "site";

export const start = IS_SITE ? startSite : startServer;

export const attach = IS_SITE ? attachToWorkers : attachToServer;

async function attachToServer(page, server) {
  return {
    async intercept(handler) {
      await page.route("**/api/**", async (route) => {
        const requests = route.request().postData().split("\n").map(JSON.parse);
        const [answer] = await Promise.all(requests.map((it) => handler(it)));
        const postData = requests.map((it) => JSON.stringify(it)).join("\n");
        await (answer
          ? route.fulfill({ body: `${JSON.stringify(answer)}\n` })
          : route.continue({ postData }));
      });
    },
    answered: (test) =>
      page.waitForEvent(
        "requestfinished",
        (it) => it.postData() !== null && test(it.postDataJSON()),
      ),
    assertIdle: () => server.assertIdle(),
    /** Bad input gets a 400, which the browser itself logs. */
    excuseRefusal: (errors) => assert.match(errors.shift(), /status of 400/),
  };
}

/** Runs in the page. It keeps the workers that have an order in `busy`, and calls the test's functions. */
function watchWorkers() {
  const { postMessage, terminate } = Worker.prototype;
  const busy = (window.busy = new Set());
  Worker.prototype.terminate = function () {
    busy.delete(this);
    terminate.call(this);
  };
  Worker.prototype.postMessage = async function (order) {
    busy.add(this);
    this.onmessage = ({ data }) => {
      if (!data.progress) {
        busy.delete(this);
        window.heard?.(order.request);
      }
    };
    const [request, answer] = (await window.handle?.(order.request)) ?? [order.request];
    if (answer) {
      this.dispatchEvent(new MessageEvent("message", { data: { answer, megabytes: 0 } }));
    } else {
      postMessage.call(this, { ...order, request });
    }
  };
}

async function attachToWorkers(page) {
  await page.addInitScript(watchWorkers);
  return {
    intercept: (handler) =>
      page.exposeFunction("handle", async (json) => {
        const request = JSON.parse(json);
        const answer = await handler(request);
        return [JSON.stringify(request), answer && JSON.stringify(answer)];
      }),
    answered: (test) =>
      new Promise((resolve) =>
        page.exposeFunction("heard", (json) => test(JSON.parse(json)) && resolve()),
      ),
    assertIdle: () => page.isClosed() || page.waitForFunction(() => window.busy.size === 0),
    excuseRefusal() {},
  };
}
