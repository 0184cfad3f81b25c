// The account whose key this browser holds. All its tabs share it.

import { Channel } from "../lib/channel.js";
import { load, save } from "../lib/storage.js";

/** @typedef {{ id: string, name: string, key: string }} HeldAccount */

export const accountChanged = new Channel();

let wasKeyRefused = false;

/** @returns {HeldAccount | undefined} */
export const account = () => load("account");

/** Whether this page has had to give up its account. */
export const isKeyLost = () => wasKeyRefused && !account();

/** @param {HeldAccount | undefined} next Undefined forgets it. */
export function keepAccount(next) {
  save("account", next && { id: next.id, name: next.name, key: next.key });
  wasKeyRefused = false;
  accountChanged.emit(undefined);
}

/**
 * The server no longer knows this key.
 * @param {string | undefined} key Another tab may have replaced it already.
 */
export function dropKey(key) {
  if (!key || key !== account()?.key) return;
  save("account", undefined);
  wasKeyRefused = true;
  accountChanged.emit(undefined);
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.endsWith(".account")) accountChanged.emit(undefined);
});
