// One request to the API. A change is repeated under the same Idempotency-Key, so it is made at most once.

/** @import { Problem } from "noughts-api" */

import { noteServerTime } from "./clock.js";

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {string} [token] The seat's token.
 * @property {number} [version] Make the change only if the game is still at this version.
 */

const CHANGE_ATTEMPTS = 5;
const TIMEOUT_MS = 15_000;

export class ApiError extends Error {
  /**
   * @param {Problem} [problem] Absent if the server's own answer never arrived.
   * @param {Response} [response]
   */
  constructor(problem, response) {
    super(problem?.detail ?? "The server cannot be reached. Check your connection and try again.");
    this.problem = problem;
    this.isTemporary = !response || response.status === 429 || response.status >= 500;
    this.retryAfterMs = Number(response?.headers.get("Retry-After")) * 1000 || 0;
  }
}

/**
 * Reads are tried once: their callers come back by themselves.
 * @template Answer
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} url
 * @param {Options} options
 * @returns {Promise<Answer>}
 * @throws {ApiError}
 */
export async function request(method, url, { body, token, version } = {}) {
  const headers = new Headers({ Accept: "application/json" });
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (version) headers.set("If-Match", `"${version}"`);
  if (method === "POST") headers.set("Idempotency-Key", randomKey());

  for (let attempt = 1; ; attempt++) {
    const answer = await send(url, { method, headers, body: JSON.stringify(body) });
    if (!(answer instanceof ApiError)) return /** @type {Answer} */ (answer);
    if (!answer.isTemporary || method === "GET" || attempt === CHANGE_ATTEMPTS) throw answer;
    await new Promise((resume) => setTimeout(resume, Math.max(answer.retryAfterMs, backoffMs(attempt))));
  }
}

/**
 * Doubles up to ten seconds, with jitter so that clients do not all return at once.
 * @param {number} failures
 */
export function backoffMs(failures) {
  return Math.min(10_000, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/**
 * @param {string} url
 * @param {RequestInit} init
 * @returns {Promise<unknown>} The parsed body, or an ApiError.
 */
async function send(url, init) {
  try {
    const sentAt = Date.now();
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok) {
      noteServerTime(response, sentAt);
      return response.status === 204 ? undefined : await response.json();
    }
    // A proxy's own error page is not a problem document.
    const isProblem = response.headers.get("Content-Type")?.startsWith("application/problem+json");
    return new ApiError(isProblem ? await response.json() : undefined, response);
  } catch {
    return new ApiError();
  }
}

/** Browsers withhold `crypto.randomUUID` from plain-HTTP origins other than localhost. */
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
