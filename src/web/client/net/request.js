// One attempt at one request.

/** @import { ServerClock } from "./clock.js" */

import { Problem } from "./problem.js";

/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} path
 * @property {object} [query]
 * @property {object} [body] Sent as JSON.
 * @property {any} [file] Text or bytes, sent as they are.
 * @property {boolean} [isText] The answer is a file.
 * @property {number} [heldSeconds] How long the server may hold its answer back.
 * @property {string} [doneIf] The code with which a repeat of this DELETE is refused.
 * @property {boolean} [isUrgent] A clock may be running.
 */
/** @typedef {{ token?: string, key?: string, version?: number }} Conditions */

/**
 * @param {string} base
 * @param {Call} call
 * @param {Conditions} conditions
 * @returns {[string, RequestInit]}
 */
export function prepare(base, { method, path, query = {}, body, file }, { token, key, version }) {
  const url = new URL(base + path);
  for (const [name, value] of Object.entries(query)) {
    if (value?.constructor === Object) for (const part in value) url.searchParams.set(`${name}[${part}]`, value[part]);
    else if (value !== undefined && value !== null) url.searchParams.set(name, value);
  }
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  // `Authorization` is left to the browser, which needs it behind a proxy that asks for a password.
  if (token) headers.set("Noughts-Token", token);
  if (key) headers.set("Idempotency-Key", key);
  if (version) headers.set("If-Match", `"${version}"`);
  // After Back, a browser would otherwise answer from its cache, with an old `Date`.
  return [url.href, { method, headers, body: file ?? JSON.stringify(body), cache: "no-store" }];
}

/**
 * Resolves once the headers of a success have come.
 * @param {[string, RequestInit]} request
 * @param {ServerClock} clock
 * @param {AbortSignal} signal
 */
export async function open([url, init], clock, signal) {
  const askedAt = Date.now();
  const response = await fetch(url, { ...init, signal });
  const { ok, status, headers } = response;
  const type = headers.get("Content-Type") ?? "";
  if (ok && !type.includes("html")) {
    clock.note(headers.get("Date"), askedAt);
    return response;
  }
  const retryAfterMs = Number(headers.get("Retry-After")) * 1000 || 0;
  if (type.includes("problem+json")) throw new Problem({ ...(await response.json()), retryAfterMs });
  const detail = `Something other than noughts answered ${url}, with status ${status}.`;
  throw new Problem({ code: "no_answer", detail, status, retryAfterMs });
}

/** @param {any} error */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  return new Problem({ code: "no_answer", detail: `The server could not be reached: ${error?.cause ?? error}` });
}

/** Nothing came at all, not even a broken connection. */
export const silence = () => new Problem({ code: "no_answer", reason: "silence", detail: "The server fell silent." });

/** Browsers withhold `crypto.randomUUID` from plain-HTTP origins other than localhost. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
