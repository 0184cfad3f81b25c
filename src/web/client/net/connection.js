// Repeats what fails. Trouble belongs to a call or a stream that is still trying, so a warning ends with its cause.

/** @import { CallOptions, Settings, Token } from "../noughts.js" */
/** @import { Problem } from "./problem.js" */
/** @import { Call } from "./request.js" */

import { checkOptions, tokenFrom } from "./arguments.js";
import { ServerClock } from "./clock.js";
import { mayPass } from "./problem.js";
import { asProblem, open, prepare, randomKey, silence } from "./request.js";
import { pause, within } from "./signals.js";

const TIMEOUT_MS = 10_000;
/** An urgent call is sent a second time after this. */
const SECOND_TRY_MS = 1000;
const LONGEST_BACKOFF_MS = 3000;
/** A longer `Retry-After` is a refusal. */
const LONGEST_RETRY_AFTER_MS = 30_000;
/** For a 500, which may never pass. */
const DOUBTFUL_ATTEMPTS = 5;
const BROWSER_CONNECTIONS = 6;
const PROBE_MS = 700;

export class Connection {
  clock = new ServerClock();
  /** @type {Map<unknown, Problem>} */
  troubles = new Map();
  /** @type {Set<AbortController>} */
  #waiting = new Set();

  /** @param {Settings & { url: string, retrySeconds: number }} settings */
  constructor(settings) {
    this.settings = settings;
  }

  /**
   * @param {unknown} owner
   * @param {Problem} [problem] None when the owner has succeeded or stopped.
   */
  setTrouble(owner, problem) {
    if (problem) this.troubles.set(owner, problem);
    else if (!this.troubles.delete(owner)) return;
    queueMicrotask(() => this.settings.onTrouble?.([...this.troubles.values()][0]));
  }

  /** The network is back: whatever is backing off, or hanging on a dead connection, starts again at once. */
  retryNow() {
    for (const wait of this.#waiting) wait.abort();
  }

  /**
   * Runs an attempt with the present token, and with a fresh one if that is refused.
   * @template Answer
   * @param {Token | undefined} given
   * @param {(token: string | undefined) => Promise<Answer>} attempt
   */
  async authorised(given, attempt) {
    const source = given === undefined ? this.settings.token : given;
    const token = await tokenFrom(source);
    return attempt(token).catch(async (error) => {
      const fresh = ["token_expired", "invalid_token"].includes(error?.code) ? await tokenFrom(source, token) : token;
      if (fresh === token) throw error;
      return attempt(fresh);
    });
  }

  /**
   * Repeats a call, with one key, until the server gives a firm answer.
   * @param {Call} call
   * @param {CallOptions} options
   * @returns {Promise<any>}
   */
  async call(call, options = {}) {
    checkOptions(options, ["signal", "token", "idempotencyKey", "version"]);
    const { signal, token: source, idempotencyKey: key = randomKey(), version } = options;
    const conditions = { key: call.method === "POST" ? key : undefined, version };
    const attempt = (/** @type {string=} */ token) =>
      this.#attempt(call, prepare(this.settings.url, call, { ...conditions, token }), signal);
    let [failures, doubts, givesUpAt] = [0, 0, Infinity];
    try {
      for (;;) {
        signal?.throwIfAborted();
        try {
          return await this.authorised(source, attempt);
        } catch (error) {
          signal?.throwIfAborted();
          const problem = asProblem(error);
          if (failures && problem.code === call.doneIf) return;
          givesUpAt = Math.min(givesUpAt, Date.now() + this.settings.retrySeconds * 1000);
          const isHopeless = problem.code === "internal" ? ++doubts === DOUBTFUL_ATTEMPTS : !mayPass(problem);
          const isLong = problem.code === "at_capacity" || problem.retryAfterMs > LONGEST_RETRY_AFTER_MS;
          if (problem !== error || isHopeless || isLong || Date.now() >= givesUpAt) throw error;
          this.setTrouble(attempt, problem);
          await this.backOff(problem, ++failures, signal);
        }
      }
    } finally {
      this.setTrouble(attempt);
    }
  }

  /**
   * @param {Call} call
   * @param {[string, RequestInit]} request
   * @param {AbortSignal} [wanted]
   */
  async #attempt({ heldSeconds = 0, isText, isUrgent }, request, wanted) {
    const attempt = within(wanted);
    const send = async () => {
      const response = await open(request, this.clock, attempt.signal);
      // A spreadsheet needs a CSV's byte-order mark.
      if (isText) return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await response.arrayBuffer());
      return response.status === 204 ? undefined : response.json();
    };
    const sendAgain = async () => {
      await pause(SECOND_TRY_MS, attempt.signal);
      attempt.signal.throwIfAborted();
      return this.#findLiveConnection().then(send);
    };
    const timeout = this.#wait(TIMEOUT_MS + heldSeconds * 1000, attempt.signal).then(() => Promise.reject(silence()));
    try {
      return await Promise.race([send(), timeout, ...(isUrgent ? [sendAgain()] : [])]);
    } catch (error) {
      throw asProblem(error);
    } finally {
      attempt.abort();
    }
  }

  /**
   * Waits longer after each failure, with jitter so that clients do not all return at once.
   * @param {Problem} problem
   * @param {number} failures
   * @param {AbortSignal} [signal]
   */
  async backOff({ reason, retryAfterMs }, failures, signal) {
    if (reason === "silence") return this.#findLiveConnection();
    if (retryAfterMs) return pause(retryAfterMs * (1 + Math.random() / 2), signal);
    return this.#wait(Math.min(LONGEST_BACKOFF_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2), signal);
  }

  /**
   * A pause that `retryNow` cuts short.
   * @param {number} ms
   * @param {AbortSignal} [signal]
   */
  async #wait(ms, signal) {
    const wait = within(signal);
    this.#waiting.add(wait);
    await pause(ms, wait.signal);
    this.#waiting.delete(wait);
    wait.abort();
  }

  /** When one connection has died in silence, the idle ones probably have too. A request that times out closes its own. */
  async #findLiveConnection() {
    const probe = async () =>
      (await fetch(`${this.settings.url}healthz`, { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) })).text();
    await Promise.any(Array.from({ length: BROWSER_CONNECTIONS }, probe)).catch(() => {});
  }
}
