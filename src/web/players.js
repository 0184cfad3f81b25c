// The players' name plates, with the countdown on that of the player to move.

/** @import { Game } from "noughts-api" */

import { formatSeconds, secondsUntil } from "./clock.js";
import { find, fromTemplate, setText } from "./dom.js";

const URGENT_SECONDS = 5;

/**
 * @param {HTMLElement} screen
 * @param {Game} game
 * @param {number} [you]
 */
export function drawPlayers(screen, game, you) {
  const plates = game.players.map(({ number, name, symbol, computer }) => {
    const plate = fromTemplate("player-entry");
    plate.dataset.player = String(number);
    plate.ariaCurrent = String(number === game.turn?.number);
    plate.classList.toggle("winner", number === game.winner?.number);
    setText(plate, ".symbol", symbol);
    setText(plate, ".name", name);
    setText(plate, ".role", number === you ? "you" : (computer ?? ""));
    return plate;
  });
  find("#players", HTMLElement, screen).replaceChildren(...plates);
  drawCountdown(screen, game);
}

/**
 * At zero it only waits: the server ends the game, and says so on the stream.
 * @param {HTMLElement} screen
 * @param {Game} game
 */
export function drawCountdown(screen, { deadline, turn_seconds }) {
  if (!deadline || !turn_seconds) return;
  const seconds = Math.min(secondsUntil(deadline), turn_seconds);
  const countdown = find("[aria-current=true] .countdown", HTMLElement, screen);
  countdown.hidden = false;
  countdown.textContent = formatSeconds(seconds);
  countdown.classList.toggle("urgent", seconds <= URGENT_SECONDS);
}
