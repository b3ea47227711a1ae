import assert from "node:assert/strict";
import { visit } from "./browser.js";
import { cell, choose, downloadOf, enter, open } from "./gestures.js";

const DESIGN = "#nonogram?mode=design";
const drawn = (user, drawing) => user.page.waitForURL(() => user.address("drawing") === drawing);

/** Holds back the engine's answers to a verb until the function that it gives is called. */
async function delay(user, verb) {
  let release;
  const promise = new Promise((resolve) => (release = resolve));
  await user.engine.intercept(async (request) => void (await (request.verb === verb && promise)));
  return release;
}

visit(
  "a long session fills no history, and undo outlasts a change of view",
  `${DESIGN}&drawing=00/00`,
  async (user) => {
    const { page } = user;
    const entries = await page.evaluate(() => history.length);
    await cell(page, 1, 1).click();
    await user.keys("ArrowRight", ...Array(5).fill(" "));
    assert.equal(await page.evaluate(() => history.length), entries);
    assert.equal(user.address("drawing"), "11/00");
    await user.press("Play it");
    await open(page, "Library");
    await open(page, "Nonograms");
    await user.press("Design");
    await user.keys("Control+z");
    assert.equal(user.address("drawing"), "10/00");
    await user.keys("Control+y");
    assert.equal(user.address("drawing"), "11/00");
  },
);

visit(
  "a link to play holds the clues and not the answer",
  `${DESIGN}&drawing=110/011&name=Step`,
  async (user) => {
    const { page, server } = user;
    const link = `${server.url}/#nonogram?title=Step&rows=2,2&columns=1,2,1`;
    await user.press("Copy a link");
    assert.equal(await user.field("Link to play").inputValue(), link);
    await user.press("Play it");
    assert.equal(page.url(), link);
    await page.reload();
    await user.press("Design");
    assert.deepEqual(["drawing", "name"].map(user.address), ["110/011", "Step"]);
  },
);

visit(
  "an address of the first release, with a game and its drawing, opens both",
  "#nonogram?drawing=110/011&name=Step&title=Step&rows=2,2&columns=1,2,1&marks=1--/---",
  async (user) => {
    await user.says("Several solutions");
    assert.deepEqual(["drawing", "marks"].map(user.address), [null, "1--/---"]);
    await user.press("Design");
    assert.equal(user.address("drawing"), "110/011");
    await user.press("Play");
    assert.equal(user.address("marks"), "1--/---");
  },
);

visit("a file opens in Design, as its own answer if it has one", DESIGN, async (user) => {
  const clues = 'by "Ann"\nwidth 2\nheight 2\nrows\n1\n1\ncolumns\n1\n1\n';
  for (const [goal, drawing] of [
    ["0110", "01/10"],
    ["1001", "10/01"],
  ]) {
    await choose(user, "Open a file…", { "two.non": `${clues}goal "${goal}"\n` });
    await drawn(user, drawing);
  }
  assert.match((await downloadOf(user.page, () => user.press("Download")))[1], /by "Ann"/);
  await choose(user, "Open a file…", {
    "flag.non": "color r #cc0000\nrows\n1,1r\ncolumns\n1\n1r\n",
  });
  await drawn(user, "1r");
  await choose(user, "Open a file…", { "none.non": "rows\n2\ncolumns\n1\n0\n" });
  await user.says("It has no solution");
  assert.equal(user.address("drawing"), "1r");
});

visit("a picture's controls work after painting, and after a reload", DESIGN, async (user) => {
  const { page } = user;
  const greys = "0 0 90 90 160 160 255 255";
  await enter(user, "Cells across", "4");
  await choose(user, "Choose a picture…", { "greys.pgm": `P2 8 2 255 ${greys} ${greys}` });
  await drawn(user, "1100");
  await cell(page, 1, 4).click();
  await enter(user, "Threshold", "50");
  await drawn(user, "1000");
  await user.press("Undo");
  assert.deepEqual(
    [user.address("drawing"), await user.field("Threshold").inputValue()],
    ["1101", ""],
  );
  await page.reload();
  await enter(user, "Threshold", "200");
  await drawn(user, "1110");
  await enter(user, "Cells across", "8");
  await drawn(user, "11111100/11111100");
  await enter(user, "Colours", "3");
  await page.waitForURL(/pens=/);
});

visit("an empty Width crops nothing", `${DESIGN}&drawing=101/111`, async (user) => {
  await enter(user, "Width", "");
  assert.deepEqual(
    [user.address("drawing"), await user.field("Width").inputValue()],
    ["101/111", "3"],
  );
});

visit("a title can be typed during Mend", `${DESIGN}&drawing=10/01`, async (user) => {
  await user.says("Several solutions");
  const release = await delay(user, "make");
  await user.press("Mend");
  await user.field("Title").pressSequentially("Dots");
  release();
  await user.says(/changed.*One solution/);
  assert.equal(user.address("name"), "Dots");
});

visit("a download leaves no old verdict standing", `${DESIGN}&drawing=10/00`, async (user) => {
  const { page } = user;
  await user.says("One solution");
  const release = await delay(user, "check");
  await cell(page, 2, 2).click();
  await downloadOf(page, () => user.press("Download"));
  assert.equal(await page.locator("[data-tone=good]").count(), 0);
  release();
  await user.says("Several solutions");
});
