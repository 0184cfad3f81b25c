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

setInterval(redraw, TICK_MS);
for (const event of ["storage", "visibilitychange"]) addEventListener(event, redraw);
