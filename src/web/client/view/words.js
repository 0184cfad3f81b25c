// Chooses what to say of a game. Later servers may add reasons and kinds, so each has a fallback.

/** @import { Cell, Game, GameSummary } from "../api.js" */
/** @import { Say } from "./messages.js" */
/** @import { Host, Scene } from "./scene.js" */

import { Problem } from "../net/problem.js";
import { isolate } from "./dom.js";
import { isOver, youIn } from "./scene.js";

/** A refusal is left on the page for at least as long as this, unless the reader presses again. */
export const READING_MS = 3000;

/** @type {(game: GameSummary, number: number | null) => { name: string | undefined }} */
function named({ players }, number) {
  const player = players.find((one) => one.number === number);
  return { name: player && isolate(player.name) };
}

/** @type {(say: Say, game: GameSummary, you?: number) => string} */
export function describeStatus(say, game, you) {
  const { turn, opponent } = game;
  if (turn) return say(turn.number === you ? "your_turn" : "their_turn", named(game, turn.number));
  if (game.voided) return say("voided", { result: describeResult(say, game, you) });
  if (isOver(game)) return describeResult(say, game, you);
  if (you) return say(opponent ? "awaiting_answer" : "awaiting_player");
  return say(opponent ? "challenges" : "invites", named(game, 1));
}

/** @type {(say: Say, game: GameSummary, you?: number) => string} */
function describeResult(say, game, you) {
  const { winner, end_reason: reason, end_detail: detail } = game;
  const ender = named(game, game.ended_by);
  const how = say(`by_${detail}`, ender) || say(`by_${reason}`);
  if (winner) return say(winner.number === you ? "you_win" : "they_win", { ...named(game, winner.number), how });
  if (reason !== "aborted") return say("drawn", { how });
  return (detail !== "called_off" || ender.name ? say(`aborted_${detail}`, ender) : "") || say("aborted");
}

/**
 * Never "Your turn" while the reader is waiting for the server.
 * @type {(say: Say, scene: Scene) => string}
 */
export function describeHeading(say, scene) {
  const { game, pending, isChallenged, status } = scene;
  const kind = pending.at(-1)?.kind;
  if (kind === "move" && game.players.some((player) => player.computer)) return say("thinking");
  if (kind && !isOver(game)) return say(`sending_${kind}`) || say("sending");
  return isChallenged ? say("challenges_you", named(game, 1)) : (status ?? describeStatus(say, game, youIn(scene)));
}

/** @type {(say: Say, game: Game) => string} */
export function describeLastMove(say, game) {
  const move = game.moves.at(-1);
  return move ? say("played", { ...move, ...named(game, move.player) }) : "";
}

/**
 * Why the reader cannot play this cell, or nothing if they can.
 * @type {(say: Say, scene: Scene, cell: Cell) => string}
 */
export function describeObstacle(say, scene, { row, column }) {
  const { game, own, pending } = scene;
  const owner = game.players.find((player) => player.symbol === game.board[row - 1][column - 1]);
  if (owner && owner.number === youIn(scene)) return say("cell_yours");
  if (owner) return say("cell_taken", { ...named(game, owner.number), symbol: isolate(owner.symbol) });
  if (!game.turn) return say(isOver(game) ? "game_over" : "game_not_started");
  if (pending.length || own.includes(game.turn.number)) return "";
  return say(own.length ? "wait_for" : "watching", named(game, game.turn.number));
}

/**
 * What has been lost since an earlier version, which this one alone would not show.
 * @type {(say: Say, scene: Scene, before: Game, hasCleared: boolean) => { remark?: string, note?: string }}
 */
export function describeUpset(say, scene, before, hasCleared) {
  const [{ game, own, pending }, you] = [scene, youIn(scene)];
  const wasOpen = before.status === "waiting" && !before.opponent;
  if (wasOpen && game.turn && !own.length && !pending.length) return { remark: say("game_full") };
  if (!you || !before.offer || game.offer || game.status !== before.status || game.rematch_id) return {};
  const [isOwn, them, added] = [before.offer.player === you, named(game, 3 - you), game.moves.length - before.moves.length];
  if (added > 0 && game.moves[before.moves.length].player === you) return { note: say("you_played_on") };
  if (added > 0 && isOwn) return { remark: say("they_played_on", them) };
  return added >= 0 && !isOwn && !hasCleared ? { note: say("they_withdrew", them) } : {};
}

/** @type {(say: Say, game: GameSummary, you?: number) => string} */
export function describeOffer(say, game, you) {
  const { offer } = game;
  return offer ? say(`${offer.player === you ? "you" : "they"}_offer_${offer.kind}`, named(game, offer.player)) : "";
}

/** @type {(host: Pick<Host, "say" | "offers" | "now">, game: Game, you?: number) => string} */
export function describeEndedOffer({ say, offers, now }, game, you) {
  const last = offers.lastEnded(game);
  if (!you || !last) return "";
  const what = say(last.isWithdrawn ? "you_withdrew" : `declined_${last.kind}`, named(game, 3 - you));
  if (last.kind !== "rematch") return `${what} ${say("again_after_move")}`;
  return offers.mayMake(game, last.kind, now()) === "soon" ? `${what} ${say("again_in_a_minute")}` : what;
}

/**
 * Anything but a Problem is a fault in the page, and is thrown on.
 * @type {(say: Say, error: unknown) => string}
 */
export function describeError(say, error) {
  if (!(error instanceof Problem)) throw error;
  return say(`${error.reason}`) || say(error.code) || error.detail;
}
