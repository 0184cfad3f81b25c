// Every game that arrives, as an answer or as an event, passes through here on its way to the screen.

/** @import { Game, GameSummary } from "noughts-api" */

import { Channel } from "../lib/channel.js";
import { Recent } from "../lib/storage.js";
import { belongsToAccount, isChallenged, isOver, keepSeat, noteSeat, ownPlayers, seatIn } from "./seats.js";

/**
 * Answers and events race each other, so a listener may be given a version that it has seen, or an older one.
 * @type {Channel<Game>}
 */
export const gameArrived = new Channel();
/** @type {Channel<string>} */
export const gameGone = new Channel();
export const ownGamesChanged = new Channel();

/** @type {Map<string, GameSummary>} */
const own = new Map();
/** @type {Recent<true>} */
const seenResults = new Recent("results", 500);
/**
 * The names of the accounts that this browser has challenged, of which a game shows only the ids.
 * @type {Recent<string>}
 */
export const challengedNames = new Recent("challenged", 20);

/** @param {GameSummary} game */
const isOwn = (game) => belongsToAccount(game) || Boolean(seatIn(game.id));

/** The newest known version of each of the reader's games, last changed first. */
export const ownGames = () =>
  [...own.values()].filter(isOwn).sort((a, b) => Date.parse(b.updated_at) - Date.parse(a.updated_at));

/** @param {GameSummary} game */
export const awaitsReader = (game) => isChallenged(game) || ownPlayers(game).includes(game.turn?.number ?? 0);

/** @param {Game} game */
export function publish(game) {
  noteGames([game]);
  gameArrived.emit(game);
}

/** @param {GameSummary[]} games */
export function noteGames(games) {
  const news = games.filter((game) => game.version >= (own.get(game.id)?.version ?? 0));
  for (const game of games) if (news.includes(game) || "tokens" in game) noteSeat(game);
  for (const game of news) if (isOwn(game) || own.has(game.id)) own.set(game.id, game);
  ownGamesChanged.emit(undefined);
}

/** @param {string} id */
export function publishGone(id) {
  const seat = seatIn(id);
  // The token is kept, since a game can come back from a backup.
  if (seat) keepSeat(id, { ...seat, settledAt: new Date(0).toISOString() });
  own.delete(id);
  ownGamesChanged.emit(undefined);
  gameGone.emit(id);
}

/** @param {GameSummary} game */
export function markResultSeen(game) {
  if (isOver(game) && isOwn(game)) seenResults.set(game.id, true);
}

export const seenResultIds = () => new Set(seenResults.entries().map(([id]) => id));
