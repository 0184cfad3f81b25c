// Catches up with the reader's games, whose events may have been missed.

import { account } from "./account.js";
import { noteGames, ownGames } from "./games.js";
import { listMyGames, readGame } from "./reads.js";
import { belongsToAccount, hasRemoteOpponent, heldSeats, isOver, seatIn } from "./seats.js";

const LONGEST_PAGE = 100;

/**
 * Reads the account's unfinished games, and finds out what became of any that are no longer among them.
 * @param {AbortSignal} signal
 */
export async function readAccountGames(signal) {
  if (!account()) return;
  const known = ownGames().filter((game) => belongsToAccount(game) && !isOver(game));
  const { games, next_cursor } = await listMyGames({ status: "waiting,in_progress", limit: LONGEST_PAGE }, signal);
  noteGames(games);
  const missing = next_cursor ? [] : known.filter(({ id }) => games.every((game) => game.id !== id));
  await Promise.all(missing.map(({ id }) => readGame(id, signal)));
}

/**
 * Reads each game with a seat in this browser that may have moved on, and the rematches that this brings to light.
 * @param {number} results How many of the latest finished games to read as well.
 * @param {AbortSignal} signal
 */
export async function readSeatGames(results, signal) {
  const settled = heldSeats().flatMap(({ id, settledAt }) => (settledAt ? [{ id, at: Date.parse(settledAt) }] : []));
  const older = settled.sort((a, b) => b.at - a.at).slice(results);
  const done = new Set(older.map(({ id }) => id));
  for (let unread; (unread = heldSeats().filter(({ id }) => !done.has(id))).length > 0; ) {
    for (const { id } of unread) done.add(id);
    await Promise.all(unread.map(({ id }) => readGame(id, signal)));
  }
}

/** The ids of the games with a token in this browser in which somebody else may act. */
export const liveSeatGames = () =>
  ownGames()
    .filter((game) => seatIn(game.id)?.token && !seatIn(game.id)?.settledAt && hasRemoteOpponent(game))
    .map((game) => game.id)
    .sort();
