// A game does not show which offers the reader has used up, so this browser keeps count.

/** @import { Game, OfferKind } from "noughts-api" */

import { Recent } from "../lib/storage.js";
import { serverNow } from "../net/clock.js";
import { hasRemoteOpponent, yourNumber } from "./seats.js";

const REMATCH_OFFERS = 3;
const REMATCH_PAUSE_MS = 60_000;

/**
 * @typedef {object} MadeOffer
 * @property {number} times
 * @property {number} version The last at which it is known to have stood.
 * @property {string} [endedAt] Absent while it stands.
 * @property {boolean} [isWithdrawn]
 */
/** @typedef {Partial<Record<OfferKind, MadeOffer>>} MadeOffers */

/** @type {Recent<{ position: string, offers: MadeOffers }>} */
const byGame = new Recent("offers", 50);

/** @param {Game} game */
const positionOf = ({ status, moves }) => `${status} ${moves.length}`;

/**
 * The reader's offers since the board last changed.
 * @param {Game} game
 * @returns {MadeOffers}
 */
export function offersMade(game) {
  const kept = byGame.get(game.id);
  return kept?.position === positionOf(game) ? kept.offers : {};
}

/**
 * @param {Game} arrived May be older than `newest`: a decline can overtake the answer to the offer.
 * @param {Game} newest
 */
export function noteOffers(arrived, newest) {
  if (!hasRemoteOpponent(newest)) return;
  const offers = offersMade(newest);
  const { offer, version } = arrived;
  if (offer && offer.player === yourNumber(newest) && positionOf(arrived) === positionOf(newest)) {
    const made = offers[offer.kind] ?? { times: 1, version };
    const isAnother = made.endedAt && version > made.version;
    offers[offer.kind] = isAnother ? { times: made.times + 1, version } : made;
  }
  for (const [kind, made] of Object.entries(offers)) {
    const stands = newest.offer?.kind === kind && newest.offer.player === yourNumber(newest);
    if (!made || made.endedAt || newest.version < made.version) continue;
    Object.assign(made, { version: newest.version, endedAt: stands ? undefined : newest.updated_at });
  }
  keep(newest, offers);
}

/**
 * @param {Game} game
 * @param {OfferKind} kind
 * @param {Partial<MadeOffer>} facts
 */
export function amendOffer(game, kind, facts) {
  const offers = offersMade(game);
  keep(game, { ...offers, [kind]: { times: 1, version: game.version, ...offers[kind], ...facts } });
}

/**
 * @param {Game} game
 * @param {OfferKind} kind
 * @returns {"now" | "soon" | "no"}
 */
export function mayOffer(game, kind) {
  const made = offersMade(game)[kind];
  if (!made?.endedAt) return "now";
  if (kind !== "rematch" || made.times >= REMATCH_OFFERS) return "no";
  return serverNow() < Date.parse(made.endedAt) + REMATCH_PAUSE_MS ? "soon" : "now";
}

/**
 * @param {Game} game
 * @param {MadeOffers} offers
 */
function keep(game, offers) {
  byGame.set(game.id, Object.keys(offers).length ? { position: positionOf(game), offers } : undefined);
}
