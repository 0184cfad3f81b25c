// The first screen: a form for a new game, beside the lobby.

/** @import { Level, NewGame } from "noughts-api" */
/** @import { ReadField } from "./form.js" */

import { createGame } from "./api.js";
import { find, showScreen } from "./dom.js";
import { onSubmit } from "./form.js";
import { showLobby } from "./lobby.js";
import { keepSeat } from "./seats.js";

const FIELD_AT = {
  "/players/0/name": "name",
  "/players/0/symbol": "symbol",
  "/players/1/name": "other_name",
  "/players/1/symbol": "other_symbol",
  "/win_length": "win_length",
};

/** @param {AbortSignal} signal Aborted on leaving the screen. */
export function showHome(signal) {
  const screen = showScreen("home-screen");
  const form = find("form", HTMLFormElement, screen);
  form.addEventListener("change", () => (form.dataset.mode = String(new FormData(form).get("mode"))));
  onSubmit(form, FIELD_AT, async (read) => {
    const game = await createGame({ ...readPlayers(read), ...readRules(read) });
    keepSeat(game.id, game.tokens?.[0]);
    if (!signal.aborted) location.hash = `#/games/${game.id}`;
  });
  showLobby(screen, signal);
}

/**
 * @param {ReadField} read
 * @returns {NewGame}
 */
function readPlayers(read) {
  const host = { name: read("name"), symbol: read("symbol") };
  switch (read("mode")) {
    case "computer":
      // Private, so that somebody who is sent the address can watch but not move.
      return { access: "private", players: [host, { computer: /** @type {Level} */ (read("level")) }] };
    case "friend":
      return { access: read("listed") ? "public" : "private", players: [host] };
    default:
      return { access: "link", players: [host, { name: read("other_name"), symbol: read("other_symbol") }] };
  }
}

/**
 * @param {ReadField} read
 * @returns {NewGame}
 */
function readRules(read) {
  const number = (/** @type {string} */ name) => Number(read(name)) || undefined;
  return {
    rows: number("rows"),
    columns: number("columns"),
    win_length: number("win_length"),
    first_player: number("first_player"),
    turn_seconds: number("turn_seconds"),
  };
}
