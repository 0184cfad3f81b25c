// The account whose key this browser holds. All its tabs share it.

import { Channel } from "../lib/channel.js";
import { redraw } from "../lib/redraw.js";
import { load, namesAfter, save } from "../lib/storage.js";

/**
 * @typedef {object} HeldAccount
 * @property {string} id
 * @property {string} name
 * @property {string} key
 * @property {boolean} [isRefused] The server no longer knows its key.
 * @property {boolean} [isSaved] The reader has a copy of the key, or wants no reminder.
 */

export const accountChanged = new Channel();

/** @returns {HeldAccount | undefined} */
export const lastAccount = () => load("account");

export const account = () => (lastAccount()?.isRefused ? undefined : lastAccount());

/** @param {HeldAccount | undefined} next Undefined forgets it. */
export function keepAccount(next) {
  const { id, name, key, isRefused, isSaved } = next ?? {};
  save("account", next && { id, name, key, isRefused, isSaved });
  accountChanged.emit(undefined);
  redraw();
}

/**
 * A late answer changes only what it is about, and only in the account that it is about.
 * @param {Partial<HeldAccount>} which
 * @param {Partial<HeldAccount>} facts
 */
export function amendAccount(which, facts) {
  const held = lastAccount();
  const has = (/** @type {object} */ part) => Object.entries(part).every(([name, value]) => Reflect.get(held ?? {}, name) === value);
  if (held && has(which) && !has(facts)) keepAccount({ ...held, ...facts });
}

/**
 * The Idempotency-Key of a replacement of this key that any tab has in its outbox.
 * @returns {string | undefined}
 */
export const replacementOf = (key = account()?.key) =>
  namesAfter("pending.").find((name) => {
    const change = load(`pending.${name}`);
    return change?.kind === "replaceMyKey" && change.token === key;
  });

/** @type {(old: string | undefined, key: string) => void} */
export const keepNewKey = (old, key) => amendAccount({ key: old }, { key, isRefused: undefined, isSaved: undefined });

addEventListener("storage", ({ key }) => {
  if (key === null || key.endsWith(".account")) accountChanged.emit(undefined);
});
