// The reads whose answers are kept for every screen.

/** @import { Game, ListMyGamesQuery } from "../client/api.js" */

import { codeOf } from "../client/net/problem.js";
import { account, amendAccount } from "./account.js";
import { noteGames, publish, publishGone } from "./games.js";
import { heldSeats } from "./seats.js";
import { ask, noughts } from "./server.js";

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<Game | undefined>}
 */
export async function readGame(id, signal) {
  try {
    const game = await ask(signal, (options) => noughts.getGame(id, options));
    publish(game);
    return game;
  } catch (error) {
    if (codeOf(error) !== "game_not_found") throw error;
    publishGone(id);
  }
}

/** Another device may have changed the name. */
export async function readMe() {
  if (!account()) return;
  const { id, name } = await noughts.getMe();
  amendAccount({ id }, { name });
}

/**
 * @param {ListMyGamesQuery} query
 * @param {AbortSignal} [signal]
 */
export async function readMyGames(query, signal) {
  const page = await ask(signal, (options) => noughts.listMyGames(query, options));
  noteGames(page.games);
  return page;
}

/**
 * Reads each game with a seat in this browser that may have moved on, and the rematches that this brings to light.
 * @param {number} results How many of the latest finished games to read as well.
 * @param {AbortSignal} [signal]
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

/**
 * For a read that nobody is waiting for, and whose refusal has a notice of its own or none.
 * @param {Promise<unknown>} read
 */
export const quietly = (read) => read.catch((error) => codeOf(error) ?? reportError(error));
