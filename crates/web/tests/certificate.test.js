import assert from "node:assert/strict";
import { visit } from "./browser.js";
import { choose } from "./gestures.js";

const VERIFY = "Verify a file…";

visit("each puzzle on show has a proof, which the page verifies", "#peg", async (user) => {
  for (const [address, ready, claim] of [
    ["#peg?board=OO_O", "3 pegs", "OO_O with the goal one peg anywhere has a solution"],
    [
      "#tiles?board=1,2,3/0,5,6/4,7,8&moves=D&hints=on",
      "Slide tile 7",
      "takes 2 moves and no fewer",
    ],
    ["#connect4?moves=4455&opponent=person", "Red to move", "is won for the first player"],
    ["#nonogram?rows=2,1&columns=2,1", "", "[[2],[1]] [[2],[1]] has exactly one solution"],
  ]) {
    await user.page.evaluate((hash) => (location.hash = hash), address);
    await (ready
      ? user.says(ready)
      : user.page.locator("tbody tr:nth-child(2):last-child").waitFor());
    await choose(user, VERIFY, { "proof.jsonl": await user.saved("Save the proof") });
    await user.says(claim);
  }
});

visit("a forged proof is rejected", "#tiles?board=1,2/0,3&hints=on", async (user) => {
  await user.says("Slide tile 3");
  const proof = await user.saved("Save the proof");
  await choose(user, VERIFY, { "proof.jsonl": proof.replace('"moves":[3]', '"moves":[2]') });
  await user.says("Rejected: the evidence fails in line 2: tile 2 is not beside the blank");
  await choose(user, VERIFY, { "notes.txt": "1 2 0 3" });
  await user.refused("This is no certificate");
  assert.equal(user.address("board"), "1,2/0,3");
});
