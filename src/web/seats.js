// Remembers which seat this browser holds in each game. A token never goes into a URL.

/** @import { Game, SeatToken } from "noughts-api" */

/**
 * Keeps a seat until the page closes, where storage is blocked or full.
 * @type {Map<string, SeatToken>}
 */
const unsaved = new Map();

/** @param {string} id */
const storageKey = (id) => `noughts.seat.${id}`;

/**
 * @param {string} id
 * @param {SeatToken | undefined} seat A `link` game has none.
 */
export function keepSeat(id, seat) {
  if (!seat) return;
  try {
    localStorage.setItem(storageKey(id), JSON.stringify(seat));
  } catch {
    unsaved.set(id, seat);
  }
}

/**
 * @param {string} id
 * @returns {SeatToken | undefined}
 */
export function seatIn(id) {
  try {
    return unsaved.get(id) ?? JSON.parse(localStorage.getItem(storageKey(id)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * The numbers of the players that this browser acts for: none for a watcher, both at a shared screen.
 * @param {Game} game
 */
export function ownPlayers(game) {
  const seat = seatIn(game.id);
  const isShared = game.access === "link" && game.status !== "waiting";
  const held = game.players.filter(({ number }) => isShared || number === seat?.player);
  return held.filter((player) => !player.computer).map((player) => player.number);
}
