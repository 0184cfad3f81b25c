/** @import { FieldError } from "../api.js" */

/** A refusal by the server, or with the code `no_answer`, a failure to hear from it. */
export class Problem extends Error {
  /** @param {{ code: string, detail: string } & Partial<Omit<Problem, "code" | "detail">>} facts */
  constructor({ code, detail, status, reason, errors = [], retryAfterMs = 0 }) {
    super(detail);
    this.name = "Problem";
    this.code = code;
    this.detail = detail;
    /** @type {number | undefined} */
    this.status = status;
    /** @type {string | undefined} */
    this.reason = reason;
    /** @type {FieldError[]} */
    this.errors = errors;
    /** @type {number} */
    this.retryAfterMs = retryAfterMs;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Problem ? error.code : undefined);

/**
 * Whether the same request may yet succeed. A proxy's own error says nothing about it, unless it is of its size.
 * @param {Problem} problem
 */
export const mayPass = ({ code, reason, status = 0 }) =>
  code === "no_answer" ? status !== 413 : reason === "unreachable" || status === 408 || status === 429 || status >= 500;
