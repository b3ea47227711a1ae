import assert from "node:assert/strict";
import { visit } from "./browser.js";

const column = (page, number) => page.getByRole("button", { name: `Column ${number}` });
const labels = (page) =>
  page.locator(".slots button").evaluateAll((all) => all.map((it) => it.ariaLabel.split(": ")[1]));

visit(
  "each column tells what it leads to, and the computer answers",
  "#connect4?opponent=perfect",
  async (user) => {
    // Allen and Allis: the first player wins only in the middle, with the 21st stone.
    await user.says("Red wins in 21 moves");
    assert.deepEqual(await labels(user.page), [
      "loses in 20",
      "loses in 21",
      "draws",
      "wins in 21",
      "draws",
      "loses in 21",
      "loses in 20",
    ]);
    await user.audit();
    await column(user.page, 1).click();
    await user.says("Red to move. With perfect play, Yellow wins in 19 moves");
    assert.equal(await user.page.locator(".rack .disc").count(), 2);
    await user.press("Undo");
    await user.says("Red wins in 21 moves");
    await user.page.goBack();
    await user.says("Yellow wins in 19 moves");
  },
);

visit(
  "two people play by keyboard, and review their game",
  "#connect4?opponent=person",
  async (user) => {
    await column(user.page, 3).focus();
    await user.keys("ArrowRight", "Enter", "4", "5", "5", "6", "6");
    await user.says("Red wins in 1 move");
    await user.keys("7", "1");
    await user.says("Red wins.");
    assert.equal(user.address("moves"), "4455667");
    await user.press("Review the game");
    await user.page
      .getByRole("button", {
        name: /Move 4: Yellow played 5 and threw away the win. Column 3 or 6/,
      })
      .click();
    await user.says("Yellow to move. With perfect play, Yellow wins");
    assert.equal(await user.page.locator(".rack .disc").count(), 3);
  },
);

visit(
  "Solve plays a perfect game to its end",
  "#connect4?opponent=person&moves=4455",
  async (user) => {
    await user.says("Red wins in 2 moves");
    await user.press("Solve");
    await user.says("Red wins.");
    assert.equal(await user.page.locator(".rack .disc").count(), 7);
    await user.type("Type a game", "4 4 9");
    await user.refused(/`9`|column 9/);
  },
);

visit(
  "the second player's wins are counted rightly on a board with an odd number of cells",
  "#connect4?opponent=person&size=7x5&moves=14455",
  async (user) => {
    await user.says("Yellow to move. With perfect play, Yellow wins in 2 moves");
  },
);

visit("solving a large board can be cancelled", "#connect4?size=9x7&scores=off", async (user) => {
  await user.press("Solve");
  await user.cancel("Solving");
});

const stones = (page) => page.locator(".rack .disc").count();

visit("a typed game is shown as it is, and the computer waits", "#connect4", async (user) => {
  await user.type("Type a game", "4445334");
  await user.says("Yellow to move. With perfect play, Yellow wins in 14 moves");
  assert.equal(await stones(user.page), 7);
  await user.press("Let it move");
  await user.says("Red to move");
  assert.equal(await stones(user.page), 8);
});

visit(
  "a game is read as the command reads it, or leaves the board alone",
  "#connect4?scores=off",
  async (user) => {
    const load = async (text) => {
      await user.page.locator("textarea").fill(text);
      await user.press("Load");
    };
    await user.page.getByText("Type a game").click();
    for (const [text, moves] of [
      ["game: 4453", "4453"],
      ['"4452"', "4452"],
      ["[4, 4,\n5]", "445"],
      ["4455667", "4455667"],
    ]) {
      await load(text);
      await user.page.waitForURL(new RegExp(`moves=${moves}&`));
    }
    await load("");
    await user.refused("Found no puzzle");
    await load("3 3 4 0");
    await user.refused(/count from 0, from 0 to 6\.$/);
    assert.equal(await stones(user.page), 7);
    await user.press("One move back");
    assert.equal(await stones(user.page), 6);
  },
);

visit(
  "a position that is still being solved shows progress, and no verdict",
  "#connect4?scores=off",
  async (user) => {
    let hold;
    const held = new Promise((resolve) => (hold = resolve));
    // The quick try solves nothing, and the long one is never answered.
    await user.engine.intercept(async ({ options }) => {
      options.node_limit = 1;
      await (options.time_limit === "10s" && new Promise(() => hold()));
    });
    await user.type("Type a game", "44533267");
    await user.page.waitForURL(/44533267/);
    await Promise.all([held, user.page.getByLabel("Show each column's result").check()]);
    await user.page.getByText("Solving each column…").waitFor();
    assert.equal(await user.page.getByRole("status").first().textContent(), "Red to move.");
  },
);

visit(
  "a short win on a large board is played out",
  "#connect4?size=8x7&moves=4455",
  async (user) => {
    await user.press("Solve");
    await user.says("Red wins.");
    assert.equal(await stones(user.page), 7);
  },
);

visit(
  "a hint, the computer's move and a mistake say why, and mark their cells",
  "#connect4?moves=4455",
  async (user) => {
    const marked = async (words) => {
      await user.page.locator(".reason", { hasText: words }).waitFor();
      return Promise.all(
        ["", ".empty"].map((it) => user.page.locator(`.pointed circle${it}`).count()),
      );
    };
    await user.press("Hint");
    assert.deepEqual(
      await marked("Play column 3: it makes two threats at once, in columns 2 and 6."),
      [5, 3],
    );
    await user.page.evaluate(() => (location.hash = "#connect4?moves=31313&scores=off"));
    assert.deepEqual(await marked("Yellow played column 3: it blocks column 3"), [4, 0]);
    await user.type("Type a game", "4455667");
    await user.says("Red wins.");
    assert.equal(await user.page.locator(".pointed circle").count(), 0);
    await user.press("Review the game");
    await user.page.getByRole("button", { name: /^Move 4/ }).click();
    assert.deepEqual(
      await marked("it allows the reply in column 3, which makes two threats"),
      [5, 3],
    );
    await user.audit();
  },
);
