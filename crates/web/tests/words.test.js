import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { sentence } from "../page/shell/words.js";

test("advice about a flag is left out, and the cause is kept", () => {
  const cases = {
    "found 5 tiles; expected a square number, `/` after each row, or --size ROWSxCOLS":
      "Found 5 tiles; expected a square number, “/” after each row.",
    "found `q`; expected rows of `O` or of --symbols, or a preset: cross":
      "Found “q”; expected rows of “O”, or a preset: cross.",
    "this row has 3; expected 7 (for another width, give --columns)": "This row has 3; expected 7.",
    "it could be one or two; say which with --format scored or --format moves":
      "It could be one or two.",
    "no cell is filled; try another --threshold, or --invert":
      "No cell is filled; try another threshold.",
    "either a stone is missing, or O began: give --first-player O":
      "Either a stone is missing, or O began.",
    "found one goal in the input and another in --goal; expected only one":
      "Found one goal in the input and another in the goal setting; expected only one.",
    "found `--help`; expected a tile": "Found “--help”; expected a tile.",
  };
  assert.deepEqual(Object.keys(cases).map(sentence), Object.values(cases));
});

test("no text of the engine keeps a flag", () => {
  const crates = new URL("../../", import.meta.url);
  const texts = readdirSync(crates, { withFileTypes: true })
    .filter((it) => it.isDirectory() && !["unriddle", "arena"].includes(it.name))
    .map((it) => new URL(`${it.name}/src/`, crates))
    .flatMap((src) => readdirSync(src, { recursive: true }).map((it) => new URL(it, src)))
    .filter((file) => file.pathname.endsWith(".rs"))
    .flatMap(
      (file) => readFileSync(file, "utf8").match(/(?<=")[^"\n]* --[a-z][^"\n]*(?=")/g) ?? [],
    );
  assert.ok(texts.length > 30);
  const outsideQuotes = (text) => sentence(text).replace(/“.*?”/g, "");
  assert.deepEqual(
    texts.map(outsideQuotes).filter((it) => / --[a-z]/.test(it)),
    [],
  );
});
