// A game does not show which offers a player has used up, so a page keeps count.

/** @import { Game } from "../api.js" */

const REMATCH_OFFERS = 3;
const REMATCH_PAUSE_MS = 60_000;

/**
 * @typedef {object} MadeOffer
 * @property {number} times
 * @property {number} version The last at which it is known to have stood.
 * @property {string} [endedAt] Absent while it stands.
 * @property {boolean} [isWithdrawn]
 */
/** @typedef {{ position: string, offers: Record<string, MadeOffer | undefined> }} Kept */

/** @param {Game} game */
const stageOf = ({ status, moves }) => `${status} ${moves.length}`;

export class Offers {
  /** @param {{ get(id: string): Kept | undefined, set(id: string, kept: Kept | undefined): unknown }} byGame */
  constructor(byGame) {
    this.byGame = byGame;
  }

  /**
   * The player's offers since the board last changed.
   * @param {Game} game
   */
  madeIn(game) {
    const kept = this.byGame.get(game.id);
    return kept?.position === stageOf(game) ? kept.offers : {};
  }

  /**
   * @param {Game} arrived May be older than `newest`: a decline can overtake the answer to the offer.
   * @param {Game} newest
   * @param {number} you
   */
  note(arrived, newest, you) {
    const offers = this.madeIn(newest);
    const { offer, version } = arrived;
    if (offer?.player === you && stageOf(arrived) === stageOf(newest)) {
      const made = offers[offer.kind] ?? { times: 1, version };
      offers[offer.kind] = made.endedAt && version > made.version ? { times: made.times + 1, version } : made;
    }
    for (const [kind, made] of Object.entries(offers)) {
      const stands = newest.offer?.kind === kind && newest.offer.player === you;
      if (!made || made.endedAt || newest.version < made.version) continue;
      Object.assign(made, { version: newest.version, endedAt: stands ? undefined : newest.updated_at });
    }
    this.#keep(newest, offers);
  }

  /**
   * @param {Game} game
   * @param {string} kind
   * @param {Partial<MadeOffer>} facts
   */
  amend(game, kind, facts) {
    const offers = this.madeIn(game);
    this.#keep(game, { ...offers, [kind]: { times: 1, version: game.version, ...offers[kind], ...facts } });
  }

  /**
   * The offer that ended last, if any has.
   * @param {Game} game
   */
  lastEnded(game) {
    const ended = Object.entries(this.madeIn(game)).flatMap(([kind, made]) => (made?.endedAt ? { kind, ...made } : []));
    return game.rematch_id ? undefined : ended.sort((a, b) => a.version - b.version).at(-1);
  }

  /**
   * @param {Game} game
   * @param {string} kind
   * @param {number} now
   */
  mayMake(game, kind, now) {
    const made = this.madeIn(game)[kind];
    if (!made?.endedAt) return "now";
    if (kind !== "rematch" || made.times >= REMATCH_OFFERS) return "no";
    return now < Date.parse(made.endedAt) + REMATCH_PAUSE_MS ? "soon" : "now";
  }

  /**
   * @param {Game} game
   * @param {Kept["offers"]} offers
   */
  #keep(game, offers) {
    this.byGame.set(game.id, Object.keys(offers).length ? { position: stageOf(game), offers } : undefined);
  }
}
