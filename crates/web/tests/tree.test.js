import assert from "node:assert/strict";
import { visit } from "./browser.js";

const LESSON = "#laboratory?family=tree";

const named = (page, state) =>
  page
    .locator(`.node[data-state="${state}"]`)
    .evaluateAll((all) => all.map((it) => it.dataset.node));
const words = (page, node) => page.locator(`[data-node="${node}"] text`).allTextContents();

visit(
  "the textbook's tree is stepped to its cut, back, and to its end",
  `${LESSON}&step=8`,
  async (user) => {
    await user.says("Leaf 2.1 is 2, so β falls to 2.");
    assert.deepEqual(await words(user.page, "2"), ["≤2", "α=3", "β=2"]);
    await user.press("One move on");
    await user.says("so prune 2.2 and 2.3");
    assert.deepEqual(await named(user.page, "cut"), ["2.2", "2.3"]);
    await user.press("One move back");
    assert.deepEqual(await named(user.page, "cut"), []);
    await user.press("To the end");
    await user.says("The value is 3, and MAX’s best move is 1. Leaves seen: 7 of 9.");
    assert.deepEqual(await named(user.page, "best"), ["root", "1", "1.1"]);
    await user.audit();
    await user.press("Minimax");
    await user.says("Step on");
    await user.press("To the end");
    await user.says("Leaves seen: 9 of 9.");
  },
);

visit("a typed tree is searched for MIN, and a flawed one is refused", LESSON, async (user) => {
  await user.says("Step on");
  await user.press("MIN first");
  await user.field("Leaves, as nested lists").fill("((1 -2.5) (4 9))");
  await user.press("Load");
  await user.page.locator('[data-node="1.2"]', { hasText: "−2.5" }).waitFor();
  await user.press("To the end");
  await user.says("The value is 1, and MIN’s best move is 1. Leaves seen: 3 of 4.");
  await user.field("Leaves, as nested lists").fill("[[1,2],[]]");
  await user.press("Load");
  await user.refused("found an empty list");
  await user.press("Random tree");
  await user.page.locator('[data-node="2.2.2"]').waitFor();
});
