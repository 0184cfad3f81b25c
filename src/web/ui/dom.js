// Builds the page from its templates.

import { drawEntries, write } from "../client/view/dom.js";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return found;
}

/**
 * A `<slot name="ID">` in the template stands for the template with that id.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function fromTemplate(id) {
  const copy = document.importNode(find(`#${id}`, HTMLTemplateElement).content, true);
  for (const slot of copy.querySelectorAll("slot")) slot.replaceWith(fromTemplate(slot.name));
  return find("*", HTMLElement, copy);
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 * @param {string} text
 */
export function setText(within, selector, text) {
  write(find(selector, HTMLElement, within), text);
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 * @param {unknown} isShown
 */
export function showIf(within, selector, isShown) {
  find(selector, HTMLElement, within).hidden = !isShown;
}

/**
 * Draws a copy of the template for each item.
 * @template Item
 * @param {HTMLElement} list
 * @param {string} templateId
 * @param {Item[]} items
 * @param {(item: Item, index: number) => string | number} keyOf
 * @param {(entry: HTMLElement, item: Item) => void} fill
 */
export function drawList(list, templateId, items, keyOf, fill) {
  drawEntries(list, () => fromTemplate(templateId), items, keyOf, fill);
}
