// What the client says. Later servers may add end reasons, offer kinds and error codes, so each has a fallback.

/** @import { Analysis, Game, GameSummary, Player } from "noughts-api" */

import { formatSeconds } from "./clock.js";
import { ApiError } from "./request.js";

/** @type {Record<string, string | undefined>} */
const ENDINGS = { resignation: " by resignation", timeout: " on time", agreement: " by agreement" };

/** @type {Record<string, string | undefined>} */
const OFFERS = { draw: "offered a draw", undo: "asked to take back a move", rematch: "offered a rematch" };

/**
 * Where the server's `detail` is addressed to a programmer.
 * @type {Record<string, string | undefined>}
 */
const ERRORS = {
  version_mismatch: "The game changed just then, so nothing was done. Look again.",
  invalid_token: "This browser no longer holds a seat in this game.",
  storage_unavailable: "The server cannot save games just now. Try again shortly.",
  internal: "Something went wrong on the server. Try again.",
};

/**
 * Isolated, so that a right-to-left name cannot reorder the sentence around it.
 * @param {Player} player
 */
export const nameOf = (player) => `\u2068${player.name}\u2069`;

/** @param {GameSummary} game */
export function describeRules({ rows, columns, win_length, turn_seconds }) {
  const clock = turn_seconds ? ` · ${formatSeconds(turn_seconds)}\u00a0a\u00a0move` : "";
  return `${rows}×${columns} · ${win_length} in a row${clock}`;
}

/**
 * @param {Game} game
 * @param {number} [you] The reader's player number, if they play just one side.
 */
export function describeStatus(game, you) {
  const how = ENDINGS[game.end_reason ?? ""] ?? "";
  if (game.turn) return game.turn.number === you ? "Your turn" : `${nameOf(game.turn)}’s turn`;
  if (game.winner) return game.winner.number === you ? `You win${how}` : `${nameOf(game.winner)} wins${how}`;
  if (game.status === "draw") return `A draw${how}`;
  return you ? "Waiting for a player" : `${nameOf(game.players[0])} invites you to play`;
}

/** @param {Game} game */
export function describeLastMove({ moves, players }) {
  const move = moves.at(-1);
  return move ? `${nameOf(players[move.player - 1])} played row ${move.row}, column ${move.column}.` : "";
}

/**
 * @param {Game} game
 * @param {number} [you]
 */
export function describeOffer({ offer, players }, you) {
  if (!offer) return "";
  const who = offer.player === you ? "You have" : `${nameOf(players[offer.player - 1])} has`;
  return `${who} ${OFFERS[offer.kind] ?? "made an offer"}.`;
}

/** @param {Analysis} analysis */
export function describeHint({ best, outcome, plies }) {
  const ownMoves = Math.ceil((plies ?? 0) / 2);
  const wins = ownMoves === 1 ? "It wins at once." : `It forces a win${ownMoves ? ` in ${ownMoves} moves` : ""}.`;
  const prospects = {
    win: wins,
    draw: "With best play, it is a draw.",
    loss: "Every move loses against best play.",
    unknown: "It looks best, but nothing is proved.",
  };
  return `Try row ${best.row}, column ${best.column}. ${prospects[outcome]}`;
}

/**
 * Anything but an ApiError is a fault in this client, and is thrown on.
 * @param {unknown} error
 */
export function describeError(error) {
  if (!(error instanceof ApiError)) throw error;
  return ERRORS[error.problem?.code ?? ""] ?? error.message;
}
