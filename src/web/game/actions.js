// What the reader can do in a game besides moving. Nothing is offered that the server is known to refuse.

/** @import { Game, OfferKind } from "noughts-api" */
/** @import { Change } from "../state/outbox.js" */
/** @import { Action } from "../ui/buttons.js" */

import { abortGame, acceptOffer, cancelGame, clearOffer, makeOffer, resign } from "../state/changes.js";
import { amendOffer, mayOffer } from "../state/offers.js";
import { hasRemoteOpponent, isChallenged, isOver, ownPlayers } from "../state/seats.js";
import { nameOf } from "../ui/words.js";

/**
 * @param {Game} game
 * @param {Change[]} pending
 * @param {Pick<Action, "run" | "isOff">} hint
 * @returns {Action[]}
 */
export function actionsIn(game, pending, hint) {
  const isPlaying = ownPlayers(game).length > 0;
  const unlessBusy = (/** @type {Action[]} */ actions) =>
    actions.map((action) => ({ ...action, isOff: action.isOff || pending.length > 0 }));

  if (game.status === "waiting") return unlessBusy(beforeStart(game));
  if (isOver(game)) return [...unlessBusy(isPlaying ? rematch(game) : []), ...links(game)];
  if (!isPlaying) return [];
  const offers = game.offer ? answers(game, game.offer) : proposals(game);
  const hints = game.hints && !game.offer ? [{ label: "Hint", ...hint }] : [];
  // Giving up does not wait for a move that is still on its way.
  const isEnding = pending.some(({ kind }) => kind === "resign" || kind === "abort");
  return [...unlessBusy(offers), ...hints, ...endings(game).map((action) => ({ ...action, isOff: isEnding }))];
}

/** @type {(game: Game) => Action[]} */
function beforeStart(game) {
  if (isChallenged(game)) return [{ label: "Decline", run: () => abortGame(game) }];
  if (ownPlayers(game).length === 0) return [];
  const question = "Cancel this game? Its invitation will stop working.";
  return [{ label: "Cancel game", question, run: () => cancelGame(game) }];
}

/** @type {(game: Game, offer: NonNullable<Game["offer"]>) => Action[]} */
function answers(game, { kind, player }) {
  function withdraw() {
    amendOffer(game, kind, { isWithdrawn: true });
    clearOffer(game);
  }
  if (ownPlayers(game).includes(player)) return [{ label: "Withdraw", run: withdraw }];
  return [
    { label: "Accept", run: () => acceptOffer(game, kind), isPrimary: true },
    { label: "Decline", run: () => clearOffer(game) },
  ];
}

/** @type {(game: Game, kind: OfferKind, label: string) => Action} */
const offer = (game, kind, label) => ({
  label,
  run: () => makeOffer(game, kind),
  isOff: mayOffer(game, kind) !== "now",
});

/** @type {(game: Game) => Action[]} */
function proposals(game) {
  const own = ownPlayers(game);
  const actions = [];
  if (!game.rated && !game.tournament_id) {
    const undo = offer(game, "undo", "Undo");
    actions.push({ ...undo, isOff: undo.isOff || !game.moves.some((move) => own.includes(move.player)) });
  }
  if (hasRemoteOpponent(game)) actions.push(offer(game, "draw", "Offer draw"));
  if (own.length === 2) actions.push({ ...offer(game, "draw", "Draw"), question: "End this game as a draw?" });
  return actions;
}

/** @type {(game: Game) => Action[]} */
function endings(game) {
  const own = ownPlayers(game);
  const loser = own.length === 2 && game.turn ? game.turn : game.players[own[0] - 1];
  const winner = game.players[2 - loser.number];
  const question = own.length === 2 ? `Resign for ${nameOf(loser)}? ${nameOf(winner)} will win.` : "Resign this game?";
  const resignation = { label: "Resign", question, run: () => resign(game, loser.number) };
  if (game.moves.length >= 2 || game.tournament_id || game.offer || !hasRemoteOpponent(game)) return [resignation];
  const abort = { label: "Abort", question: "Abort this game? It will count for nothing.", run: () => abortGame(game) };
  return [resignation, abort];
}

/** @type {(game: Game) => Action[]} */
function rematch(game) {
  if (game.rematch_id || game.tournament_id || game.players.length < 2) return [];
  return game.offer ? answers(game, game.offer) : [{ ...offer(game, "rematch", "Rematch"), isPrimary: true }];
}

/** @type {(game: Game) => Action[]} */
function links({ id, rematch_id, tournament_id, moves }) {
  const link = (/** @type {string} */ label, /** @type {string} */ hash, isPrimary = true) => [
    { label, run: () => location.assign(hash), isPrimary },
  ];
  return [
    ...(rematch_id ? link("Go to the rematch", `#/games/${rematch_id}`) : []),
    ...(tournament_id ? link("Standings", `#/tournaments/${tournament_id}`) : []),
    ...(moves.length ? link("Review", `#/games/${id}/review`, false) : []),
  ];
}
