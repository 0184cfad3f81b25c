/** @import { FieldError } from "../api.js" */
/** A refusal by the server, or with the code `no_answer`, a failure to hear from it. */
export class Problem extends Error {
    /** @param {{ code: string, detail: string } & Partial<Omit<Problem, "code" | "detail">>} facts */
    constructor({ code, detail, status, reason, errors, retryAfterMs }: {
        code: string;
        detail: string;
    } & Partial<Omit<Problem, "code" | "detail">>);
    code: string;
    detail: string;
    /** @type {number | undefined} */
    status: number | undefined;
    /** @type {string | undefined} */
    reason: string | undefined;
    /** @type {FieldError[]} */
    errors: FieldError[];
    /** @type {number} */
    retryAfterMs: number;
}
export function codeOf(error: unknown): string | undefined;
export function mayPass({ code, reason, status }: Problem): boolean;
import type { FieldError } from "../api.js";
