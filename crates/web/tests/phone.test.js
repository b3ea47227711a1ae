import assert from "node:assert/strict";
import { visit } from "./browser.js";
import { PHONE } from "./gestures.js";

/** The text that is drawn under 11 px, and the tables and the page if they are wider than their room. */
function flaws() {
  const found = [];
  for (const element of document.querySelectorAll("body *")) {
    const scale = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    const hasText = [...element.childNodes].some((it) => it.nodeType === 3 && it.data.trim());
    for (const part of element.checkVisibility() ? [null, "::before", "::after"] : []) {
      const { fontSize, content } = getComputedStyle(element, part);
      const size = parseFloat(fontSize) * Math.hypot(scale.a, scale.b);
      if ((part ? /^"[^"]/.test(content) : hasText) && size < 10.995) {
        found.push(`${size.toFixed(1)} px: ${element.outerHTML.slice(0, 80)}`);
      }
    }
  }
  // A nonogram's sheet scrolls under its clues.
  const cells = "html, :is(tbody th, td):not([role=grid] *), .outcome";
  for (const cell of document.querySelectorAll(cells)) {
    if (
      cell.scrollWidth > cell.clientWidth + 1 ||
      cell.getBoundingClientRect().right > innerWidth
    ) {
      found.push(`clipped: ${cell.outerHTML.slice(0, 80)}`);
    }
  }
  return found.slice(0, 3);
}

const isInView = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= -1 && bottom <= innerHeight + 1;
};

visit(
  "no view has small text or anything clipped",
  "",
  async ({ page }) => {
    const found = [];
    const measure = async () => {
      // The library's lists are empty here. Every other view draws a puzzle.
      const drawn = page.locator("main :is(.hole, .tile, td, .rack, .pond, svg text, .cards)");
      await drawn.first().waitFor({ state: "attached" });
      found.push(...(await page.evaluate(flaws)));
    };
    for (const link of await page.locator("a[data-view]").all()) {
      await link.click();
      await link.and(page.locator("[aria-current]")).waitFor();
      await measure();
    }
    for (const [family, part] of [
      ["peg", ".hole"],
      ["frogs", ".pond"],
      ["graph", ".frontier td"],
      ["tree", ".node"],
    ]) {
      await page.evaluate((hash) => (location.hash = hash), `#laboratory?family=${family}`);
      await page.locator(`main ${part}`).first().waitFor();
      await measure();
    }
    assert.deepEqual(found, []);
  },
  PHONE,
);

const ordered = (side) => Array.from({ length: side * side }, (_, it) => (it + 1) % (side * side));

for (const [name, hash, button, words] of [
  ["a comparison", "#laboratory?algorithms=bfs,astar:linear-conflict", "Run", "below"],
  [
    "the stages of a solution",
    "#tiles?board=1,2,3,4/5,6,7,8/9,10,11,12/0,13,14,15",
    "Solve",
    "stage",
  ],
  ["a large tray", `#tiles?board=${ordered(14)}`, "", "Solved"],
  ["the results of seven columns", "#connect4", "", "Red wins in 21"],
  ["the results of nine columns", "#connect4?size=9x7&opponent=person&moves=445566", "", "to move"],
]) {
  visit(
    `${name} can be read`,
    hash,
    async (user) => {
      if (button === "Solve") {
        await user.field("Method").selectOption("top-row");
      }
      await (button && user.press(button));
      await user.says(words);
      await user.page.locator(".lane, .tile, [data-outcome=wins]").first().waitFor();
      assert.deepEqual(await user.page.evaluate(flaws), []);
    },
    PHONE,
  );
}

visit(
  "an error, and the board under a tapped mistake, come into view",
  "#connect4?opponent=person&moves=4455667",
  async (user) => {
    await user.type("Type a game", "449");
    await user.refused("9");
    assert.ok(await user.page.getByRole("status").first().evaluate(isInView));
    await user.press("Review the game");
    await user.page.getByRole("button", { name: /^Move 4/ }).tap();
    assert.ok(await user.page.locator(".rack").evaluate(isInView));
  },
  PHONE,
);

visit(
  "a swipe that starts on the tiles scrolls the page, and a tap slides one",
  "#tiles?board=1,2,3/4,5,6/7,0,8",
  async ({ page, says, address }) => {
    const tile = page.locator("[data-tile='8']");
    const { x, y } = await tile.boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: x + 20, y: y + 20 });
    for (const up of [30, 60, 90]) {
      await touch("touchMove", { x: x + 20, y: y + 20 - up });
    }
    await touch("touchCancel");
    await page.waitForFunction(() => scrollY > 0);
    assert.equal(address("moves"), null);
    await tile.tap();
    await says("Solved");
  },
  PHONE,
);
