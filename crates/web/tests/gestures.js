/** What the tests of nonograms, pegs and the library share. */

import { text } from "node:stream/consumers";

export const PHONE = { viewport: { width: 320, height: 600 }, hasTouch: true };

export const cell = (page, row, column) =>
  page.locator(`tbody tr:nth-child(${row}) td:nth-of-type(${column})`);

export const hole = (page, name) => page.locator(`.hole[data-name="${name}"]`);

/** Presses a button that asks for files, and gives it these, by name. */
export async function choose(user, label, files) {
  const [chooser] = await Promise.all([user.page.waitForEvent("filechooser"), user.press(label)]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    })),
  );
}

/** The name and the text of the file that `act` downloads. */
export async function downloadOf(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return [download.suggestedFilename(), await text(await download.createReadStream())];
}

export async function enter(user, label, value) {
  await user.field(label).fill(value);
  await user.keys("Tab");
}

export const open = (page, view) => page.getByRole("link", { name: view, exact: true }).click();

/** Whether the middle of an element is on the screen, and under nothing else. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

/** The size of the smallest text that is drawn, in pixels of the screen. */
export const smallestText = (page) =>
  page.evaluate(() => {
    const hasText = (it) => [...it.childNodes].some((node) => node.data?.trim());
    const drawn = [...document.querySelectorAll("body *")].filter(
      (it) => hasText(it) && it.getClientRects().length > 0,
    );
    const size = (it) => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1);
    return Math.min(...drawn.map(size));
  });
