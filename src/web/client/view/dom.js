// Users' text only ever goes into the page as text, never as markup.

/** A name, as `isolate` marks it. */
const NAME = /(\u2068[^\u2069]*\u2069)/;

/**
 * Keeps a right-to-left name from reordering the sentence around it.
 * @param {string} text
 */
export const isolate = (text) => `\u2068${text}\u2069`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, or a live region would read it out again. A long name is shortened, and not its sentence.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent === text) return;
  const parts = text.split(NAME).filter(Boolean);
  element.replaceChildren(...parts.map((part) => (NAME.test(part) ? make("span", { class: "name" }, part) : part)));
}

/**
 * Draws an entry for each item. One that stays is reused, so that it keeps the focus and any press in progress.
 * @template Item
 * @param {HTMLElement} list
 * @param {() => HTMLElement} create
 * @param {Item[]} items
 * @param {(item: Item, index: number) => string | number} keyOf
 * @param {(entry: HTMLElement, item: Item) => void} fill
 */
export function drawEntries(list, create, items, keyOf, fill) {
  const wanted = new Map(items.map((item, index) => [String(keyOf(item, index)), item]));
  const kept = new Map([...list.children].map((entry) => [entry.getAttribute("data-key") ?? "", entry]));
  for (const [key, entry] of kept) if (!wanted.has(key)) entry.remove();
  [...wanted].forEach(([key, item], index) => {
    const entry = /** @type {HTMLElement} */ (kept.get(key) ?? create());
    entry.dataset.key = key;
    fill(entry, item);
    if (list.children.item(index) !== entry) list.insertBefore(entry, list.children.item(index));
  });
}
