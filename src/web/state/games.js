// Every game that arrives, as an answer or as an event, is kept here, and screens draw it from here.

/** @import { Game, GameSummary, Presence } from "../client/api.js" */

import { Offers } from "../client/view/offers.js";
import { isOver } from "../client/view/scene.js";
import { Channel } from "../lib/channel.js";
import { redraw } from "../lib/redraw.js";
import { Recent } from "../lib/storage.js";
import { belongsToAccount, hasRemoteOpponent, isChallenged, keepSeat, noteSeat } from "./seats.js";
import { ownPlayers, seatIn, yourNumber } from "./seats.js";

const WHOLE_GAMES_KEPT = 200;

/** @type {Channel<{ game: Game, before?: GameSummary }>} */
export const gameAdvanced = new Channel();
/** @type {Channel<string>} */
export const gameGone = new Channel();

/** @type {Map<string, GameSummary>} */
const own = new Map();
/** @type {Map<string, Game>} */
const whole = new Map();
/** @type {Map<string, Presence>} */
export const presences = new Map();
/** @type {Recent<true>} */
const seenResults = new Recent("results", 500);
export const offers = new Offers(new Recent("offers", 50));
/**
 * Whom each of the reader's challenges was for. A game shows only the id, and only while it waits.
 * @type {Recent<string>}
 */
export const challengedNames = new Recent("challenged", 50);

/** @param {GameSummary} game */
const isOwn = (game) => belongsToAccount(game) || Boolean(seatIn(game.id));

/** @param {string} id */
export const wholeGame = (id) => whole.get(id);

/** The newest known version of each of the reader's games, last changed first. */
export const ownGames = () =>
  [...own.values()].filter(isOwn).sort((a, b) => Date.parse(b.updated_at) - Date.parse(a.updated_at));

/** @param {GameSummary} game */
export const awaitsReader = (game) => isChallenged(game) || ownPlayers(game).includes(game.turn?.number ?? 0);

/** @param {Game} arrived Answers and events race each other, so it may be an old version. */
export function publish(arrived) {
  const [kept, before] = [whole.get(arrived.id), own.get(arrived.id)];
  const game = kept && kept.version >= arrived.version ? kept : arrived;
  whole.delete(game.id);
  whole.set(game.id, game);
  if (whole.size > WHOLE_GAMES_KEPT) whole.delete([...whole.keys()].find((id) => !location.hash.includes(id)) ?? "");
  keep(arrived);
  if (hasRemoteOpponent(game)) offers.note(arrived, game, yourNumber(game) ?? 0);
  if (game !== kept) gameAdvanced.emit({ game, before: kept ?? before });
  redraw();
}

/** @param {GameSummary[]} games */
export function noteGames(games) {
  games.forEach(keep);
  redraw();
}

/** @param {GameSummary} game */
function keep(game) {
  const isNewest = game.version >= (own.get(game.id)?.version ?? 0);
  if (isNewest || "tokens" in game) noteSeat(game);
  if (isNewest && (isOwn(game) || own.has(game.id))) own.set(game.id, game);
}

/** @param {string} id */
export function publishGone(id) {
  const seat = seatIn(id);
  // The token is kept, since a game can come back from a backup.
  if (seat) keepSeat(id, { ...seat, settledAt: new Date(0).toISOString() });
  for (const games of [own, whole, presences]) games.delete(id);
  gameGone.emit(id);
  redraw();
}

/** @param {GameSummary} game */
export function markResultSeen(game) {
  if (isOver(game) && isOwn(game)) seenResults.set(game.id, true);
}

export const seenResultIds = () => new Set(seenResults.entries().map(([id]) => id));
