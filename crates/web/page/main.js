/** Shows the view that the address names. */

import { Connect4View } from "./connect4/view.js";
import { LaboratoryView } from "./laboratory/view.js";
import { Autosave } from "./library/autosave.js";
import { LibraryView } from "./library/view.js";
import { NonogramView } from "./nonogram/view.js";
import { PegView } from "./peg/view.js";
import { Address } from "./shell/address.js";
import { themeSwitch } from "./shell/theme.js";
import { TilesView } from "./tiles/view.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => unknown} show Draws what the address holds.
 * @property {() => void} leave Stops whatever is running.
 */

/** @type {Map<string, new (address: Address, autosave: Autosave) => View>} */
const VIEWS = new Map(
  Object.entries({
    peg: PegView,
    tiles: TilesView,
    nonogram: NonogramView,
    connect4: Connect4View,
    laboratory: LaboratoryView,
    library: LibraryView,
  }),
);

const links = [...document.querySelectorAll(".masthead a")].filter(
  (it) => it instanceof HTMLAnchorElement,
);
/** @type {Map<string, View>} */
const opened = new Map();
/** @type {View | undefined} */
let shown;

const autosave = new Autosave();
/** @type {Address} */
const address = new Address([...VIEWS.keys()], show, (...change) =>
  autosave.save(address, ...change),
);
document.querySelector("main")?.before(autosave.notice);
document.querySelector(".masthead")?.append(themeSwitch());
show();

function show() {
  const renaming = autosave.renaming(address);
  if (renaming) {
    return address.edit(renaming);
  }
  const Kind = VIEWS.get(address.view) ?? PegView;
  const view = opened.get(address.view) ?? new Kind(address, autosave);
  opened.set(address.view, view);
  if (view !== shown) {
    shown?.leave();
    shown = view;
    document.querySelector("main")?.replaceChildren(view.element);
    document.title = `${view.element.querySelector("h1")?.textContent} · unriddle`;
  }
  for (const link of links) {
    const name = link.dataset.view ?? "";
    link.href = address.lastOf(name);
    link.ariaCurrent = name === address.view ? "page" : null;
  }
  view.show();
}
