/** What only the static site does: it loads little at first, works offline, takes new versions, and runs out of memory. */

import assert from "node:assert/strict";
import {
  cpSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { findChromium } from "../programs.js";
import { BUILT, startSite } from "../site.js";

const DESIGN = "#nonogram?mode=design&drawing=110/011";
/** Two pixels by two, of which the top ones are black. */
const PICTURE = {
  name: "bar.pbm",
  mimeType: "image/x-portable-bitmap",
  buffer: Buffer.from("P4 2 2\n\xc0\x00", "latin1"),
};

let browser;
before(async () => {
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
});
after(() => browser.close());

async function open(context, hash, root) {
  const [site, profile] = [
    await startSite(root),
    await browser.newContext({ reducedMotion: "reduce" }),
  ];
  context.after(() => profile.close().then(site.stop));
  const page = await profile.newPage();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const says = (words) => page.getByRole("status").filter({ hasText: words }).waitFor();
  const go = (to) => page.evaluate((it) => (location.hash = it), to);
  await page.goto(`${site.url}/${hash}`);
  return { site, page, press, says, go };
}

/** Waits until the service worker has kept `count` versions, and controls the page. */
async function kept(page, count) {
  const isKept = async (wanted) => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    const isSettled = !installing && !waiting && active.state === "activated";
    return (
      isSettled && navigator.serviceWorker.controller && (await caches.keys()).length === wanted
    );
  };
  while (!(await page.evaluate(isKept, count))) {
    await page.waitForTimeout(100);
  }
}

test("the first board is played and hinted with 1.5 MB, and without the parts", async (context) => {
  const site = await startSite();
  const profile = await browser.newContext({ serviceWorkers: "block" });
  context.after(() => profile.close().then(site.stop));
  const page = await profile.newPage();
  await page.goto(`${site.url}/#nonogram`);
  await page.locator("[role=grid] td").first().waitFor();
  await page.getByRole("button", { name: "Hint", exact: true }).click();
  await page.getByRole("status").filter({ hasText: ": " }).waitFor();
  const files = [...new Set(site.asked)].map(
    (it) => it.split("/").slice(3).join("/") || "index.html",
  );
  assert.deepEqual(
    files.filter((it) => it.endsWith(".wasm")).map((it) => it.split("/").at(-1)),
    ["nonogram.wasm"],
  );
  const bytes = files.reduce(
    (sum, it) => sum + gzipSync(readFileSync(join(site.root, it)), { level: 9 }).length,
    0,
  );
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 1_500_000, `${bytes} bytes`);
});

test(
  "after one visit it can be installed, and all of it works offline",
  { timeout: 120_000 },
  async (context) => {
    const { site, page, says, go } = await open(context, "#peg");
    await kept(page, 1);
    const browserSide = await page.context().newCDPSession(page);
    const { installabilityErrors } = await browserSide.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter((it) => it.errorId !== "in-incognito"),
      [],
    );
    site.stop();
    await page.context().setOffline(true);
    await page.reload();
    await says("32 pegs");
    await go("#connect4");
    await says("Red wins in 21 moves");
    await go(DESIGN);
    await page.locator("input[accept^=image]").setInputFiles(PICTURE);
    await page.waitForURL(/drawing=1+\/.*\/0+(&|$)/);
    await page.getByLabel("Format", { exact: true }).selectOption("pdf");
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Download" }).click(),
    ]);
    assert.match(readFileSync(await file.path(), "latin1"), /^%PDF.*DejaVu/s);
  },
);

test(
  "a new version replaces the old one, and keeps the library",
  { timeout: 120_000 },
  async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "unriddle-"));
    context.after(() => rmSync(folder, { recursive: true }));
    /** The built site under another version, whose page and script both show `mark`. */
    const release = (mark) => {
      const root = join(folder, mark);
      cpSync(join(BUILT, "site"), root, { recursive: true });
      const version = readdirSync(root).find((it) => it.startsWith("v-"));
      const edit = (name, change) =>
        writeFileSync(join(root, name), change(readFileSync(join(root, name), "utf8")));
      edit(`${version}/main.js`, (it) => `${it}window.mark = "${mark}";`);
      ["index.html", "service-worker.js"].forEach((name) =>
        edit(name, (it) => it.replaceAll(version, `v-${mark}`)),
      );
      renameSync(join(root, version), join(root, `v-${mark}`));
      return root;
    };
    const { site, page, says, go } = await open(
      context,
      "#tiles?board=1,2,3/4,5,6/0,7,8",
      release("a"),
    );
    await page.locator("[data-tile='7']").click();
    await kept(page, 1);
    const old = await page.context().newPage();
    await old.goto(`${site.url}/#peg`);
    for (const mark of ["b", "c"]) {
      site.root = release(mark);
      await page.reload();
      assert.equal(await page.evaluate(() => window.mark), mark);
      await page.evaluate(async () =>
        (await navigator.serviceWorker.ready).update().then(() => {}),
      );
      await kept(page, 2);
      if (mark === "b") {
        // The host no longer has the book of the version that this tab shows.
        await old.evaluate(() => (location.hash = "#connect4"));
        await old.getByText("Red wins in 21 moves").waitFor();
      }
    }
    site.stop();
    await page.reload();
    assert.equal(await page.evaluate(() => window.mark), "c");
    assert.deepEqual(
      (await page.evaluate(() => caches.keys())).map((it) => it.at(-1)),
      ["b", "c"],
    );
    await go("#library");
    await page.getByRole("main").getByRole("listitem").getByRole("img").waitFor();
    await go("#peg");
    await says("32 pegs");
  },
);

test("a search that fills the memory is stopped, and the page goes on", async (context) => {
  const { page, press, says, go } = await open(context, "#peg");
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "deviceMemory", { value: 0.125 }),
  );
  await go("#laboratory?input=0,11,9,13,12,15,10,14,3,7,6,2,4,8,5,1&algorithms=bfs&limit=50000000");
  await page.reload();
  await says("1 algorithm chosen");
  await press("Run");
  await page.locator(".lane", { hasText: /memory/ }).waitFor();
  await go("#peg?board=cross");
  await says("6 pegs");
  await press("Solve");
  await says("5 jumps");
});

test("a part that cannot be loaded is named, and is tried again", async (context) => {
  const { site, page, says, go } = await open(context, "#peg");
  await says("32 pegs");
  await page.context().route("**/book.wasm", (route) => route.abort(), { times: 1 });
  await page.context().route("**/service-worker.js", (route) => route.abort());
  await go("#connect4?moves=4");
  await says("book.wasm could not be loaded");
  await go("#connect4");
  await says("Red wins in 21 moves");
  assert.ok(
    site.asked.every((it) => it.startsWith("/courses/")),
    String(site.asked),
  );
});
