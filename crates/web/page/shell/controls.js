/** Buttons, fields and the frame of a view. */

import { assign, html, svg } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {readonly (readonly [value: string, label: string])[]} Choices */

const ICONS = {
  first: "M6 5h2v14H6zM19 5v14L9 12z",
  back: "M15.5 4.5 8 12l7.5 7.5 1.5-1.5-6-6 6-6z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  forward: "M8.5 4.5 16 12l-7.5 7.5L7 18l6-6-6-6z",
  last: "M16 5h2v14h-2zM5 5v14l10-7z",
  plus: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  minus: "M5 11h14v2H5z",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
};

/**
 * @param {Child} label
 * @param {() => unknown} onPress
 * @param {Attributes} [attributes]
 */
export function button(label, onPress, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => element.ariaDisabled === "true" || onPress());
  return element;
}

/**
 * Greys a button out. It keeps the keyboard's focus, which a disabled one would drop.
 * @param {HTMLElement} element
 * @param {boolean} isEnabled
 */
export function enable(element, isEnabled) {
  assign(element, { "aria-disabled": !isEnabled && "true" });
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onPress
 */
export function iconButton(name, label, onPress) {
  return button(icon(name), onPress, { class: "icon", "aria-label": label, title: label });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  // A label that wraps a list would otherwise be read out with the list's choices.
  return html(
    "label",
    { class: "field" },
    html("span", {}, label),
    assign(control, { "aria-label": label }),
  );
}

/**
 * @param {Choices} choices
 * @param {(value: string) => unknown} [onChoice]
 */
export function select(choices, onChoice) {
  const element = offer(html("select"), choices, choices[0]?.[0] ?? "");
  element.addEventListener("change", () => onChoice?.(element.value));
  return element;
}

/**
 * Gives a list these choices, and picks `value`, or else the first.
 * @param {HTMLSelectElement} element
 * @param {Choices} choices
 * @param {string} value
 */
export function offer(element, choices, value) {
  const present = [...element.options].map((option) => [option.value, option.text]);
  if (JSON.stringify(present) !== JSON.stringify(choices)) {
    element.replaceChildren(...choices.map(([value, label]) => html("option", { value }, label)));
  }
  element.selectedIndex = Math.max(
    0,
    choices.findIndex((choice) => choice[0] === value),
  );
  return element;
}

/**
 * A whole number, which is brought within its bounds when it is entered. A field that is left empty
 * gets its last number back.
 * @param {number} value
 * @param {[least: number, most: number]} bounds
 * @param {() => unknown} [onChange]
 */
export function counter(value, [min, max], onChange) {
  const element = html("input", { type: "number", inputmode: "numeric", min, max, value });
  let last = value;
  element.addEventListener("focus", () => element.value && (last = element.valueAsNumber));
  element.addEventListener("change", () => {
    const isEmpty = element.value === "";
    last = isEmpty ? last : Math.min(max, Math.max(min, Math.round(element.valueAsNumber)));
    element.valueAsNumber = last;
    if (!isEmpty) {
      onChange?.();
    }
  });
  return element;
}

/**
 * @param {string} label
 * @param {(isOn: boolean) => unknown} [onChange]
 */
export function checkbox(label, onChange) {
  const input = html("input", { type: "checkbox" });
  input.addEventListener("change", () => onChange?.(input.checked));
  return { input, element: html("label", { class: "check" }, input, label) };
}

/** A row of buttons of which one is pressed. */
export class Segments {
  element;
  value = "";
  #onChoice;
  #offered = "";

  /**
   * @param {string} label
   * @param {Choices} choices
   * @param {(value: string) => unknown} [onChoice]
   */
  constructor(label, choices, onChoice) {
    this.element = html("div", { class: "segments", role: "group", "aria-label": label });
    this.#onChoice = onChoice;
    this.offer(choices);
  }

  /** @param {Choices} choices */
  offer(choices) {
    if (this.#offered !== JSON.stringify(choices)) {
      this.#offered = JSON.stringify(choices);
      const press = (/** @type {string} */ value) => () => {
        this.pick(value);
        this.#onChoice?.(value);
      };
      this.element.replaceChildren(
        ...choices.map(([value, label]) => button(label, press(value), { value })),
      );
      this.pick(this.value);
    }
  }

  /** @param {string} value One that is not on offer picks the first. */
  pick(value) {
    const buttons = this.buttons();
    this.value = (buttons.find((it) => it.value === value) ?? buttons[0])?.value ?? "";
    buttons.forEach((it) => (it.ariaPressed = String(it.value === this.value)));
  }

  buttons() {
    return [...this.element.querySelectorAll("button")];
  }
}

/**
 * A folded form in which a puzzle can be typed or pasted.
 * @param {string} summary
 * @param {string} label
 * @param {string} example
 * @param {(text: string) => unknown} onEntry
 */
export function typing(summary, label, example, onEntry) {
  const text = html("textarea", {
    rows: 3,
    placeholder: example,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const load = button("Load", () => onEntry(text.value));
  return html(
    "details",
    {},
    html("summary", {}, summary),
    html("div", { class: "stack" }, field(label, text), row(load)),
  );
}

/** @param {Child[]} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/** @param {Child[]} children */
export function note(...children) {
  return html("p", { class: "note" }, ...children);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function panel(title, ...children) {
  return html("section", { class: "panel stack" }, html("h2", {}, title), ...children);
}

/**
 * The board and its controls, with panels beside them, and more below.
 * @param {object} parts
 * @param {string} parts.title
 * @param {string} parts.rules
 * @param {Child[]} parts.stage
 * @param {Child[]} parts.panels
 * @param {Child[]} [parts.below]
 */
export function frame({ title, rules, stage, panels, below = [] }) {
  return html(
    "div",
    { class: "view" },
    html("div", { class: "heading" }, html("h1", {}, title), html("p", {}, rules)),
    html("div", { class: "stage" }, html("div", { class: "table stack" }, ...stage), ...below),
    html("div", { class: "panels" }, ...panels),
  );
}
