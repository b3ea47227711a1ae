/** Makes elements. Strings always become text, never markup. */

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes `true` sets one with no value; `false` and `undefined` remove it.
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) {
      element.removeAttribute(name);
    } else if (element.getAttribute(name) !== String(value)) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(assign(element, attributes), ...children);
}

/**
 * Sets custom properties, which the content security policy keeps out of attributes.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Record<string, string | number>} properties
 */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * A gradient through colours at even steps.
 * @param {"linearGradient" | "radialGradient"} kind
 * @param {Attributes} attributes
 * @param {string[]} colours
 */
export function gradient(kind, attributes, colours) {
  const stop = (/** @type {string} */ colour, /** @type {number} */ index) =>
    svg("stop", { offset: index / (colours.length - 1), "stop-color": colour });
  return svg(kind, attributes, ...colours.map(stop));
}

export function wantsStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration In milliseconds.
 * @param {string} [easing]
 */
export function animate(element, frames, duration, easing = "ease-in-out") {
  return element.animate(frames, { duration: wantsStillness() ? 0 : duration, easing });
}

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The rows and columns that an arrow key goes, unless the key is meant for the browser.
 * @param {KeyboardEvent} event
 */
export function arrowOf(event) {
  return isPlain(event) ? ARROWS[event.key] : undefined;
}

/** @param {KeyboardEvent} event */
export function isPlain(event) {
  return !event.altKey && !event.ctrlKey && !event.metaKey;
}
