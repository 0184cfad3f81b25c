// A list that grows by a page at each press of its button, and is kept fresh.

/** @import { CallOptions } from "../client/noughts.js" */

import { pause, within } from "../client/net/signals.js";
import { ask } from "../state/server.js";
import { find, setText } from "./dom.js";
import { describeError } from "./words.js";

/**
 * Reads all the pages on show each time, since entries move from one to the next.
 * @template {{ next_cursor?: string | null }} Page
 * @param {HTMLElement} box Holds a button of class `more` and a paragraph of class `error`.
 * @param {AbortSignal} signal
 * @param {object} list
 * @param {(cursor: string | undefined, options: CallOptions) => Promise<Page>} list.read
 * @param {(pages: Page[]) => void} list.draw
 * @param {number} list.everyMs
 * @param {() => boolean} [list.mayChange] While it cannot, it is not read again.
 * @returns {() => void} Reads it again now.
 */
export function showPages(box, signal, { read, draw, everyMs, mayChange = () => true }) {
  const more = find(".more", HTMLButtonElement, box);
  let count = 1;
  let showing = new AbortController();

  /** @param {AbortSignal} wanted */
  async function refresh(wanted) {
    /** @type {Page[]} */
    const pages = [];
    /** @type {string | undefined} */
    let cursor;
    do {
      /** @type {Page} */
      const page = await ask(wanted, (options) => read(cursor, options));
      pages.push(page);
      cursor = page.next_cursor ?? undefined;
    } while (cursor && pages.length < count);
    draw(pages);
    more.hidden = !cursor;
  }

  async function show() {
    showing.abort();
    const wanted = (showing = within(signal)).signal;
    while (!wanted.aborted) {
      setText(box, ".error", await refresh(wanted).then(() => "", describeError));
      do await pause(everyMs, wanted);
      while ((document.hidden || !mayChange()) && !wanted.aborted);
    }
  }

  more.onclick = () => {
    count++;
    show();
  };
  show();
  return show;
}
