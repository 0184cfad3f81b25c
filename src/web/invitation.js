// A game that waits for its second player: the host gets a link to send, and anyone else a form to join.

/** @import { Game } from "noughts-api" */

import { joinGame } from "./api.js";
import { find } from "./dom.js";
import { onSubmit } from "./form.js";
import { keepSeat, seatIn } from "./seats.js";

/**
 * @param {HTMLElement} screen
 * @param {string} id
 * @param {(game: Game) => void} onJoined
 * @returns {(game: Game) => void} Draws a version of the game.
 */
export function createInvitation(screen, id, onJoined) {
  const form = find("#join", HTMLFormElement, screen);
  onSubmit(form, { "/name": "name", "/symbol": "symbol" }, async (read) => {
    const game = await joinGame(id, { name: read("name"), symbol: read("symbol") });
    keepSeat(id, game.tokens?.[0]);
    onJoined(game);
  });

  const link = find("#invitation-link", HTMLInputElement, screen);
  const copy = find("#copy", HTMLButtonElement, screen);
  link.value = location.href;
  copy.onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = "Copied";
    } catch {
      // Browsers withhold `navigator.clipboard` from plain-HTTP origins other than localhost.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Copy the selected link";
    }
  };

  return ({ status, players }) => {
    const isHost = Boolean(seatIn(id));
    form.hidden = status !== "waiting" || isHost;
    find("#invitation", HTMLElement, screen).hidden = status !== "waiting" || !isHost;
    find("[name=symbol]", HTMLInputElement, form).placeholder = players[0].symbol.toUpperCase() === "O" ? "X" : "O";
  };
}
