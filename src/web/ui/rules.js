// Reads the templates `board-fields`, `clock-field` and `opening-field`, which every form for a game shares.

/** @import { ReadField } from "./form.js" */

import { may } from "../state/capabilities.js";
import { FieldError } from "./form.js";

/** A player may be away when an invitation is taken up or a round begins, so first moves get at least this long. */
const START_SECONDS = 300;

/** @param {ReadField} read */
function readBoard(read) {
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
  const opening = read("opening") ? /** @type {const} */ ("balanced") : undefined;
  return { ...readBoard(read), ...clock, start_seconds, opening };
}

/** @param {ReadField} read */
export function readRated(read) {
  if (!may.haveAccount()) return false;
  if (read("rated") && !read("clock")) throw new FieldError("rated", "Choose a clock, which a rated game needs.");
  return Boolean(read("rated"));
}
