/** `node assemble.js MODULES TARGET` writes TARGET/site and TARGET/npm, with the WebAssembly in MODULES. */

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {Record<string, string | Buffer>} Files By their paths, with slashes. */

const WEB = fileURLToPath(new URL("..", import.meta.url));
const ROOT = join(WEB, "../..");
const DESCRIPTION =
  "Solves nonograms, sliding tiles, peg solitaire and Connect-4, and proves what cannot be solved";

/** @param {string[]} path */
const text = (...path) => readFileSync(join(...path), "utf8");

/**
 * @param {string} folder
 * @param {RegExp} wanted
 * @param {string} [under]
 * @returns {Files}
 */
function files(folder, wanted, under = "") {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((it) =>
    it.replaceAll(sep, "/"),
  );
  const entry = (/** @type {string} */ path) => [under + path, readFileSync(join(folder, path))];
  return Object.fromEntries(
    paths
      .filter((it) => wanted.test(it))
      .sort()
      .map(entry),
  );
}

/**
 * @param {string} folder
 * @param {Files} content
 */
function write(folder, content) {
  rmSync(folder, { recursive: true, force: true });
  const licences = ["LICENSE-APACHE", "LICENSE-MIT"].map((name) => [name, text(ROOT, name)]);
  for (const [path, bytes] of [...Object.entries(content), ...licences]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}

/**
 * The server's policy, with what WebAssembly and installing need. Only a header can forbid framing.
 */
function policy() {
  const directives = text(WEB, "src/policy.txt")
    .trim()
    .split("; ")
    .filter((it) => !it.startsWith("frame-ancestors"));
  const widened = directives.map((it) =>
    it.startsWith("script-src") ? `${it} 'wasm-unsafe-eval'` : it,
  );
  return [...widened, "manifest-src 'self'", "trusted-types unriddle"].join("; ");
}

/**
 * @param {string} modules
 * @returns {Files}
 */
function site(modules) {
  const manifest = {
    name: "unriddle",
    description: DESCRIPTION,
    start_url: "../",
    scope: "../",
    display: "standalone",
    background_color: "#f6f2ea",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
  };
  /** @type {Files} */
  const all = {
    ...files(join(WEB, "page"), /\.(html|css|js|svg)$/),
    ...files(join(WEB, "engine"), /^(browser|instance|pool|worker)\.js$/, "engine/"),
    ...files(modules, /^\w+\.wasm$/, "engine/"),
    "shell/transport.js": text(WEB, "site/transport.js"),
    "manifest.json": JSON.stringify(manifest),
  };
  const { "index.html": index, ...versioned } = all;
  const worker = text(WEB, "site/service-worker.js");
  const hash = createHash("sha256").update(index).update(worker).update(policy());
  Object.entries(versioned).forEach(([path, bytes]) => hash.update(path).update(bytes));
  const version = `v-${hash.digest("hex").slice(0, 12)}`;
  const head = `<meta http-equiv="content-security-policy" content="${policy()}" />
    <meta name="referrer" content="same-origin" />
    <link rel="manifest" href="manifest.json" />
    <title>`;
  const moved = Object.entries(versioned).map(([path, bytes]) => [`${version}/${path}`, bytes]);
  const kept = JSON.stringify(["./", ...moved.map(([path]) => path)]);
  return {
    ...Object.fromEntries(moved),
    "index.html": String(index)
      .replace("<title>", head)
      .replace(/ (href|src)="(?!#)/g, `$&${version}/`),
    "service-worker.js": `const VERSION = "${version}";\nconst FILES = ${kept};\n\n${worker}`,
  };
}

/**
 * @param {string} modules
 * @returns {Files}
 */
function npm(modules) {
  const description = {
    name: "unriddle",
    version: /^version = "(.*)"$/m.exec(text(ROOT, "Cargo.toml"))?.[1],
    description: DESCRIPTION,
    license: "MIT OR Apache-2.0",
    type: "module",
    types: "./index.d.ts",
    exports: { ".": { types: "./index.d.ts", node: "./node.js", default: "./index.js" } },
    engines: { node: ">=20" },
  };
  return {
    ...files(join(WEB, "engine"), /\.(js|md)$/),
    ...files(modules, /^\w+\.wasm$/),
    "index.d.ts": text(WEB, "engine/package.d.ts").replaceAll("../types/", "./"),
    "protocol.d.ts": text(WEB, "types/protocol.d.ts"),
    "package.json": `${JSON.stringify(description, null, 2)}\n`,
  };
}

const [modules, target] = process.argv.slice(2);
write(join(target, "site"), site(modules));
write(join(target, "npm"), npm(modules));
console.log(`wrote ${join(target, "site")} and ${join(target, "npm")}`);
