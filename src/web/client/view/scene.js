// All that a game's view is drawn from.

/** @import { Analysis, Cell, Game, GameSummary, Presence } from "../api.js" */
/** @import { CallOptions, Noughts, Seen } from "../noughts.js" */
/** @import { Action } from "./buttons.js" */
/** @import { Say } from "./messages.js" */
/** @import { Offers } from "./offers.js" */

import { UNCONDITIONAL } from "../net/premise.js";

/** @typedef {{ kind: string, args: any[], player?: number }} Act The name of a client's method, and its arguments. */
/**
 * @typedef {object} Scene
 * @property {Game} game
 * @property {number[]} own The players that the reader acts for: none for a watcher, both at a shared screen.
 * @property {boolean} isChallenged
 * @property {Act[]} pending Sent, and not yet answered.
 * @property {Presence} [presence]
 * @property {string} [status] In place of the usual words.
 * @property {string} [news] Said if nothing else needs to be.
 * @property {{ text: string, analysis?: Analysis }} [hint]
 * @property {Action[]} [actions] The page's own.
 */
/**
 * @typedef {object} Host
 * @property {Say} say
 * @property {() => number} now
 * @property {Offers} offers
 * @property {(act: Act) => void} send
 * @property {() => void} redraw
 * @property {(account: string) => string} [linkTo]
 */

/** @param {Pick<GameSummary, "status">} game */
export const isOver = ({ status }) => status === "won" || status === "draw";

/**
 * The reader's number, if they play just one side.
 * @param {Pick<Scene, "own">} scene
 */
export const youIn = ({ own }) => (own.length === 1 ? own[0] : undefined);

/** @param {{ game: GameSummary, own: number[] }} scene */
export const isRemote = ({ game, own }) => own.length === 1 && game.players.every((player) => !player.computer);

/** @type {(game: GameSummary, seat: number | undefined, account: string | undefined) => number[]} */
export function playersOf({ access, players }, seat, account) {
  const isShared = access === "link" && players.length === 2;
  const own = players.filter((player) => isShared || player.number === seat || player.account === account);
  return own.flatMap((player) => (player.computer ? [] : player.number));
}

/** @type {(kind: string, game: Seen, ...rest: (Cell | string)[]) => Act} */
export const act = (kind, { id, version, status, moves, offer }, ...rest) => ({
  kind,
  args: [UNCONDITIONAL.includes(kind) ? id : { id, version, status, moves, offer }, ...rest],
});

/** @type {(noughts: Noughts, act: Act, options: CallOptions) => Promise<any>} */
export const perform = (noughts, { kind, args, player }, options) =>
  Reflect.get(noughts, kind)(...args, player ? { ...options, player } : options);
