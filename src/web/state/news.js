// What has happened in the reader's games while they were looking at something else.

/** @import { Game, GameSummary } from "../client/api.js" */

import { isOver } from "../client/view/scene.js";
import { gameAdvanced, offers, ownGames } from "./games.js";
import { hasRemoteOpponent, yourNumber } from "./seats.js";

/** @typedef {{ game: GameSummary, kind: "offer" | "ended" | "declined" | "played_on" }} News */

/** @type {Map<string, News["kind"]>} */
const unseen = new Map();
/**
 * The version of each game whose offer has been seen.
 * @type {Map<string, number>}
 */
const seenOffers = new Map();

/** @type {(before: GameSummary, game: Game) => boolean} */
const hasReplied = (before, game) => game.moves.length > (before.moves?.length ?? Infinity) && game.turn?.number === yourNumber(game);

gameAdvanced.on(({ game, before }) => {
  if (!before || !yourNumber(game)) return;
  const [wasOwnOffer, ended] = [before.offer?.player === yourNumber(game), offers.lastEnded(game)];
  if (isOver(game) && !isOver(before)) unseen.set(game.id, "ended");
  else if (wasOwnOffer && ended && !ended.isWithdrawn) unseen.set(game.id, "declined");
  else if (wasOwnOffer && hasReplied(before, game)) unseen.set(game.id, "played_on");
});

/** @returns {News[]} Newest first. */
export const news = () =>
  ownGames().flatMap((game) => {
    const isAsked = hasRemoteOpponent(game) && game.offer && game.offer.player !== yourNumber(game);
    const kind = isAsked && seenOffers.get(game.id) !== game.version ? "offer" : unseen.get(game.id);
    return kind ? [{ game, kind }] : [];
  });

/** @param {Pick<Game, "id" | "version" | "offer">} game */
export function markSeen({ id, version, offer }) {
  unseen.delete(id);
  if (offer) seenOffers.set(id, version);
}
