import assert from "node:assert/strict";
import { visit } from "./browser.js";
import { PHONE, hole, isInView, open, smallestText } from "./gestures.js";

const marks = (page) =>
  page.locator(".marks .wins").evaluateAll((all) => all.map((it) => it.dataset.jump).sort());

visit("pegs jump by click, drag and keyboard, and the address follows", "#peg", async (user) => {
  const { page } = user;
  await user.says("4 of 4 jumps still win");
  assert.deepEqual(await marks(page), ["b4-d4", "d2-d4", "d6-d4", "f4-d4"]);
  await user.audit();
  await hole(page, "d2").click();
  await hole(page, "d4").click();
  await user.drag(hole(page, "f3"), hole(page, "d3"));
  await hole(page, "d4").click();
  await user.keys(
    "ArrowUp",
    "Enter",
    "ArrowUp",
    "ArrowRight",
    "ArrowUp",
    "Enter",
    "ArrowDown",
    "ArrowDown",
    "Enter",
  );
  await user.says("29 pegs left");
  assert.equal(user.address("moves"), "d2-d4,f3-d3,e1-e3");
  await page.reload();
  await user.says("29 pegs left");
  await page.goBack();
  await user.says("30 pegs left");
  await user.press("Undo");
  await user.says("31 pegs left");
});

visit("only the jumps that still win are marked", "#peg?board=_OO_O", async (user) => {
  await user.says("1 of 2 jumps still wins");
  assert.deepEqual(await marks(user.page), ["b1-d1"]);
  await hole(user.page, "a1").click();
  await user.says("No jump is left");
});

visit("a solution plays to its last peg", "#peg?board=cross", async (user) => {
  await user.says("6 pegs left");
  await user.press("Solve");
  await user.says("A solution of 5 jumps");
  await user.page.getByText("5 / 5").waitFor();
  assert.deepEqual(
    await user.page
      .getByRole("button", { name: /, peg/ })
      .evaluateAll((all) => all.map((it) => it.ariaLabel)),
    ["d4, peg, goal"],
  );
  await user.page.goBack();
  await user.page.getByText("0 / 5").waitFor();
});

visit("Restart ends a film", "#peg?board=english&marks=off", async (user) => {
  await user.says("32 pegs left");
  await user.press("Solve");
  await user.page.getByText(/^[1-9]\d? \/ 31$/).waitFor();
  await user.press("Restart");
  await user.page.locator(".stepper").getByRole("button", { name: "Play" }).waitFor();
  assert.equal(user.address("moves"), null);
});

visit("a board with no solution gets its proof drawn", "#peg?board=french", async (user) => {
  await user.says("36 pegs left");
  await user.field("Empty hole").selectOption("d4");
  await user.says("No jump wins");
  await user.press("Solve");
  const proof = user.page.getByRole("img", { name: /proof by position class/ });
  assert.ok(
    await proof.evaluate(async (image) => (await image.decode(), image.naturalWidth > 100)),
  );
  await user.audit();
});

visit("a board can be edited or typed", "#peg?board=OO_", async (user) => {
  await user.press("Edit");
  await user.field("Columns").fill("5");
  await user.keys("Tab");
  await user.press("Holes");
  await hole(user.page, "e1").click();
  await user.says("3 pegs in 4 holes");
  assert.equal(user.address("board"), "OO_OX");
  await user.press("Solve");
  await user.says("A solution of 2 jumps");
  // Each step of the film would replace the message.
  await user.page.waitForURL(/moves=[^&]+,/);
  await user.type("Type a board", "O O _\nO ? O");
  await user.refused("Line 2, column 3");
});

visit(
  "evolution draws its chart as it goes, and can be cancelled",
  "#peg?board=french&vacancy=d4",
  async (user) => {
    await user.says("No jump wins");
    await user.field("What evolves").selectOption("plays");
    await user.field("Population").fill("20000");
    await user.press("Evolve");
    await user.page.getByRole("img", { name: /Fitness over [1-9]\d* generations/ }).waitFor();
    await user.cancel("Evolving");
    await user.field("Preset").selectOption("triangle5");
    await user.says("14 pegs left");
    await user.field("Population").fill("1000");
    await user.press("Evolve");
    await user.says("It first won in game");
    await user.press("Watch its best game");
    await user.says("best game leaves 1 peg");
  },
);

visit(
  "a long search can be cancelled, and ends with its tab",
  "#peg?board=wiegleb&marks=off",
  async (user) => {
    await user.says("44 pegs left");
    await user.page.getByLabel("Solve in the fewest moves").check();
    await user.press("Solve");
    await user.cancel("Solving");
    await user.press("Solve");
    await user.page.getByText(/\d nodes/).waitFor();
    await user.page.close();
    await user.engine.assertIdle();
  },
);

const count = (page, name) => page.locator(`dt:text-is("${name}") + dd`).textContent();

visit(
  "a second Solve or Evolve starts from the visitor's position, and moves are counted",
  "#peg?board=OO_O_O_O_&moves=a1-c1&marks=off",
  async (user) => {
    const { page } = user;
    // One peg hops along the whole line.
    const words =
      "A solution of 3 jumps in 1 move, the fewest possible from your position. The whole game has 4 jumps in 1 move.";
    await user.says("4 pegs left");
    await user.field("Last peg").selectOption("i1");
    for (let round = 0; round < 2; round++) {
      await user.press("Solve");
      await page.getByText(/^[0-2] \/ 3$/).waitFor();
      await user.press("To the end");
      await user.says(words);
      assert.deepEqual([await count(page, "Jumps"), await count(page, "Moves")], ["4", "1"]);
    }
    let hear;
    const asked = new Promise((resolve) => (hear = resolve));
    await user.engine.intercept((it) => void (it.verb === "evolve" && hear(it)));
    await user.press("Evolve");
    assert.equal((await asked).input, "__OO_O_O_");
    assert.equal(await count(page, "Jumps"), "1");
  },
);

visit("Evolve shows learning with its defaults", "#peg?board=triangle5&marks=off", async (user) => {
  await user.says("14 pegs left");
  await user.press("Evolve");
  const words = await user.page.getByText(/Over 20 generations/).textContent();
  const [, first, last] = /from ([\d.]+) pegs left to (\d+\.\d)/.exec(words);
  assert.ok(first - last >= 1, words);
});

visit(
  "an arrow on a triangle is long in the direction of its jump",
  "#peg?board=triangle5",
  async (user) => {
    await user.says("2 of 2 jumps still win");
    const centre = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      return [x + width / 2, y + height / 2];
    };
    for (const from of ["a3", "c3"]) {
      const arrow = user.page.locator(`[data-jump="${from}-a1"]`);
      const [start, end] = [
        await centre(hole(user.page, from)),
        await centre(hole(user.page, "a1")),
      ];
      const { shape, angle } = await arrow.evaluate((it) => ({
        shape: it.getBBox().width / it.getBBox().height,
        angle: Math.atan2(it.getScreenCTM().b, it.getScreenCTM().a),
      }));
      assert.ok(shape >= 1.5);
      assert.ok(Math.abs(angle - Math.atan2(end[1] - start[1], end[0] - start[0])) < 0.02);
    }
  },
);

visit(
  "a shape of one's own may end anywhere, until a hole is chosen",
  "#peg?mode=edit",
  async (user) => {
    await user.says("32 pegs in 33 holes");
    await user.press("Holes");
    await hole(user.page, "c1").click();
    await user.says("31 pegs in 32 holes");
    assert.equal(await user.field("Last peg").inputValue(), "any");
    await user.field("Last peg").selectOption("d1");
    await hole(user.page, "e1").click();
    await user.says("30 pegs in 31 holes");
    assert.equal(await user.field("Last peg").inputValue(), "d1");
  },
);

visit(
  "Edit keeps a game, and its undo and redo outlast a change of view",
  "#peg?moves=d2-d4,f3-d3&marks=off",
  async (user) => {
    const { page } = user;
    await user.press("Edit");
    await user.says("30 pegs in 33 holes");
    await user.press("Play");
    await user.says("30 pegs left");
    await user.press("Edit");
    await hole(page, "a3").click();
    await hole(page, "a4").click();
    await user.says("28 pegs in 33 holes");
    await open(page, "Library");
    await open(page, "Pegs");
    await user.says("28 pegs in 33 holes");
    await user.keys("Control+z");
    await user.says("29 pegs in 33 holes");
    await user.keys("Control+Shift+z");
    await user.says("28 pegs in 33 holes");
    await user.press("Undo");
    await user.press("Undo");
    await user.press("Play");
    await user.says("30 pegs left");
    assert.equal(user.address("moves"), "d2-d4,f3-d3");
    await user.keys("Control+z");
    await user.says("31 pegs left");
  },
);

visit(
  "on a phone the editor's tools are by the board, and its lettering can be read",
  "#peg?mode=edit&board=wiegleb",
  async (user) => {
    await user.says("44 pegs in 45 holes");
    assert.ok((await smallestText(user.page)) >= 11);
    assert.ok(await isInView(user.page.getByRole("button", { name: "Holes" })));
    await user.type("Type a board", "O ? O");
    await user.refused("Line 1");
    assert.ok(await isInView(user.page.locator(".table .status")));
  },
  PHONE,
);
