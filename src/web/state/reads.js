// What the client asks of the server. Each read is repeated until it is answered or its signal is aborted.

/** @import { Account, Analysis, Game, Leaderboard, Lobby, Review, Tally, Tournament } from "noughts-api" */
/** @import { Call } from "../net/request.js" */

import { insist } from "../net/connection.js";
import { codeOf, request } from "../net/request.js";
import { account, dropKey, keepAccount } from "./account.js";
import { publish, publishGone } from "./games.js";

/** @typedef {Record<string, string | number | null | undefined>} Query */

/** The computer may have to wait its turn, and a review judges every move of a game. */
const THINKING_MS = 60_000;

/**
 * @param {string} path
 * @param {Query} query
 * @param {AbortSignal | undefined} signal
 * @param {Pick<Call, "token" | "heldMs">} [rest]
 */
function read(path, query, signal, rest) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const url = given.length ? `${path}?${new URLSearchParams(given)}` : path;
  return insist((attempt) => request({ url, ...rest }, attempt), signal);
}

/** @type {(path: string, query: Query, signal?: AbortSignal) => Promise<any>} */
async function readAsAccount(path, query, signal) {
  const key = account()?.key;
  try {
    return await read(path, query, signal, { token: key });
  } catch (error) {
    if (codeOf(error) === "invalid_token") dropKey(key);
    throw error;
  }
}

/**
 * Also publishes the game, or that it is gone.
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<Game | undefined>}
 */
export async function readGame(id, signal) {
  try {
    const game = await read(`games/${id}`, {}, signal);
    publish(game);
    return game;
  } catch (error) {
    if (codeOf(error) !== "game_not_found") throw error;
    publishGone(id);
  }
}

/**
 * Also keeps its name, which another device may have changed.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Account>}
 */
export async function readMe(signal) {
  const me = await readAsAccount("me", {}, signal);
  const held = account();
  if (held && held.id === me.id && held.name !== me.name) keepAccount({ ...held, name: me.name });
  return me;
}

/** @type {(key: string, signal: AbortSignal) => Promise<Account>} */
export const readOwnerOf = (key, signal) => read("me", {}, signal, { token: key });

/** @type {(id: string, signal: AbortSignal) => Promise<Account>} */
export const readAccount = (id, signal) => read(`accounts/${id}`, {}, signal);

/** @type {(id: string, other: string, signal: AbortSignal) => Promise<Tally>} */
export const readVersus = (id, other, signal) => read(`accounts/${id}/versus/${other}`, {}, signal);

/** @type {(query: Query, signal: AbortSignal) => Promise<Lobby>} */
export const listGames = (query, signal) => read("games", query, signal);

/** @type {(query: Query, signal: AbortSignal) => Promise<Lobby>} */
export const listMyGames = (query, signal) => readAsAccount("me/games", query, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<Analysis>} */
export const readAnalysis = (id, signal) => read(`games/${id}/analysis`, {}, signal, { heldMs: THINKING_MS });

/** @type {(id: string, signal: AbortSignal) => Promise<Review>} */
export const readReview = (id, signal) => read(`games/${id}/review`, {}, signal, { heldMs: THINKING_MS });

/** @type {(query: Query, signal: AbortSignal) => Promise<Leaderboard>} */
export const readLeaderboard = (query, signal) => read("leaderboard", query, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<Tournament>} */
export const readTournament = (id, signal) => read(`tournaments/${id}`, {}, signal);

/** @type {(id: string, query: Query, signal: AbortSignal) => Promise<Lobby>} */
export const listTournamentGames = (id, query, signal) => readAsAccount(`tournaments/${id}/games`, query, signal);
