// The state of the connection, and repeating what fails. Trouble belongs to a request or stream that is still
// trying, and ends with it, so a warning cannot outlive its cause.

import { Channel } from "../lib/channel.js";
import { pause } from "../lib/pause.js";
import { ApiError, codeOf } from "./request.js";

/** Clocks are running, so a client is never away for long. */
const LONGEST_BACKOFF_MS = 3000;
/** Nobody watches a button for longer, so a longer `Retry-After` is reported as a refusal. */
const LONGEST_RETRY_AFTER_MS = 30_000;
/** For a failure that may or may not pass, such as a 500. */
const DOUBTFUL_ATTEMPTS = 5;
const BROWSER_CONNECTIONS = 6;
const PROBE_MS = 1000;

/** @type {Map<symbol, ApiError>} */
const troubles = new Map();
let recovery = new AbortController();

export const connectionChanged = new Channel();

/** Why something is being tried again, if anything is. */
export const trouble = () => [...troubles.values()].at(0);

/**
 * @param {symbol} owner
 * @param {ApiError | undefined} error Undefined when the owner has succeeded or stopped.
 */
export function setTrouble(owner, error) {
  if (error) troubles.set(owner, error);
  else if (!troubles.delete(owner)) return;
  connectionChanged.emit(undefined);
}

/** The network is back: whatever is backing off, or hanging on a dead connection, starts again at once. */
export function retryNow() {
  recovery.abort();
  recovery = new AbortController();
}

/**
 * Repeats an attempt until the server gives a firm answer.
 * @template Answer
 * @param {(signal: AbortSignal) => Promise<Answer>} attempt Must be safe to repeat.
 * @param {AbortSignal} signal Once aborted, the promise never settles, so a screen that was left does nothing more.
 * @returns {Promise<Answer>}
 * @throws {ApiError} A refusal.
 */
export async function insist(attempt, signal = new AbortController().signal) {
  const owner = Symbol();
  let [failures, doubts] = [0, 0];
  try {
    while (!signal.aborted) {
      const interrupted = AbortSignal.any([signal, recovery.signal]);
      try {
        return await attempt(interrupted);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (interrupted.aborted) continue;
        const prospect = prospectOf(error);
        if (prospect === "firm" || (prospect === "doubtful" && ++doubts === DOUBTFUL_ATTEMPTS)) throw error;
        setTrouble(owner, error);
        await backOff(error, ++failures, signal);
      }
    }
  } finally {
    setTrouble(owner, undefined);
  }
  return new Promise(() => {});
}

/** @param {ApiError} error */
function prospectOf(error) {
  const { status, problem, retryAfterMs } = error;
  if (retryAfterMs > LONGEST_RETRY_AFTER_MS || codeOf(error) === "at_capacity") return "firm";
  if (!status || status === 408 || status === 429 || status > 500) return "passing";
  return problem && status < 500 ? "firm" : "doubtful";
}

/** @param {ApiError} error */
export const isRefusal = (error) => prospectOf(error) === "firm";

/**
 * Waits longer after each failure, with jitter so that clients do not all return at once.
 * @param {ApiError} error
 * @param {number} failures
 * @param {AbortSignal} signal
 */
export async function backOff(error, failures, signal) {
  if (error.isSilence) return dropDeadConnections();
  if (error.retryAfterMs) return pause(error.retryAfterMs * (1 + Math.random() / 2), signal);
  const ms = Math.min(LONGEST_BACKOFF_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
  return pause(ms, AbortSignal.any([signal, recovery.signal]));
}

/**
 * When one connection has died in silence, the browser's idle ones probably have too, and each would cost a whole
 * timeout in turn. Aborting a request closes its connection, so this tries them all at once.
 */
async function dropDeadConnections() {
  const probe = () => fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) });
  await Promise.allSettled(Array.from({ length: BROWSER_CONNECTIONS }, probe));
}
