import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { ENDLESS, command, startServer } from "./server.js";

const [server, capped] = await Promise.all([
  startServer({ jobs: 2 }),
  startServer({ flags: ["--time-limit", "300ms", "--memory-limit", "24M"] }),
]);
after(() => Promise.all([server.stop(), capped.stop()]));

const LINE = { family: "peg", verb: "solve", input: "O O _ O", options: { goal: "_ O _ _" } };
const ROUTES = ["/api/v1/run", "/api/v1/stream"];
const SCHEMA = "/api/v1/openapi.json";

test("an answer is the command's, with the request's id", async () => {
  const { stdout } = command("peg", "solve", LINE.input, "--goal", LINE.options.goal, "--json");
  const expected = { ...JSON.parse(stdout), id: [7], source: "input", stats: null };
  assert.deepEqual(expected.jumps, [
    ["a1", "c1"],
    ["d1", "b1"],
  ]);
  for (const route of ROUTES) {
    const { code, answer } = await server.send(route, { ...LINE, id: [7] });
    assert.deepEqual([code, { ...answer, stats: null }], [200, expected]);
  }
});

test("the schema is the command's, and names every route", async () => {
  const { code, answer } = await server.send(SCHEMA, "", { method: "GET" });
  assert.deepEqual([code, answer], [200, JSON.parse(command("schema").stdout)]);
  assert.deepEqual(Object.keys(answer.paths), [...ROUTES, SCHEMA]);
});

test("bad input gets a 400 with the command's message and place", async () => {
  const { error } = JSON.parse(command("tiles", "solve", "1 2\n3 z", "--json").stdout);
  for (const route of ROUTES) {
    const { code, answer } = await server.send(route, {
      family: "tiles",
      verb: "solve",
      input: "1 2\n3 z",
    });
    assert.deepEqual([code, answer.status, answer.line, answer.column], [400, "invalid", 2, 3]);
    assert.equal(answer.error, error.replace(/^.*?, line/s, "input, line"));
  }
});

test("what is no request gets a 4xx that says why", async () => {
  const cases = [
    [400, /request, line 2, column 1: this is no request/, ROUTES[0], '{"family":\n}'],
    [400, /no text/, ROUTES[0], Buffer.from([137, 80, 78, 71, 0, 0, 0, 13, 1, 0, 0, 2])],
    [413, /16 MB/, ROUTES[0], Buffer.alloc((16 << 20) + 1, " ")],
    [
      413,
      /16 MB/,
      ROUTES[0],
      Buffer.alloc((16 << 20) + 1, " "),
      { headers: { "transfer-encoding": "chunked" } },
    ],
    [404, /found the path/, "/%2e%2e%2fCargo.toml", "", { method: "GET" }],
    [405, /expected POST/, ROUTES[0], "", { method: "GET" }],
    [405, /expected GET/, SCHEMA, LINE],
  ];
  for (const [expected, message, ...sent] of cases) {
    const { code, answer } = await server.send(...sent);
    assert.equal(code, expected);
    assert.match(answer.error, message);
  }
});

test("a request reads no file, writes none and starts no program", async () => {
  writeFileSync(join(server.folder, "board.txt"), "O O _");
  writeFileSync(join(server.folder, "moves.txt"), "a1-c1");
  const before = readdirSync(server.folder);
  const requests = [
    { family: "peg", verb: "solve", input: "board.txt" },
    { family: "peg", verb: "replay", input: "O O _", options: { moves: "moves.txt" } },
    { ...LINE, options: { svg: "out.svg" } },
    { ...LINE, options: { output: "out.txt" } },
    { family: "connect4", verb: "solve", input: "44", options: { book: "board.txt" } },
    { family: "connect4", verb: "tournament", input: "board.txt" },
  ];
  for (const request of requests) {
    assert.equal((await server.run(request)).code, 400, JSON.stringify(request));
  }
  assert.deepEqual(readdirSync(server.folder), before);
});

test("a foreign Host or Origin is refused, and the page's own is not", async () => {
  const codeWith = async (headers) => (await server.run(LINE, { headers })).code;
  assert.equal(await codeWith({ host: "puzzles.example" }), 403);
  assert.equal(await codeWith({ origin: "http://puzzles.example" }), 403);
  assert.equal(await codeWith({ origin: server.url }), 200);
  assert.equal(
    (await server.send("/", "", { method: "GET", headers: { host: "puzzles.example" } })).code,
    403,
  );
});

test("the page comes with a policy that allows only its own files", async () => {
  const { code, headers, content } = await server.send("/", "", { method: "GET" });
  assert.deepEqual([code, headers["x-content-type-options"]], [200, "nosniff"]);
  assert.match(content, /<title>unriddle/);
  assert.match(headers["content-security-policy"], /^default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(headers["content-security-policy"], /unsafe|\*/);
});

test("past its jobs the server is busy, until their clients leave", async () => {
  const leave = await server.occupy();
  const { code, headers, answer } = await server.run(LINE);
  assert.deepEqual([code, headers["retry-after"], answer.status], [503, "1", "busy"]);
  leave();
  await server.assertIdle();
});

test("the server's time limit holds, whatever a request asks for", async () => {
  const comparison = {
    ...ENDLESS,
    verb: "compare",
    options: { algorithms: "iddfs,idastar:misplaced", node_limit: 1e15 },
  };
  const { answer } = await capped.run(ENDLESS);
  assert.deepEqual([answer.status, answer.reason], ["stopped", "time limit"]);
  const { runs } = (await capped.run(comparison)).answer;
  assert.deepEqual(
    runs.map((run) => run.reason),
    ["time limit", "time limit"],
  );
});

test("the server's memory limit holds, whatever a request asks for", async () => {
  const count = { family: "tiles", verb: "count", options: { size: "3x4", memory_limit: "100G" } };
  assert.equal((await capped.run(count)).answer.reason, "memory limit");
  const longAnswer = { family: "frogs", verb: "solve", input: 5000 };
  assert.equal((await capped.run(longAnswer)).answer.reason, "memory limit");
  assert.equal((await capped.run({ ...LINE, input: " ".repeat(4 << 20) })).code, 413);
});

test("a stream tells of each generation, and ends with the answer", async () => {
  const options = { population: 20, generations: 5 };
  const { lines, answer } = await server.send(ROUTES[1], {
    family: "peg",
    verb: "evolve",
    input: "english",
    options,
  });
  assert.ok(lines.slice(0, -1).every((line) => line.status === "running"));
  assert.equal(answer.generations.length, 5);
  assert.deepEqual(
    lines.flatMap((line) => line.generation ?? []),
    answer.generations,
  );
});

test("a stream follows a frontier from its first nodes", async () => {
  const request = {
    family: "tiles",
    verb: "solve",
    input: "1 8 2 / 7 0 3 / 6 5 4",
    options: { algorithm: "bfs", no_precheck: true, node_limit: 100 },
  };
  const { lines } = await server.send(ROUTES[1], request);
  const frontierAfter = (nodes) =>
    lines.find((line) => line.frontier && line.stats.expanded === nodes).frontier;
  // The blank has four moves from the middle, and two new ones from each edge.
  assert.deepEqual([1, 2, 5].map(frontierAfter), [4, 5, 8]);
});

test("each request of a bundle gets its own last line, and too many are refused", async () => {
  const frogs = (input) => JSON.stringify({ family: "frogs", verb: "solve", input });
  const { lines } = await server.send("/api/page/bundle", [frogs("2"), "{", frogs("3")].join("\n"));
  const lasts = new Map(lines);
  // n toads and n frogs change sides in n(n + 2) moves.
  assert.deepEqual(
    [lasts.get(0).length, lasts.get(1).status, lasts.get(2).length],
    [8, "invalid", 15],
  );
  const { code } = await server.send("/api/page/bundle", Array(17).fill(frogs("2")).join("\n"));
  assert.equal(code, 400);
});

test("a range that the server's time limit cuts short is stopped", async () => {
  const { answer } = await capped.run({ family: "frogs", verb: "count", input: "1..5000" });
  assert.equal(answer.status, "stopped");
});

test("clients that send half a body hold no place", async () => {
  const halves = Array.from({ length: 8 }, () =>
    request(server.url + ROUTES[0], {
      method: "POST",
      headers: { "content-length": 100, expect: "100-continue" },
      agent: false,
    }).on("error", () => {}),
  );
  // The server asks for a body when it begins to wait for it.
  await Promise.all(halves.map((half) => once(half, "continue")));
  halves.forEach((half) => half.write('{"family": '));
  await server.assertIdle();
  halves.forEach((half) => half.destroy());
});

test("clients that never read their reply hold no place", async () => {
  // Its answer is more than a socket holds.
  const long = { family: "frogs", verb: "solve", input: 1500 };
  const unread = [];
  for (const route of [...ROUTES, ...ROUTES]) {
    unread.push(await server.begin(route, long));
  }
  assert.deepEqual(new Set(unread.map((reply) => reply.statusCode)), new Set([200]));
  await server.assertIdle();
  assert.ok(unread.every((reply) => !reply.complete));
  unread.forEach((reply) => reply.destroy());
});
