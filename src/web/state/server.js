// The page's one client. Its address is relative, so the page works under any path prefix.

/** @import { CallOptions } from "../client/noughts.js" */

import { Noughts, Problem } from "../client/noughts.js";
import { redraw } from "../lib/redraw.js";
import { account, amendAccount, keepNewKey, replacementOf } from "./account.js";

/** @type {{ trouble?: Problem }} */
export const connection = {};

export const noughts = new Noughts({
  url: ".",
  token: presentKey,
  retrySeconds: Infinity,
  onTrouble(problem) {
    connection.trouble = problem;
    redraw();
  },
});

/**
 * The key to send now. One that is refused may just have been replaced, and a repeat of that change gives the new one.
 * @param {string} [refused]
 * @returns {Promise<string | undefined>}
 */
async function presentKey(refused) {
  const key = refused && replacementOf(refused);
  const answer = key && (await noughts.replaceMyKey({ token: refused, idempotencyKey: key }).catch(() => undefined));
  if (answer) keepNewKey(refused, answer.key);
  else if (refused) amendAccount({ key: refused }, { isRefused: true });
  return account()?.key;
}

/**
 * Never settles once the signal is aborted, so a screen that was left does nothing more.
 * @template Answer
 * @param {AbortSignal | undefined} signal
 * @param {(options: CallOptions) => Promise<Answer>} call
 * @returns {Promise<Answer>}
 */
export const ask = (signal, call) => call({ signal }).finally(() => signal?.aborted && new Promise(() => {}));

/**
 * For a change that is this account's, or nobody's.
 * @param {string} id
 * @returns {(refused?: string) => Promise<string>}
 */
export const keyOf = (id) => async (refused) => {
  const key = await presentKey(refused);
  if (key && account()?.id === id) return key;
  throw new Problem({ code: "signed_out", detail: "This browser is no longer signed in to that account." });
};
