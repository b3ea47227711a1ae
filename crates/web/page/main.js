/** Shows the view that the address names. */

import { Connect4View } from "./connect4/view.js";
import { LaboratoryView } from "./laboratory/view.js";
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

/** @type {Map<string, new (address: Address) => View>} */
const VIEWS = new Map(
  Object.entries({
    peg: PegView,
    tiles: TilesView,
    nonogram: NonogramView,
    connect4: Connect4View,
    laboratory: LaboratoryView,
  }),
);

const links = [...document.querySelectorAll("nav a")].filter(
  (it) => it instanceof HTMLAnchorElement,
);
/** @type {Map<string, View>} */
const opened = new Map();
/** @type {View | undefined} */
let shown;

const address = new Address([...VIEWS.keys()], show);
document.querySelector(".masthead")?.append(themeSwitch());
show();

function show() {
  const Kind = VIEWS.get(address.view) ?? PegView;
  const view = opened.get(address.view) ?? new Kind(address);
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
