// A game that waits for its second player: the host gets a link to send, and whoever may join gets a form.

/** @import { Game } from "../client/api.js" */

import { codeOf } from "../client/net/problem.js";
import { change, signUp } from "../state/changes.js";
import { wholeGame } from "../state/games.js";
import { awaited } from "../state/outbox.js";
import { isChallenged, ownPlayers } from "../state/seats.js";
import { enableCopy } from "../ui/copy.js";
import { find, showIf } from "../ui/dom.js";
import { onSubmit, showPlayingName } from "../ui/form.js";

/** @param {unknown} error */
export const isSeatGone = (error) => ["game_full", "game_over"].includes(codeOf(error) ?? "");

/**
 * @param {HTMLElement} screen
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {(game: Game) => void} Draws a version of the game.
 */
export function createInvitation(screen, id, signal) {
  const form = find("#join", HTMLFormElement, screen);
  // A `link` game seats no accounts.
  const isLink = () => wholeGame(id)?.access === "link";

  showPlayingName(form, signal, () => !isLink());
  onSubmit(form, {
    underWay: awaited("joinGame", id),
    closes: isSeatGone,
    async submit(read) {
      const [name, symbol] = [read("name"), read("symbol")];
      return change("joinGame", [id, { name: isLink() ? name : await signUp(name), symbol }], id);
    },
  });
  enableCopy(find("#invitation", HTMLElement, screen)).value = location.href;

  return (game) => {
    const [isOpen, isHost] = [game.status === "waiting", ownPlayers(game).length > 0];
    form.hidden = !isOpen || isHost || Boolean(game.opponent && !isChallenged(game));
    showIf(screen, "#invitation", isOpen && isHost && !game.opponent);
    find("[name=symbol]", HTMLInputElement, form).placeholder = game.players[0].symbol.toUpperCase() === "O" ? "X" : "O";
  };
}
