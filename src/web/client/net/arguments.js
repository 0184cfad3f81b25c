// Checks what a caller gives, so that a slip is named and is never taken for an outage.

/** @import { Token } from "../noughts.js" */

import { Problem } from "./problem.js";

/** @type {(given: object, names: string[]) => void} */
export function checkOptions(given, names) {
  const unknown = typeof given === "object" ? Object.keys(given).find((name) => !names.includes(name)) : typeof given;
  if (unknown) throw new TypeError(`"${unknown}" is not an option. Give an object with ${names.join(", ")}.`);
}

/**
 * @param {any} given An id, or anything that has one.
 * @returns {string}
 */
export function idOf(given) {
  const id = given?.id ?? given;
  // Dots would name another route.
  if (typeof id === "object" || /^\.*$/.test(`${id ?? ""}`)) throw new TypeError(`"${id}" is not an id.`);
  return `${id}`.trim().toLowerCase();
}

/** @type {(source: Token | undefined, refused?: string) => Promise<string | undefined>} */
export async function tokenFrom(source, refused) {
  let token;
  try {
    token = (await (typeof source === "function" ? source(refused) : source)) ?? "";
  } catch (error) {
    if (error instanceof Problem) throw error;
    // That is how `fetch` fails.
    const reason = error instanceof TypeError ? "unreachable" : undefined;
    throw Object.assign(new Problem({ code: "no_token", reason, detail: `The token function failed: ${error}` }), { cause: error });
  }
  if (typeof token === "string" && /^[!-~]*$/.test(token.trim())) return token.trim() || undefined;
  throw new Problem({ code: "no_token", detail: "A token must be a string of visible ASCII, with no spaces." });
}
