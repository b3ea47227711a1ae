import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { visit } from "./browser.js";

const TEE = "#nonogram?rows=3,1,1&columns=1,3,1";
const cell = (page, row, column) =>
  page.locator(`tbody tr:nth-child(${row}) td:nth-of-type(${column})`);
const upload = (page, name, content, mimeType = "text/plain") =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType, buffer: Buffer.from(content) });

async function downloaded(user, format) {
  await user.field("Format").selectOption(format);
  const [download] = await Promise.all([
    user.page.waitForEvent("download"),
    user.press("Download"),
  ]);
  return [download.suggestedFilename(), await text(await download.createReadStream())];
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
