// Reads the templates `board-fields` and `clock-field`, which every form for a game shares.

/** @import { ReadField } from "./form.js" */

import { FieldError } from "./form.js";

/** A player may be away when an invitation is taken up or a round begins, so first moves get at least this long. */
const START_SECONDS = 300;

/** @param {ReadField} read */
export function readBoard(read) {
  const number = (/** @type {string} */ name) => Number(read(name)) || undefined;
  return { rows: number("rows"), columns: number("columns"), win_length: number("win_length") };
}

/**
 * The field's value is the seconds for a move, as in `30`, or for the game with its increment, as in `180+2`.
 * @param {ReadField} read
 */
function readClock(read) {
  const [seconds, increment] = read("clock")?.split("+").map(Number) ?? [];
  return increment === undefined ? { turn_seconds: seconds } : { clock_seconds: seconds, increment_seconds: increment };
}

/** @param {ReadField} read */
export function readRules(read) {
  const clock = readClock(read);
  const start_seconds = read("clock") ? Math.max(START_SECONDS, clock.turn_seconds ?? 0) : undefined;
  return { ...readBoard(read), ...clock, start_seconds };
}

/** @param {ReadField} read */
export function readRated(read) {
  if (read("rated") && !read("clock")) throw new FieldError("rated", "Choose a clock, which a rated game needs.");
  return Boolean(read("rated"));
}
