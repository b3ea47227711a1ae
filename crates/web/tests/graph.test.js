import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { visit } from "./browser.js";

const frontier = (page) => page.locator(".frontier tbody tr").allInnerTexts();
const rows = (...all) => all.map((it) => it.replaceAll(" ", "\t"));
const example = (name) =>
  readFileSync(new URL(`../../../examples/${name}`, import.meta.url), "utf8")
    .replace(/.*\n/, "")
    .trim();

visit("A* on the island is stepped forwards and back", "#laboratory", async (user) => {
  await user.press("Graph");
  await user.says("starts at Harbour");
  assert.equal(await user.page.getByLabel("Edges, one").inputValue(), example("island.csv"));
  assert.equal(
    await user.page.getByLabel("Estimates").inputValue(),
    example("island-estimates.csv"),
  );
  await user.page.getByText("The estimates are admissible and consistent.").waitFor();
  await user.press("One move on");
  await user.press("One move on");
  await user.says("Step 2 expands Orchard: g = 5, h = 10, f = 15.");
  assert.deepEqual(
    await frontier(user.page),
    rows("Mill 5 11 16", "Ford 11 6 17", "Marsh 9 12 21"),
  );
  assert.equal(await user.page.locator(".graph-map .waiting").count(), 3);
  await user.audit();
  await user.press("One move back");
  assert.equal(await user.page.locator(".graph-map .current").getAttribute("data-name"), "Harbour");
  await user.press("To the end");
  await user.says("Harbour → Mill → Quarry → Tower → Lighthouse costs 20, the least possible.");
  assert.equal(await user.page.locator(".graph-map path.route").count(), 4);
  await user.field("Algorithm").selectOption("greedy");
  await user.says("starts at Harbour");
  await user.press("To the end");
  await user.says("costs 23, but a cheaper route exists");
});

visit(
  "a typed graph is drawn as text, and kept in the address",
  "#laboratory?family=graph",
  async (user) => {
    await user.says("starts at Harbour");
    await user.page.getByLabel("Edges, one").fill("<b>x,y,2.5\ny,z,1\n<b>x,z,4");
    await user.press("Draw");
    await user.says("starts at <b>x");
    assert.deepEqual(await user.page.locator(".graph-map .name").allTextContents(), [
      "<b>x",
      "y",
      "z",
    ]);
    await user.press("To the end");
    await user.page.reload();
    await user.says("<b>x → y → z costs 3.5");
    await user.page.getByLabel("Estimates").fill("<b>x,3\ny,2");
    await user.press("Draw");
    await user.page.getByText("not admissible: the estimate at y is 2").waitFor();
    await user.page.getByLabel("Estimates").fill("<b>x,3\nw,2");
    await user.press("Draw");
    await user.refused("line 2, column 1: the graph has no vertex");
  },
);
