/** The npm package, packed and installed outside the checkout. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findChromium } from "../programs.js";
import { ENDLESS, command, startServer } from "../server.js";
import { BUILT, startSite } from "../site.js";

const folder = mkdtempSync(join(tmpdir(), "unriddle-"));
const execute = (program, ...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", timeout: 60_000 });
const example = /```js\n(.*?)```/s.exec(readFileSync(join(BUILT, "npm/README.md"), "utf8"))[1];
let run;

before(async () => {
  const archive = execute("npm", "pack", "--silent", join(BUILT, "npm")).trim();
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  execute("npm", "install", "--offline", "--no-audit", "--no-fund", "--silent", `./${archive}`);
  writeFileSync(join(folder, "entry.js"), 'export * from "unriddle";');
  ({ run } = await import(pathToFileURL(join(folder, "entry.js"))));
});
after(() => rmSync(folder, { recursive: true }));

test("its example runs in Node, which then exits", () => {
  assert.equal(execute("node", "--input-type=module", "--eval", example), "unique\n");
});

test("its example runs in a browser", async (context) => {
  const imports = JSON.stringify({ imports: { unriddle: "./node_modules/unriddle/index.js" } });
  writeFileSync(
    join(folder, "index.html"),
    `<script type="importmap">${imports}</script><script type="module">${example}</script>`,
  );
  const site = await startSite(folder);
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  context.after(() => browser.close().then(site.stop));
  const page = await browser.newPage();
  await Promise.all([
    page.waitForEvent("console", (it) => it.text() === "unique"),
    page.goto(`${site.url}/`),
  ]);
});

test("its types know each verb's options and fields", () => {
  const mistakes = `
// @ts-expect-error
answer.moves_to_win;
// @ts-expect-error
await run({ family: "nonogram", verb: "check", input: "", options: { time_limit: true } });`;
  writeFileSync(join(folder, "example.ts"), example + mistakes);
  const tsc = fileURLToPath(new URL("../../node_modules/.bin/tsc", import.meta.url));
  assert.equal(execute(tsc, "--strict", "--noEmit", "--module", "nodenext", "example.ts"), "");
});

/** The request for a line of `promised/samples.txt`, unless only the command can do that. */
function requestOf(line, schemas) {
  const words = [...line.matchAll(/'([^']*)'|(\S+)/g)].map((it) => it[1] ?? it[2]);
  const [family, verb, ...rest] = words;
  const schema = Object.values(schemas).find(
    ({ properties: it }) => it?.family?.const === family && it?.verb?.const === verb,
  );
  const request = { family, verb, options: { seed: 1, threads: 1 } };
  for (const [place, word] of rest.entries()) {
    if (word.startsWith("--")) {
      const isSwitch = rest[place + 1]?.startsWith("--") ?? true;
      request.options[word.slice(2)] = isSwitch || rest[place + 1];
    } else if (place === 0) {
      request.input = word;
    }
  }
  delete request.options.output;
  // Those tables are past the memory of WebAssembly, or take minutes.
  return schema && request.options.tables !== "large" && request;
}

test("it answers the promised samples as the native engine does", async (context) => {
  const server = await startServer();
  context.after(() => server.stop());
  const { schemas } = JSON.parse(command("schema").stdout).components;
  const lines = readFileSync(
    new URL("../../../../promised/samples.txt", import.meta.url),
    "utf8",
  ).split("\n");
  const requests = lines.flatMap((line) => requestOf(line, schemas) || []);
  requests.push({ family: "chess", verb: "solve" }, { family: "peg", verb: "win" });
  // Numbers that a 32-bit `usize` cannot hold.
  requests.push(
    { family: "tiles", verb: "count", options: { size: "2x2", depth: 5e9 } },
    { family: "connect4", verb: "count", options: { columns: 2, rows: 2, depth: 5e9 } },
    { family: "nonogram", verb: "fillings", input: [1, 1], options: { length: 4, list: 5e9 } },
    {
      family: "tiles",
      verb: "solve",
      input: "1 2/0 3",
      options: { algorithm: "beam:5000000000", threads: 5e9 },
    },
    {
      family: "graph",
      verb: "route",
      input: "3,2\n2,5000000003\n5000000003,1\n",
      options: { from: 3, to: 1 },
    },
  );
  const untimed = (answer) =>
    JSON.parse(
      JSON.stringify(answer, (key, it) => (["seconds", "stats"].includes(key) ? undefined : it)),
    );
  assert.ok(requests.length > 80, `${requests.length} requests`);
  for (const request of requests) {
    const [ours, { answer }] = await Promise.all([run(request), server.run(request)]);
    assert.deepEqual(untimed(ours), untimed(answer), JSON.stringify(request));
  }
});

test("it keeps its tables between calls", async () => {
  const request = {
    family: "connect4",
    verb: "solve",
    input: "4453326",
    options: { no_book: true },
  };
  const [first, second] = [await run(request), await run(request)];
  assert.equal(first.score, second.score);
  assert.ok(second.stats.expanded < first.stats.expanded / 10);
});

test("a search reports progress and can be aborted, and the next one runs", async () => {
  const controller = new AbortController();
  const endless = run(ENDLESS, { signal: controller.signal, onProgress: () => controller.abort() });
  const next = run({ id: [7], family: "frogs", verb: "solve", input: 3 });
  await assert.rejects(endless, { name: "AbortError" });
  assert.deepEqual([(await next).id, (await next).length], [[7], 15]);
});

test("limits and bad input are answers", async () => {
  const limited = async (options) =>
    (await run({ ...ENDLESS, options: { algorithm: "bfs", ...options } })).reason;
  assert.deepEqual(
    [await limited({ time_limit: "50ms" }), await limited({ memory_limit: "8M" })],
    ["time limit", "memory limit"],
  );
  for (const request of [
    undefined,
    { family: "peg" },
    { family: "tiles", verb: "solve", input: "1 1" },
  ]) {
    assert.equal((await run(request)).status, "invalid");
  }
});

test("a wide picture is scaled without overflow", async () => {
  const input = `P1\n4500000 1\n${"0".repeat(4_400_000)}${"1".repeat(100_000)}`;
  const { grid } = await run({
    family: "nonogram",
    verb: "make",
    input,
    options: { width: 1000, height: 1 },
  });
  assert.deepEqual(grid, [".".repeat(978) + "#".repeat(22)]);
});

test("memory that the host refuses ends one search, and the next one runs", () => {
  const program = `import { run } from "unriddle";
    const endless = { id: 1, family: "frogs", verb: "solve", input: 4, options: { algorithm: "dfs:no-memory" } };
    const [{ id, status, reason }, { length }] = [await run(endless), await run({ ...endless, options: {} })];
    console.log(id, status, reason, length);`;
  const words = execute(
    "node",
    "--wasm-max-mem-pages=500",
    "--input-type=module",
    "--eval",
    program,
  );
  assert.equal(words, "1 stopped memory limit 24\n");
});
