// node run_npm.mjs PACKAGE REQUESTS answers each line of REQUESTS with the npm package in the folder PACKAGE.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, requests] = process.argv.slice(2);
const { run } = await import(pathToFileURL(join(folder, "node.js")));
for (const line of readFileSync(requests, "utf8").trimEnd().split("\n")) {
  console.log(JSON.stringify(await run(JSON.parse(line))));
}
