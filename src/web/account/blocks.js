// The list of the accounts that the reader has blocked.

import { account } from "../state/account.js";
import { change } from "../state/changes.js";
import { followBlocks } from "../ui/blocks.js";
import { drawList, find, setText } from "../ui/dom.js";
import { nameOf } from "../ui/words.js";

/**
 * @param {HTMLElement} box
 * @param {AbortSignal} signal
 */
export function showBlocks(box, signal) {
  followBlocks(box, signal, (blocks) => {
    // It stays once the last is unblocked, since the focus is in it.
    box.hidden = !account() || (box.hidden && !blocks.length);
    setText(box, ".empty", blocks.length ? "" : "Nobody.");
    drawList(find("ul", HTMLElement, box), "block-entry", blocks, (block) => block.account, (entry, block) => {
      setText(entry, "a", block.name);
      find("a", HTMLAnchorElement, entry).href = `#/players/${block.account}`;
      const button = find("button", HTMLElement, entry);
      button.ariaLabel = `Unblock ${nameOf(block)}`;
      button.onclick = () => {
        find("h2", HTMLElement, box).focus();
        change("unblock", [block.account], block.account);
      };
    });
  });
}
