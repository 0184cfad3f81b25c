// One attempt at one request. URLs are relative to the page, so the client works under any path prefix.

/** @import { Problem } from "noughts-api" */

import { noteDate } from "./clock.js";

/**
 * @typedef {object} Call
 * @property {string} url
 * @property {"POST" | "PATCH" | "DELETE"} [method]
 * @property {object} [body]
 * @property {string} [token] A seat's token or an account's key.
 * @property {string} [key] The Idempotency-Key.
 * @property {number} [version] Make the change only if the game is still at this version.
 * @property {number} [heldMs] How long the server may hold its answer back on purpose.
 */

const TIMEOUT_MS = 10_000;

export class ApiError extends Error {
  /**
   * @param {object} [cause]
   * @param {Response} [cause.response] Absent if no whole answer came.
   * @param {Problem} [cause.problem] Absent if the answer was not the server's own.
   * @param {boolean} [cause.isSilence] Nothing came at all, not even a broken connection.
   */
  constructor({ response, problem, isSilence = false } = {}) {
    super(problem?.detail ?? "The server did not answer properly. Try again.");
    this.status = response?.status;
    this.problem = problem;
    this.isSilence = isSilence;
    this.retryAfterMs = Number(response?.headers.get("Retry-After")) * 1000 || 0;
  }
}

/**
 * The server's code for a refusal.
 * @param {unknown} error
 * @returns {string | undefined}
 */
export const codeOf = (error) => (error instanceof ApiError ? error.problem?.code : undefined);

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<any>} The parsed body, or undefined after a 204.
 * @throws {ApiError}
 */
export async function request(call, signal) {
  const timeout = AbortSignal.timeout(TIMEOUT_MS + (call.heldMs ?? 0));
  try {
    const response = await open(call, "application/json", AbortSignal.any([signal, timeout]));
    return response.status === 204 ? undefined : await response.json();
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError({ isSilence: timeout.aborted });
  }
}

/**
 * Resolves once the headers of a success have come.
 * @param {Call} call
 * @param {string} type
 * @param {AbortSignal} signal
 */
export async function open({ url, method, body, token, key, version }, type, signal) {
  const headers = new Headers({ Accept: type });
  if (body) headers.set("Content-Type", "application/json");
  // `Authorization` is left to the browser, which needs it behind a proxy that asks for a password.
  if (token) headers.set("Noughts-Token", token);
  if (key) headers.set("Idempotency-Key", key);
  if (version) headers.set("If-Match", `"${version}"`);

  const sentAt = Date.now();
  // After Back, a browser would otherwise answer from its cache without asking, whatever `no-cache` says.
  const response = await fetch(url, { method, headers, body: JSON.stringify(body), cache: "no-store", signal });
  if (!response.ok) {
    const isProblem = response.headers.get("Content-Type")?.startsWith("application/problem+json");
    throw new ApiError({ response, problem: isProblem ? await response.json() : undefined });
  }
  noteDate(response, sentAt);
  return response;
}

/** Browsers withhold `crypto.randomUUID` from plain-HTTP origins other than localhost. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
