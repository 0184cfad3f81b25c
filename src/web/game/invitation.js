// A game that waits for its second player: the host gets a link to send, and whoever may join gets a form.

/** @import { Game } from "noughts-api" */

import { ensureKey, joinGame } from "../state/changes.js";
import { awaited } from "../state/outbox.js";
import { isChallenged, keepSeat, ownPlayers } from "../state/seats.js";
import { enableCopy } from "../ui/copy.js";
import { find, showIf } from "../ui/dom.js";
import { onSubmit, showPlayingName } from "../ui/form.js";

/**
 * @param {HTMLElement} screen
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {(game: Game) => void} Draws a version of the game.
 */
export function createInvitation(screen, id, signal) {
  const form = find("#join", HTMLFormElement, screen);
  // A `link` game seats no accounts.
  let isLink = false;

  const drawName = showPlayingName(form, signal, () => !isLink);
  onSubmit(form, {
    underWay: awaited("join", id),
    async submit(read) {
      const [name, symbol] = [read("name"), read("symbol")];
      return isLink ? joinGame(id, { name, symbol }, undefined) : joinGame(id, { symbol }, await ensureKey(name));
    },
    done: (/** @type {Game} */ game) => game.access === "link" && keepSeat(id, {}),
  });
  enableCopy(find("#invitation", HTMLElement, screen)).value = location.href;

  return (game) => {
    const [isOpen, isHost] = [game.status === "waiting", ownPlayers(game).length > 0];
    isLink = game.access === "link";
    drawName();
    form.hidden = !isOpen || isHost || Boolean(game.opponent && !isChallenged(game));
    showIf(screen, "#invitation", isOpen && isHost && !game.opponent);
    find("[name=symbol]", HTMLInputElement, form).placeholder = game.players[0].symbol.toUpperCase() === "O" ? "X" : "O";
  };
}
