// The changes that the client can make, each through the outbox.

/** @import { Cell, Game, Join, NewGame, NewTournament, OfferKind, Phrase, Tournament } from "noughts-api" */
/** @import { HeldAccount } from "./account.js" */
/** @import { Change } from "./outbox.js" */

import { account, keepAccount } from "./account.js";
import { awaited, send } from "./outbox.js";
import { tokenFor } from "./seats.js";

/**
 * The account's key. If there is no account yet, one is made: a guest, unless it is given a name.
 * @param {string} [name]
 * @returns {Promise<string>}
 */
export async function ensureKey(name) {
  const create = () => send({ kind: "account", method: "POST", url: "accounts", body: { name }, account: {} });
  return (account() ?? (await (awaited("account") ?? create()))).key;
}

/** @type {(held: HeldAccount, name: string) => Promise<unknown>} */
export const renameAccount = (held, name) =>
  send({ kind: "rename", method: "PATCH", url: "me", token: held.key, body: { name }, account: held });

/** @type {(held: HeldAccount) => Promise<unknown>} */
export const replaceKey = (held) => send({ kind: "key", method: "POST", url: "me/key", token: held.key, account: held });

/** @param {HeldAccount} held */
export async function removeAccount({ id, key }) {
  await send({ kind: "leave", method: "DELETE", url: "me", token: key, doneIf: "invalid_token" });
  if ((account()?.id ?? id) === id) keepAccount(undefined);
}

/** @type {(setup: NewGame, token: string | undefined) => Promise<Game>} */
export const createGame = (setup, token) =>
  send({ kind: "start", subject: setup.opponent ?? undefined, method: "POST", url: "games", body: setup, token });

/** @type {(id: string, player: Join, token: string | undefined) => Promise<Game>} */
export const joinGame = (id, player, token) =>
  send({ kind: "join", subject: id, method: "POST", url: `games/${id}/players`, body: player, token });

/**
 * @param {Game} game As the reader saw it.
 * @param {string} kind
 * @param {string} path
 * @param {Partial<Change>} rest
 */
function changeGame(game, kind, path, rest = {}) {
  const [url, version] = [`games/${game.id}${path}`, rest.premise && game.version];
  send({ kind, subject: game.id, method: "POST", url, token: tokenFor(game), version, ...rest });
}

/** @param {Game} game */
const position = ({ status, moves }) => ({ status, moves });
/** @param {Game} game */
const positionAndOffer = (game) => ({ ...position(game), offer: game.offer });

/** @type {(game: Game, cell: Cell) => void} */
export const playMove = (game, cell) => changeGame(game, "move", "/moves", { body: cell, premise: position(game) });

/**
 * Two offers of a draw or a rematch that cross are an agreement. Two requests to undo are about different moves.
 * @type {(game: Game, kind: OfferKind) => void}
 */
export const makeOffer = (game, kind) =>
  changeGame(game, kind, `/${kind}`, { premise: kind === "undo" ? positionAndOffer(game) : position(game) });

/**
 * This is the same call as offering, so without its premise it would make a new offer if this one had just gone.
 * @type {(game: Game, kind: OfferKind) => void}
 */
export const acceptOffer = (game, kind) => changeGame(game, "accept", `/${kind}`, { premise: positionAndOffer(game) });

/** @type {(game: Game) => void} */
export const clearOffer = (game) =>
  changeGame(game, "clear", "/offer", { method: "DELETE", premise: { offer: game.offer }, doneIf: "version_mismatch" });

/** @type {(game: Game, player: number) => void} */
export const resign = (game, player) => changeGame(game, "resign", "/resign", { body: { player } });

/** @type {(game: Game) => void} */
export const abortGame = (game) => changeGame(game, "abort", "/abort");

/** @type {(game: Game) => void} */
export const cancelGame = (game) =>
  changeGame(game, "cancel", "", { method: "DELETE", premise: position(game), doneIf: "game_not_found" });

/** @type {(game: Game, phrase: Phrase) => void} */
export const say = (game, phrase) => changeGame(game, "say", "/messages", { body: { phrase } });

/** @type {(setup: NewTournament, token: string) => Promise<Tournament>} */
export const createTournament = (setup, token) =>
  send({ kind: "tournament", method: "POST", url: "tournaments", body: setup, token });

/** @satisfies {Record<string, Partial<Change>>} */
const TOURNAMENT_CHANGES = {
  enter: { method: "POST", url: "/players" },
  withdraw: { method: "DELETE", url: "/players/me" },
  begin: { method: "POST", url: "/start" },
  remove: { method: "DELETE", url: "", doneIf: "tournament_not_found" },
};

/** @type {(id: string, kind: keyof typeof TOURNAMENT_CHANGES) => Promise<unknown>} */
export function changeTournament(id, kind) {
  const change = TOURNAMENT_CHANGES[kind];
  return send({ ...change, kind, subject: id, url: `tournaments/${id}${change.url}`, token: account()?.key });
}
