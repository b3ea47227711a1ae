/** Files that come from the visitor, and files that go to them. */

import { button } from "./controls.js";
import { html } from "./dom.js";
import { Refusal } from "./engine.js";

/** In Base64, a larger file would pass the limit of a request. */
const MOST_BYTES = 12_000_000;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) {
      throw new Refusal(
        "this file is past the page's limit of 12 MB; the command reads larger ones",
      );
    }
    const reader = new FileReader();
    reader.addEventListener("load", () =>
      resolve(String(reader.result).replace(/^data:.*?(,|$)/, "")),
    );
    reader.addEventListener("error", () => reject(new Refusal("this file cannot be read")));
    reader.readAsDataURL(file);
  });
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => unknown} onFile
 */
export function chooser(label, accept, onFile) {
  const input = html("input", { type: "file", accept: accept || undefined, hidden: true });
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    if (file) {
      onFile(file);
    }
    input.value = "";
  });
  return html(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/**
 * Lets files be dropped on `element`.
 * @param {HTMLElement} element
 * @param {(file: File) => unknown} onFile
 */
export function acceptDrops(element, onFile) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    element.addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        element.classList.toggle("dropping", type === "dragover");
        const [file] = event.dataTransfer.files;
        if (type === "drop" && file) {
          onFile(file);
        }
      }
    });
  }
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * One of the engine's drawings. As an image it can run nothing, whatever it holds.
 * @param {string} drawing SVG
 * @param {string} alt
 */
export function picture(drawing, alt) {
  const src = URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" }));
  const image = html("img", { src, alt, class: "drawing" });
  setTimeout(() => URL.revokeObjectURL(src), 60_000);
  return image;
}
