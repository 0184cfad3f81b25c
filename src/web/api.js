// The calls that the client makes. URLs are relative to the page, so it works under any path prefix.

/** @import { Analysis, Game, Join, Lobby, Move, NewGame, OfferKind, Status } from "noughts-api" */
/** @import { Options } from "./request.js" */

import { request } from "./request.js";

/** @typedef {Pick<Options, "token" | "version">} Authority */

/** @type {(setup: NewGame) => Promise<Game>} */
export const createGame = (setup) => request("POST", "games", { body: setup });

/** @type {(id: string, player: Join) => Promise<Game>} */
export const joinGame = (id, player) => request("POST", `games/${id}/players`, { body: player });

/** @type {(id: string) => Promise<Game>} */
export const readGame = (id) => request("GET", `games/${id}`);

/** @type {(status: Status) => Promise<Lobby>} */
export const listGames = (status) => request("GET", `games?status=${status}`);

/** @type {(id: string, ply: number) => Promise<Analysis>} */
export const analyse = (id, ply) => request("GET", `games/${id}/analysis?ply=${ply}`);

/** @type {(id: string, move: Move, authority: Authority) => Promise<Game>} */
export const playMove = (id, move, authority) => request("POST", `games/${id}/moves`, { ...authority, body: move });

/** @type {(id: string, action: OfferKind | "resign", authority: Authority) => Promise<Game>} */
export const act = (id, action, authority) => request("POST", `games/${id}/${action}`, authority);

/** @type {(id: string, authority: Authority) => Promise<Game>} */
export const clearOffer = (id, authority) => request("DELETE", `games/${id}/offer`, authority);

/** @type {(id: string, authority: Authority) => Promise<void>} */
export const removeGame = (id, authority) => request("DELETE", `games/${id}`, authority);

/** @type {(id: string) => EventSource} */
export const openEvents = (id) => new EventSource(`games/${id}/events`);
