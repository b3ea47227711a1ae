import assert from "node:assert/strict";
import { visit } from "./browser.js";

const HARDEST = "#tiles?board=8,6,7/2,5,4/3,0,1";
const tile = (page, number) => page.locator(`[data-tile="${number}"]`);
const distanceIs = (page, text) =>
  page.locator("dt:text('To the goal') + dd").filter({ hasText: text }).waitFor();

visit(
  "tiles slide by click and by key, and the distance follows",
  "#tiles?board=1,2,3/0,5,6/4,7,8&hints=on",
  async (user) => {
    await distanceIs(user.page, /^3$/);
    await user.says("Slide tile 4 up");
    await user.page.getByRole("application").focus();
    await user.keys("ArrowRight", "ArrowUp");
    await distanceIs(user.page, /^2$/);
    await tile(user.page, 8).click();
    await user.says("Solved");
    assert.equal(user.address("moves"), "DRR");
    await user.page.goBack();
    await user.page.reload();
    await distanceIs(user.page, /^2$/);
  },
);

visit("a shortest solution can be stepped through", HARDEST, async (user) => {
  await distanceIs(user.page, /^31$/);
  await user.freeze();
  await user.press("Solve");
  await user.says("A solution of 31 moves, the fewest possible");
  await user.press("To the end");
  await user.page.clock.resume();
  assert.equal(await user.page.locator(".tile.home").count(), 8);
  await user.press("One move back");
  await distanceIs(user.page, /^1$/);
});

visit("stages are coloured and lettered", HARDEST, async (user) => {
  await distanceIs(user.page, /^31$/);
  await user.field("Method").selectOption("top-row");
  await user.press("Solve");
  await user.page.getByRole("button", { name: /1, 2, 3/ }).click();
  assert.deepEqual(
    await user.page.locator(".tile.home.series-0 [data-stage=A]").allTextContents(),
    ["1", "2", "3"],
  );
  await user.audit();
});

visit("any size can be scrambled and solved", HARDEST, async (user) => {
  await distanceIs(user.page, /^31$/);
  await user.field("Rows").fill("18");
  await user.field("Columns").fill("20");
  await user.press("Scramble");
  await user.page.getByRole("application", { name: /18 by 20/ }).waitFor();
  await user.press("Solve");
  await user.press("To the end");
  await user.press("One move back");
  await user.page.getByRole("application").focus();
  await user.page.reload();
  await distanceIs(user.page, /^1$/);
});

visit("a damaged address shows no distance", "#tiles?board=1,2,3/4,5,6/7,0,8", async (user) => {
  await distanceIs(user.page, /^1$/);
  await user.page.evaluate(() => (location.hash += "&moves=LUUX"));
  await user.says("Move 4 of the address is not legal");
  await distanceIs(user.page, /^–$/);
});

visit("a typed board is judged", HARDEST, async (user) => {
  await user.type("Type a board", "2 1\n3 0");
  await user.says(/cannot be solved.*Exchanging tiles/);
  await user.page.locator("textarea").fill("1 2\n2 0");
  await user.press("Load");
  await user.refused("Line 2, column 1");
});

const HARD = "#tiles?board=24,23,22,21,20/19,18,17,16,15/14,13,12,11,10/9,8,7,6,5/4,3,2,1,0";

visit("a search for the shortest way can be cancelled", HARD, async (user) => {
  await distanceIs(user.page, /\d/);
  await user.field("Method").selectOption("optimal");
  await user.press("Solve");
  await user.cancel("Solving");
});

visit(
  "a second Solve starts from the person's position, and each step names its tile",
  "#tiles?board=1,2,3/0,5,6/4,7,8",
  async (user) => {
    await distanceIs(user.page, /^3$/);
    await user.freeze();
    await user.press("Solve");
    await user.press("One move on");
    await user.says("Next, slide tile 7 left.");
    assert.equal(await user.page.locator(".hinted").textContent(), "7");
    await user.press("To the end");
    await user.field("Method").selectOption("top-row");
    await user.press("Solve");
    await user.says(/A solution of 3 moves in \d stage/);
    // A move by hand is the person's, even where it follows the solution.
    await tile(user.page, 4).click();
    await user.press("To the end");
    await user.press("Solve");
    await user.says("A solution of 2 moves");
  },
);

visit(
  "the reason why a board cannot be solved follows its moves",
  "#tiles?board=2,1,3/4,5,6/7,8,0",
  async (user) => {
    await user.says("there is 1 inversion");
    // 6 then comes after 7 and 8.
    await tile(user.page, 6).click();
    await user.says("there are 3 inversions");
  },
);
