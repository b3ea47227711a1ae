/** Serves the static site as a plain host would: from a sub-path, with no headers of its own. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const BUILT = fileURLToPath(new URL("../../../target", import.meta.url));
const PATH = "/courses/ai 101/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** `root` may be changed to publish another version. `asked` lists the paths that were requested. */
export async function startSite(root = join(BUILT, "site")) {
  assert.ok(existsSync(root), "run scripts/site first");
  const site = { root, asked: [], folder: mkdtempSync(join(tmpdir(), "unriddle-")) };
  const server = createServer((request, response) => {
    const path = decodeURI(new URL(request.url, "http://localhost").pathname);
    const file = join(site.root, path.slice(PATH.length) || "index.html");
    site.asked.push(path);
    if (path.startsWith(PATH) && existsSync(file)) {
      response.setHeader("content-type", TYPES[extname(file)] ?? "application/octet-stream");
      response.end(readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(site, {
    url: `http://127.0.0.1:${server.address().port}${encodeURI(PATH.slice(0, -1))}`,
    stop() {
      server.close().closeAllConnections();
      rmSync(site.folder, { recursive: true, force: true });
    },
  });
}
