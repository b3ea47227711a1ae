import assert from "node:assert/strict";
import { visit } from "./browser.js";

const row = (page, name) => page.getByRole("row", { name }).getByRole("cell").allTextContents();

visit(
  "toads and frogs are raced, and end on a table and a plot",
  "#laboratory",
  async (user) => {
    await user.press("Frogs");
    await user.field("Example").selectOption("3");
    await user.page.getByLabel("Beam").uncheck();
    await user.freeze();
    await Promise.all([
      user.engine.answered((it) => it.options?.algorithms === "bfs"),
      user.press("Run"),
    ]);
    // The answer has come, but the film is at its tenth node.
    await user.page.clock.runFor(900);
    await user.page.locator(".lane", { hasText: /Breadth first\s*searching/ }).waitFor();
    await user.page.clock.resume();
    await user.says("fewest expansions");
    // n toads and n frogs change sides in n(n + 2) moves.
    assert.deepEqual((await row(user.page, "Breadth first")).slice(0, 2), ["15", "0"]);
    assert.deepEqual(
      [await user.page.locator(".lane polyline").count(), await user.page.locator(".bar").count()],
      [5, 5],
    );
    await user.audit();
  },
  { reducedMotion: "no-preference" },
);

visit(
  "an unsolvable 8-puzzle costs half of all its boards",
  "#laboratory?input=2,1,3/4,5,6/7,8,0&algorithms=bfs",
  async (user) => {
    await user.press("Run");
    await user.says("fewest expansions");
    assert.deepEqual((await row(user.page, "Breadth first")).slice(0, 3), [
      "unsolvable",
      "",
      "181,440",
    ]);
    assert.equal(await user.page.locator("dt:text('Frontier') + dd").textContent(), "0");
  },
);

visit(
  "an algorithm that does not exist is named",
  "#laboratory?family=peg&input=cross&algorithms=bfs,magic",
  async (user) => {
    await user.press("Run");
    await user.refused("magic");
  },
);

const HARD = "#laboratory?input=0,11,9,13,12,15,10,14,3,7,6,2,4,8,5,1";

visit("seven searches run at once, and are cancelled together", HARD, async (user) => {
  // Even the page's highest limit is reached in seconds.
  await user.engine.intercept(({ options = {} }) => void (options.node_limit = 1e15));
  await user.page.evaluate(() => {
    const endless = ["iddfs", "idastar:misplaced", "idastar:manhattan", "dfs:no-memory"];
    location.hash += `&algorithms=${[...endless, "bfs", "dijkstra", "astar:misplaced"]}`;
  });
  await user.says("7 algorithms chosen");
  await user.press("Run");
  await user.page.getByText("searching", { exact: true }).nth(6).waitFor();
  await user.cancel("Searching");
  assert.equal(await user.page.getByText("cancelled", { exact: true }).count(), 7);
});

visit(
  "a cancelled race keeps the searches that finished",
  `${HARD}&algorithms=iddfs,dfs:no-memory,beam:1`,
  async (user) => {
    await user.engine.intercept(({ verb, options }) => {
      if (verb === "compare") {
        options.node_limit = options.algorithms === "iddfs" ? 1e15 : 10;
      }
    });
    await user.press("Run");
    await user.page.locator(".lane [data-tone]").nth(1).waitFor();
    await user.cancel("Searching");
    await user.says("has 2 of the 3 searches");
    assert.equal(await user.page.locator("tbody tr").count(), 2);
    assert.equal((await user.saved("Download as CSV")).trimEnd().split("\n").length, 3);
  },
);

visit(
  "a tie is called one, survives another view, and is saved with its puzzle",
  "#laboratory?input=1,2/0,3&algorithms=greedy,astar,idastar&limit=100000",
  async (user) => {
    const TIE = "Greedy, A* and IDA* tied for the fewest expansions, 1.";
    await user.press("Run");
    await user.says(TIE);
    await user.page.getByRole("link", { name: "Tiles" }).click();
    await user.page.getByRole("link", { name: "Laboratory" }).click();
    await user.says(TIE);
    const [heading, first] = (await user.saved("Download as CSV")).split("\n");
    assert.match(heading, /,family,puzzle,node_limit$/);
    assert.match(first, /,greedy.*,tiles,"1,2\/0,3",100000$/);
    for (const [name, shape] of [
      ["Save the plot", /<rect [^>]*fill="rgb/g],
      ["Save the frontiers", /<polyline [^>]*stroke="rgb/g],
    ]) {
      const picture = await user.saved(name);
      assert.match(picture, /^<svg xmlns=.*Tiles: 1,2\/0,3. At most 100,000 nodes each/);
      assert.equal(picture.match(shape).length, 3);
    }
    await user.engine.intercept(() => new Promise(() => {}));
    await user.press("Run");
    await user.says("3 algorithms chosen");
    assert.ok(await user.page.getByRole("table").isHidden());
  },
  { colorScheme: "dark" },
);

visit(
  "a race that none finishes gets no tick",
  `${HARD}&algorithms=bfs&limit=100000`,
  async (user) => {
    await user.press("Run");
    await user.says("None finished");
    assert.equal(await user.page.getByRole("status").getAttribute("data-tone"), "doubt");
  },
);

visit(
  "a slow click on Run runs the puzzle that was just typed",
  "#laboratory?algorithms=bfs",
  async (user) => {
    await user.page.locator(".specimen > *").waitFor();
    await user.field("Board").fill("1 2 3 4 5 / 6 7 0 8 9");
    await user.page.getByRole("button", { name: "Run" }).hover({ position: { x: 9, y: 2 } });
    await user.page.mouse.down();
    await user.page.locator(".specimen [data-tile='9']").waitFor();
    await user.page.mouse.up();
    await user.page.getByText("solved in 2 moves").waitFor();
  },
);

visit(
  "each view keeps its place, and the theme its choice",
  "#tiles?board=1,2/0,3",
  async ({ page, press, address }) => {
    await page.getByRole("link", { name: "Laboratory" }).click();
    await press("Dark theme");
    await page.reload();
    await page.getByRole("link", { name: "Tiles" }).click();
    await page.getByRole("heading", { name: "Sliding tiles" }).waitFor();
    assert.equal(address("board"), "1,2/0,3");
    assert.equal(
      await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme),
      "dark",
    );
  },
);

visit("an answer that a limit leaves empty is reported", "#laboratory", async (tools) => {
  const { page, press, says, server } = tools;
  const stats = { expanded: 0, generated: 0 };
  const unfinished = { status: "stopped", source: "input", index: 1, reason: "time limit", stats };
  await page.locator(".specimen > *").waitFor();
  await tools.engine.intercept(() => unfinished);
  await press("Run");
  await says("reached its time limit");
  for (const view of ["laboratory", "peg", "tiles"]) {
    await page.goto("about:blank");
    await page.goto(`${server.url}/#${view}`);
    await says("reached its time limit");
  }
});
