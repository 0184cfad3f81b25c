// What the game screen says. Later servers may add offer kinds and phrases, so each has a fallback.

/** @import { Analysis, Cell, Game } from "noughts-api" */
/** @import { Change } from "../state/outbox.js" */
/** @import { Passing } from "./game.js" */

import { mayOffer, offersMade } from "../state/offers.js";
import { isChallenged, isOver, ownPlayers, yourNumber } from "../state/seats.js";
import { describeCell, describeStatus, isolate, nameOf } from "../ui/words.js";

/** @type {Record<string, string | undefined>} */
const OFFERS = { draw: "offered a draw", undo: "asked to take back a move", rematch: "offered a rematch" };

/** @type {Record<string, string | undefined>} */
const OFFERED = { draw: "the draw", undo: "to take back the move", rematch: "the rematch" };

/** @type {Record<string, string | undefined>} */
const SENDING = { move: "Sending your move…", join: "Joining…", resign: "Resigning…" };

/** @param {string} phrase Such as `good_luck`. */
export const describePhrase = (phrase) => phrase[0].toUpperCase() + phrase.slice(1).replaceAll("_", " ");

/**
 * Never "Your turn" while the reader is waiting for the server.
 * @param {Game} game
 * @param {Change[]} pending
 */
export function describeHeading(game, pending) {
  const kind = pending.at(-1)?.kind;
  if (kind === "move" && game.players.some((player) => player.computer)) return "Waiting for the computer…";
  if (kind && !isOver(game)) return SENDING[kind] ?? "Waiting for the server…";
  return isChallenged(game) ? `${nameOf(game.players[0])} challenges you` : describeStatus(game, yourNumber(game));
}

/** @param {Game} game */
export function describeLastMove({ moves, players }) {
  const move = moves.at(-1);
  return move ? `${nameOf(players[move.player - 1])} played ${describeCell(move)}.` : "";
}

/**
 * Why the reader cannot play this cell, or nothing if they can.
 * @param {Game} game
 * @param {Cell} cell
 * @param {Change[]} pending
 */
export function describeObstacle(game, { row, column }, pending) {
  const own = ownPlayers(game);
  const owner = game.players.find((player) => player.symbol === game.board[row - 1][column - 1]);
  if (owner?.number === yourNumber(game) && owner) return "You have that cell already.";
  if (owner) return `That cell is taken by ${nameOf(owner)} (${isolate(owner.symbol)}).`;
  if (!game.turn) return isOver(game) ? "The game is over." : "The game has not started yet.";
  // The heading says what the page is waiting for.
  if (pending.length) return "";
  if (own.length === 0) return "You are watching this game.";
  return own.includes(game.turn.number) ? "" : `Wait for ${nameOf(game.turn)} to move.`;
}

/**
 * What the reader has lost between two versions, which the newer one alone would not show.
 * @param {Game} before
 * @param {Game} after
 */
export function describeUpset(before, after) {
  const you = yourNumber(after);
  if (before.status === "waiting" && !before.opponent && after.turn && ownPlayers(after).length === 0) {
    return "Somebody else took the seat first. You are watching.";
  }
  const hasPlayedOn = after.turn && after.moves.length > before.moves.length && after.moves.at(-1)?.player !== you;
  if (!you || before.offer?.player !== you || !hasPlayedOn) return "";
  return `${nameOf(after.players[2 - you])} played on, which declines your offer.`;
}

/**
 * The one thing that most needs saying under the board.
 * @param {Game} game
 * @param {Passing} passing
 * @param {boolean} hasRemark Then there is room only for an offer, whose buttons make no sense without it.
 */
export function describeNews(game, { aimed, analysis, wantsHint }, hasRemark) {
  if (aimed) return `Tap the cell again to play it. ${describeOffer(game)}`.trim();
  if (game.offer || hasRemark) return describeOffer(game);
  if (wantsHint) return analysis ? describeHint(analysis) : "Looking for a good move…";
  return describeEndedOffer(game) || describeLastPhrase(game);
}

/** @param {Game} game */
function describeOffer(game) {
  const { offer, players } = game;
  if (!offer) return "";
  const who = offer.player === yourNumber(game) ? "You have" : `${nameOf(players[offer.player - 1])} has`;
  return `${who} ${OFFERS[offer.kind] ?? "made an offer"}.`;
}

/** @param {Game} game */
function describeEndedOffer(game) {
  const you = yourNumber(game);
  const ended = Object.entries(offersMade(game)).flatMap(([kind, made]) => (made?.endedAt ? { kind, ...made } : []));
  const last = ended.sort((a, b) => a.version - b.version).at(-1);
  if (!you || !last || game.rematch_id) return "";
  const what = last.isWithdrawn
    ? "You withdrew your offer."
    : `${nameOf(game.players[2 - you])} declined ${OFFERED[last.kind] ?? "your offer"}.`;
  if (last.kind !== "rematch") return `${what} You can ask again after a move.`;
  return mayOffer(game, "rematch") === "soon" ? `${what} You can ask again in a minute.` : what;
}

/** @param {Game} game */
function describeLastPhrase(game) {
  const last = game.messages?.at(-1);
  if (!last || last.player === yourNumber(game) || game.moves.length - last.ply > 1) return "";
  return `${nameOf(game.players[last.player - 1])} says “${describePhrase(last.phrase)}”.`;
}

/** @param {Analysis} analysis */
function describeHint({ best, outcome, plies }) {
  const ownMoves = Math.ceil((plies ?? 0) / 2);
  const wins = ownMoves === 1 ? "It wins at once." : `It forces a win${ownMoves ? ` in ${ownMoves} moves` : ""}.`;
  const prospects = {
    win: wins,
    draw: "With best play, it is a draw.",
    loss: "Every move loses against best play.",
    unknown: "It looks best, but nothing is proved.",
  };
  return `Try ${describeCell(best)}. ${prospects[outcome]}`;
}
