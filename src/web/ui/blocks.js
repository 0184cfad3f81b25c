// Keeps a screen up with the accounts that the reader has blocked.

/** @import { Block } from "../client/api.js" */

import { account, accountChanged } from "../state/account.js";
import { changeAnswered } from "../state/outbox.js";
import { ask, noughts } from "../state/server.js";
import { setText } from "./dom.js";
import { describeError } from "./words.js";

/**
 * Reads them now, and again whenever they may have changed.
 * @param {HTMLElement} box Holds a paragraph of class `error`.
 * @param {AbortSignal} signal
 * @param {(blocks: Block[]) => void} draw
 */
export function followBlocks(box, signal, draw) {
  /** @param {unknown} [refusal] */
  async function read(refusal) {
    setText(box, ".error", refusal ? describeError(refusal) : "");
    try {
      draw(account() ? (await ask(signal, (options) => noughts.listBlocks(options))).blocks : []);
    } catch (error) {
      if (account()) setText(box, ".error", describeError(error));
    }
  }
  changeAnswered.on(({ change: { kind }, error }) => /^(un)?block$/.test(kind) && read(error), signal);
  accountChanged.on(() => read(), signal);
  read();
}
