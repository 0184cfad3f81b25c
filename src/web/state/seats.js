// Who the reader is in each game: their account, or a seat's token in this browser. Neither ever goes into a URL.

/** @import { GameSummary, SeatToken } from "../client/api.js" */

import { isOver, isRemote, playersOf, youIn } from "../client/view/scene.js";
import { load, namesAfter, save } from "../lib/storage.js";
import { account } from "./account.js";

/**
 * A game at a shared screen has no token. `settledAt` is there once nothing more can happen without the reader.
 * @typedef {Partial<SeatToken> & { settledAt?: string }} Seat
 */

/** @type {(id: string) => Seat | undefined} */
export const seatIn = (id) => load(`seat.${id}`);

/** @type {(id: string, seat: Seat) => void} */
export const keepSeat = (id, seat) => save(`seat.${id}`, seat);

export const heldSeats = () => namesAfter("seat.").map((id) => ({ id, ...seatIn(id) }));

/**
 * Keeps what any sight of a game says about the reader's seat: its token, its rematch, and whether to look again.
 * @param {GameSummary & { tokens?: SeatToken[] | null }} game
 */
export function noteSeat(game) {
  /** @type {Seat | undefined} */
  const seat = game.tokens?.[0] ?? seatIn(game.id);
  if (!seat) return;
  const { player, token } = seat;
  if (game.rematch_id && !seatIn(game.rematch_id)) keepSeat(game.rematch_id, { player, token });
  keepSeat(game.id, { player, token, settledAt: isOver(game) && !game.offer ? game.updated_at : undefined });
}

/**
 * The numbers of the players that this browser acts for: none for a watcher, both at a shared screen.
 * @param {GameSummary} game
 */
export const ownPlayers = (game) => playersOf(game, seatIn(game.id)?.player, account()?.id);

/**
 * The reader's player number, if they play just one side.
 * @param {GameSummary} game
 */
export const yourNumber = (game) => youIn({ own: ownPlayers(game) });

/** @param {GameSummary} game */
export const isChallenged = (game) => game.status === "waiting" && game.opponent === account()?.id;

/**
 * Whether the account's stream and lists bring this game.
 * @param {GameSummary} game
 */
export function belongsToAccount(game) {
  const me = account();
  return isChallenged(game) || game.players.some((player) => me && player.account === me.id);
}

/**
 * Whether the reader plays against a person at another screen.
 * @param {GameSummary} game
 */
export const hasRemoteOpponent = (game) => isRemote({ game, own: ownPlayers(game) });
