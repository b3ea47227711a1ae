/** One item of the library, with its thumbnail and its buttons. */

import { hashOf } from "../shell/address.js";
import { button, field, note, row } from "../shell/controls.js";
import { html } from "../shell/dom.js";
import { addressOf, nameOf, reader } from "./kinds.js";
import { SIDE } from "./thumbnail.js";

/** @import { Kind } from "./kinds.js" */
/** @import { Item } from "./shelf.js" */
/**
 * @typedef {object} Handlers
 * @property {() => void} onOpen
 * @property {(name: string) => void} onRename
 * @property {() => void} onDuplicate
 * @property {() => void} onExport
 * @property {() => void} onDelete
 */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Kind} kind
 * @param {Item} item
 * @param {boolean} isStored
 * @param {Handlers} handlers
 */
export function card(kind, item, isStored, { onOpen, onRename, onDuplicate, onExport, onDelete }) {
  const name = nameOf(kind, item);
  const canvas = html("canvas", {
    width: SIDE,
    height: SIDE,
    role: "img",
    "aria-label": `Thumbnail of ${name}`,
  });
  const link = html("a", { href: hashOf(kind.view, addressOf(kind, item)) }, name);
  link.addEventListener("click", onOpen);
  canvas.addEventListener("click", () => link.click());

  const input = html("input", { type: "text", maxlength: 200 });
  const rename = button("Rename", () => setRenaming(true));
  const buttons = row(
    rename,
    button("Duplicate", onDuplicate),
    button("Export", onExport),
    button("Delete", onDelete),
  );
  const save = () => {
    setRenaming(false);
    onRename(input.value.trim());
  };
  const form = row(
    field("Name", input),
    button("Save", save),
    button("Cancel", () => setRenaming(false)),
  );
  form.hidden = true;
  input.addEventListener("keydown", (event) => {
    if ((event.key === "Enter" || event.key === "Escape") && !event.isComposing) {
      event.preventDefault();
      return event.key === "Enter" ? save() : setRenaming(false);
    }
  });

  /** @param {boolean} isRenaming */
  function setRenaming(isRenaming) {
    [form.hidden, buttons.hidden] = [!isRenaming, isRenaming];
    (isRenaming ? input : rename).focus();
    if (isRenaming) {
      input.value = name;
      input.select();
    }
  }

  const element = html(
    "li",
    { class: "card" },
    canvas,
    html(
      "div",
      {},
      html("h3", {}, link),
      note(kind.label),
      note(kind.describe(reader(item.values)).facts),
      note(isStored ? WHEN.format(new Date(item.saved)) : html("strong", {}, "Not saved")),
    ),
    buttons,
    form,
  );
  return { element, canvas, link };
}
