// Waits for an opponent. A seek is not in the outbox: it must end when its page does.

/** @import { Game, Seek } from "noughts-api" */

import { insist } from "../net/connection.js";
import { randomKey, request } from "../net/request.js";
import { publish } from "./games.js";

const WAIT_SECONDS = 25;

/**
 * If the page goes just as the pair is made, the game is still among the account's games.
 * @param {Seek} terms
 * @param {string} token The account's key.
 * @param {AbortSignal} signal Withdraws the seek.
 * @returns {Promise<Game>}
 */
export async function seek(terms, token, signal) {
  const call = { url: "seeks", token, body: { ...terms, wait: WAIT_SECONDS }, heldMs: WAIT_SECONDS * 1000 };
  for (;;) {
    const key = randomKey();
    const game = await insist((attempt) => request({ ...call, method: "POST", key }, attempt), signal);
    if (!game) continue;
    publish(game);
    return game;
  }
}
