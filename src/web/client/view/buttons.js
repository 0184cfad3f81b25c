// A row of buttons that come and go with the state of things.

import { drawEntries, make, write } from "./dom.js";

/** Longer than the gap in a double tap. */
export const SETTLE_MS = 500;

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => void} run
 * @property {string} [question] Asked first, where a slip could not be put right.
 * @property {boolean} [isPrimary]
 * @property {boolean} [isOff]
 */

/**
 * The row takes no press for a moment after it has been pressed or has changed. So a second tap does not act
 * twice, and no tap lands on a button that has only just come under the finger.
 * @param {HTMLElement} row
 * @returns {(actions: Action[]) => void} Draws it.
 */
export function createButtons(row) {
  /** @type {Action[]} */
  let shown = [];
  let timer = 0;

  function settle() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = 0;
      draw();
    }, SETTLE_MS);
  }

  /** @param {Action} action */
  function press({ question, run, isOff }) {
    if (timer || isOff || (question && !confirm(question))) return;
    settle();
    draw();
    run();
  }

  function draw() {
    drawEntries(row, () => make("button", { type: "button", part: "action" }), shown, ({ label }) => label, (button, action) => {
      write(button, action.label);
      button.classList.toggle("primary", Boolean(action.isPrimary));
      button.classList.toggle("settling", !action.isOff);
      button.ariaDisabled = timer || action.isOff ? "true" : null;
      button.onclick = () => press(action);
    });
  }

  const labels = (/** @type {Action[]} */ actions) => actions.map((action) => action.label).join();
  return (actions) => {
    if (labels(actions) !== labels(shown)) settle();
    shown = actions;
    draw();
  };
}
