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
