/** Runs the built command's server, and talks to it. */

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const TARGET =
  process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../../target", import.meta.url));
const BINARY = process.env.UNRIDDLE_BINARY ?? join(TARGET, "debug", "unriddle");

/** A search that outlasts every test, in next to no memory. */
export const ENDLESS = {
  family: "tiles",
  verb: "solve",
  input: "0 11 9 13 12 15 10 14 3 7 6 2 4 8 5 1",
  options: { algorithm: "iddfs" },
};

export function command(...words) {
  return spawnSync(BINARY, words, { encoding: "utf8" });
}

export async function startServer({ jobs = 8, flags = ["--time-limit", "10m"] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "unriddle-"));
  const child = spawn(BINARY, ["serve", "--port", "0", "--no-open", "--jobs", jobs, ...flags], {
    cwd: folder,
    env: { ...process.env, UNRIDDLE_CACHE_DIR: folder },
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill());
  const [line] = await once(createInterface(child.stdout), "line");
  const [url] = /http:\/\/127\.0\.0\.1:\d+$/.exec(line);

  /** Gives the response as soon as its head has come. */
  async function begin(path, body, { method = "POST", headers = {} } = {}) {
    const sent = request(url + path, { method, headers, agent: false });
    sent.end(body?.constructor === Object ? JSON.stringify(body) : body);
    return (await once(sent, "response"))[0];
  }

  async function send(path, body, manner) {
    const response = await begin(path, body, manner);
    const content = await text(response);
    const isJson = response.headers["content-type"].includes("json");
    const lines = isJson ? content.trimEnd().split("\n").map(JSON.parse) : [];
    return {
      code: response.statusCode,
      headers: response.headers,
      content,
      lines,
      answer: lines.at(-1),
    };
  }

  /** Takes every place, which fails for good if some endless search still holds one. */
  async function occupy() {
    const streams = [];
    for (let refusals = 0; streams.length < jobs;) {
      const response = await begin("/api/v1/stream", ENDLESS);
      if (response.statusCode === 200) {
        streams.push(response);
      } else {
        assert.ok(++refusals < 20, "a search still holds its place");
      }
    }
    return () => streams.forEach((stream) => stream.destroy());
  }

  return {
    url,
    folder,
    begin,
    send,
    occupy,
    run: (body, manner) => send("/api/v1/run", body, manner),
    assertIdle: async () => (await occupy())(),
    async stop() {
      child.kill();
      await once(child, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
