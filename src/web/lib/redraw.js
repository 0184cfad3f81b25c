// A screen is a function of the state and the time. Whatever changes either calls `redraw`, and no screen has to know what.

import { Channel } from "./channel.js";

const TICK_MS = 1000;
const changed = new Channel();

export const redraw = () => changed.emit(undefined);

/**
 * @param {() => void} draw
 * @param {AbortSignal} [signal]
 */
export function keepDrawn(draw, signal) {
  if (signal?.aborted) return;
  changed.on(draw, signal);
  draw();
}

/**
 * Resolves once that is so, and never after the signal is aborted.
 * @param {() => unknown} condition
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export const until = (condition, signal) => new Promise((resume) => keepDrawn(() => condition() && resume(), signal));

setInterval(redraw, TICK_MS);
for (const event of ["storage", "visibilitychange"]) addEventListener(event, redraw);
