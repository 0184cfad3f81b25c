// Builds the page from the templates in index.html. Users' text only ever goes in as text, never as markup.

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

/** @param {string} id */
export function fromTemplate(id) {
  const copy = document.importNode(find(`#${id}`, HTMLTemplateElement).content, true);
  return find("*", HTMLElement, copy);
}

/**
 * Swaps the screen, and moves the focus so that a screen reader notices.
 * @param {string} templateId
 */
export function showScreen(templateId) {
  const screen = fromTemplate(templateId);
  find("main", HTMLElement).replaceChildren(screen);
  document.title = "noughts";
  find("h1", HTMLElement, screen).focus();
  return screen;
}

/**
 * Leaves equal text alone, or a live region would read it out again.
 * @param {ParentNode} within
 * @param {string} selector
 * @param {string} text
 */
export function setText(within, selector, text) {
  const element = find(selector, HTMLElement, within);
  if (element.textContent !== text) element.textContent = text;
}
