import assert from "node:assert/strict";
import { visit } from "./browser.js";

/** A profile has six connections, so three ask for more jobs at once than the server's eight. */
const [PROFILES, PAGES] = [3, 30];
const COLUMNS = PAGES + 2;

/** The board of two rows whose gap has gone `distance` cells to the left from its goal. */
function board(distance) {
  const tiles = Array.from({ length: 2 * COLUMNS - 1 }, (_, it) => it + 1);
  tiles.splice(tiles.length - distance, 0, 0);
  return `${tiles.slice(0, COLUMNS)}/${tiles.slice(COLUMNS)}`;
}

visit("thirty pages use one server at once, and each gets its own answers", "", async (user) => {
  const browser = user.page.context().browser();
  const share = PAGES / PROFILES;
  const openers = [];
  // Windows that one page opens share its process, which keeps the test light.
  while (openers.length < PROFILES) {
    const opener = await browser.newPage({ reducedMotion: "reduce" });
    await opener.goto(`${user.server.url}/#tiles?board=1,2/0,3`);
    await opener.evaluate((share) => {
      const open = () => window.open(location.href, "", "width=320,height=200");
      window.pages = [window, ...Array.from({ length: share - 1 }, open)];
      window.distances = () =>
        window.pages.map((it) => it.document.querySelectorAll("dd")[1]?.textContent);
    }, share);
    openers.push(opener);
  }
  const each = (act) => Promise.all(openers.map(act));
  const patiently = { polling: 200, timeout: 180_000 };
  await each((it) =>
    it.waitForFunction(() => window.distances().every((text) => text === "1"), null, patiently),
  );
  const wanted = Array.from({ length: PAGES }, (_, index) => index + 2);
  await each((opener, profile) =>
    opener.evaluate(
      (boards) =>
        window.pages.forEach((it, index) => (it.location.hash = `#tiles?board=${boards[index]}`)),
      wanted.slice(profile * share).map(board),
    ),
  );
  const areMeasured = () => window.distances().every((text) => /\d/.test(text) && text !== "1");
  await each((it) => it.waitForFunction(areMeasured, null, patiently));
  // So many tiles are one cell from home, and sliding them back takes a move each.
  assert.deepEqual(
    (await each((it) => it.evaluate(() => window.distances()))).flat(),
    wanted.map(String),
  );
  await each((it) => it.close());
});
