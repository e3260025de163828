// Builds elements. Text always goes in as text, so no name can become markup.

/**
 * @typedef {Record<string, string | number | boolean>} Attributes
 * @typedef {Node | string} Child
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes  One that is false is left out.
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", () => made.ariaDisabled === "true" || action());
  return made;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} control
 * @param {boolean} usable
 */
export function enable(control, usable) {
  control.ariaDisabled = `${!usable}`;
}

/** @param {Child[]} controls */
export function row(...controls) {
  return html("div", { class: "row" }, ...controls);
}

/** @param {KeyboardEvent} event */
export function isShortcut(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
