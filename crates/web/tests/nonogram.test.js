import assert from "node:assert/strict";
import { visit } from "./browser.js";
import { PHONE, cell, downloadOf, isInView, open, smallestText } from "./gestures.js";

const TEE = "#nonogram?rows=3,1,1&columns=1,3,1";
const upload = (page, name, content, mimeType = "text/plain") =>
  page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name, mimeType, buffer: Buffer.from(content) });

async function downloaded(user, format) {
  await user.field("Format").selectOption(format);
  return downloadOf(user.page, () => user.press("Download"));
}

visit("cells are filled and crossed by drag and by key, with hints in words", TEE, async (user) => {
  const { page } = user;
  await user.drag(cell(page, 1, 1), cell(page, 1, 3));
  await user.drag(cell(page, 2, 1), cell(page, 3, 1), "right");
  await cell(page, 3, 3).click();
  assert.equal(user.address("marks"), "111/0--/0-1");
  await user.press("Hint");
  await user.says("1 mistake: row 3, column 3");
  await user.press("Apply");
  await user.press("Hint");
  await user.says(/(Row|Column) \d: /);
  await page.reload();
  await cell(page, 2, 3).focus();
  await user.keys("ArrowDown", "ArrowRight", " ", "Shift+ArrowDown");
  await user.says("Solved");
  await user.press("Undo");
  assert.equal(user.address("marks"), "111/01-/0--");
});

visit("the first puzzle is sound, and Solve fills it in", "#nonogram", async (user) => {
  await user.page.getByText("One solution, which needs no guessing").waitFor();
  await user.audit();
  await user.press("Solve");
  await user.says("Solved");
});

visit("files open, and a title stays text", TEE, async (user) => {
  const title = "<img src=x onerror=alert(1)> & <b>";
  await upload(
    user.page,
    "flag.non",
    `title "${title}"\nwidth 2\nheight 1\ncolor r #cc0000\nrows\n1,1r\ncolumns\n1\n1r\n`,
  );
  await user.page.getByRole("heading", { name: title }).waitFor();
  await user.press("Solve");
  await user.says("Solved");
  assert.equal(user.address("marks"), "1r");
  assert.equal(JSON.parse((await downloaded(user, "json"))[1]).title, title);
  await upload(user.page, "wide.nin", "2 1\n2\n1\n1\n");
  await user.page.getByText("2 × 1").waitFor();
  await upload(user.page, "set.txt", "$1\n1\n1\n$2\n2\n2\n2\n2\n");
  await user.page.getByText("Of 2 puzzles").click();
  await user.keys("ArrowUp");
  await user.page.getByText("2 × 2").waitFor();
  await upload(user.page, "bad.non", "width 1\nheight 1\nrows\nfour\n");
  await user.refused("Line 4");
});

visit(
  "the designer shows the ambiguous cells, and mends them",
  "#nonogram?mode=design",
  async (user) => {
    const { page } = user;
    await cell(page, 1, 1).click();
    await user.says("One solution");
    await cell(page, 2, 2).click();
    await cell(page, 3, 3).click();
    await user.says("Several solutions: 9 cells are ambiguous");
    await page.reload();
    await user.says("9 cells are ambiguous");
    assert.equal(await page.locator("[data-flag=ambiguous]").count(), 9);
    await user.audit();
    await user.press("Mend");
    await user.says(/changed.*One solution, which needs no guessing/);
    await user.field("Title").fill("Three dots");
    const [name, content] = await downloaded(user, "non");
    assert.deepEqual([name, /width 15/.test(content)], ["Three-dots.non", true]);
    assert.match((await downloaded(user, "pdf"))[1], /^%PDF-/);
    await page.evaluate(
      () =>
        (window.print = () =>
          (document.title = `printed ${document.querySelector(".printout").complete}`)),
    );
    await user.press("Print");
    await page.waitForFunction(() => document.title === "printed true");
  },
);

visit(
  "a drawing in colour keeps its colours when it is mended",
  "#nonogram?mode=design&drawing=b0/0b",
  async (user) => {
    await user.says("4 cells are ambiguous");
    await user.press("Mend");
    await user.says("1 cell changed");
    assert.match(user.address("drawing"), /^[b0]{2}\/[b0]{2}$/);
  },
);

visit("a dropped picture becomes a drawing, as it is", TEE, async (user) => {
  const dataTransfer = await user.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["P1 2 2 1 0 0 1"], "check.pbm"));
    return transfer;
  });
  await user.page.locator(".table").dispatchEvent("drop", { dataTransfer });
  await user.field("Cells across").fill("2");
  await user.keys("Tab");
  await user.says(": 4 cells are ambiguous");
  assert.deepEqual(["drawing", "name"].map(user.address), ["10/01", "check"]);
});

/**
 * A mutilated chessboard. Rows of dominoes fill as many cells of odd columns as of even ones, and
 * these columns do not. So no lucky guess ends the search, and the proof by cases is exponential.
 */
function mutilated() {
  const [rows, columns] = [Array(40).fill("2.2.2"), Array(40).fill(6)];
  columns.splice(20, 2, 7, 5);
  const clues = columns.map((cells) => Array(cells).fill(1).join("."));
  return `#nonogram?rows=${rows}&columns=${clues}`;
}

visit("a hard puzzle can be cancelled", mutilated(), async (user) => {
  await user.press("Solve");
  await user.cancel("Solving");
});

visit(
  "a drag passes over other marks, and a tap replaces one",
  `${TEE}&marks=1-1/---/---`,
  async (user) => {
    const { page } = user;
    const marked = (marks) => page.waitForURL(() => user.address("marks") === marks);
    await user.drag(cell(page, 1, 1), cell(page, 1, 3), "right");
    await marked("101/---/---");
    await user.drag(cell(page, 1, 1), cell(page, 1, 3));
    await marked("-0-/---/---");
    await cell(page, 1, 2).click();
    await marked("-1-/---/---");
    await open(page, "Library");
    await open(page, "Nonograms");
    await user.keys("Control+z", "Control+z");
    await marked("101/---/---");
  },
);

visit("each likely typo is marked on the grid, and can be corrected", TEE, async (user) => {
  const { page } = user;
  // A full top row over an empty one, with a cell too many: row 2 may gain it, or column 2 lose it.
  await user.type("Type the clues", "[[3],[]] [[1],[2],[1]]");
  await page.getByText("Row 2 reads “0”, and “1” would mend it").waitFor();
  await page.getByText("Column 2 reads “2”, and “1” would mend it").waitFor();
  assert.deepEqual(await page.locator("th[data-suspect]").allTextContents(), ["2", "0"]);
  assert.equal(await page.locator("td[data-suspect]").count(), 4);
  await user.audit();
  await user.press("Correct row 2");
  await user.says("One solution");
  assert.deepEqual(
    [user.address("rows"), await page.locator("[data-suspect]").count()],
    ["3,1", 0],
  );
});

/** Stripes under a full row. Every other column is full, so the rows have deep clues. */
function striped(side, marks = "") {
  const rows = [
    side,
    ...Array(side - 1).fill(
      Array(side / 2)
        .fill(1)
        .join("."),
    ),
  ];
  const columns = Array.from({ length: side }, (_, column) => (column % 2 ? 1 : side));
  return `#nonogram?rows=${rows}&columns=${columns}&marks=${marks}`;
}

visit(
  "on a phone a large puzzle zooms, keeps its clues in view, and scrolls to a hint",
  striped(40, `${"/".repeat(37)}${"-".repeat(37)}1`),
  async (user) => {
    const { page } = user;
    const side = async () => (await cell(page, 1, 1).boundingBox()).width;
    await user.says("One solution");
    assert.ok((await smallestText(page)) >= 11);
    assert.equal(await isInView(cell(page, 38, 38)), false);
    await user.press("Hint");
    await user.says("row 38, column 38");
    assert.ok(await isInView(cell(page, 38, 38)));
    assert.ok(await isInView(page.locator("[scope=row]").nth(37).locator("span").last()));
    assert.ok(await isInView(page.locator("[scope=col]").nth(37)));
    await page.getByText(`Row 38: ${Array(20).fill(1).join(" ")}`).waitFor();
    const before = await side();
    await user.press("Zoom in");
    assert.ok((await side()) > 1.3 * before);
    const marks = user.address("marks");
    await user.press("Move");
    await cell(page, 30, 30).tap();
    assert.equal(user.address("marks"), marks);
    for (let step = 0; step < 5; step++) {
      await user.press("Zoom out");
    }
    assert.ok(await page.locator(".sheet").evaluate((it) => it.scrollWidth <= it.clientWidth));
    assert.ok((await smallestText(page)) >= 11);
  },
  PHONE,
);

visit(
  "on a phone an error is scrolled into view",
  "#nonogram",
  async (user) => {
    await user.type("Type the clues", "[[3],[x]]");
    await user.refused("Found one list");
    assert.ok(await isInView(user.page.locator(".table .status")));
  },
  PHONE,
);
