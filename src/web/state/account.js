// The account whose key this browser holds. All its tabs share it.

import { Channel } from "../lib/channel.js";
import { redraw } from "../lib/redraw.js";
import { load, save } from "../lib/storage.js";

/**
 * @typedef {object} HeldAccount
 * @property {string} id
 * @property {string} name
 * @property {string} key
 * @property {boolean} [isRefused] It is still kept, since the answer that replaces its key may be on its way.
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
 * The key to send now.
 * @param {string} [refused] One that the server no longer knows.
 */
export function presentKey(refused) {
  if (refused) amendAccount({ key: refused }, { isRefused: true });
  return account()?.key;
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.endsWith(".account")) accountChanged.emit(undefined);
});
