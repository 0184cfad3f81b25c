// Keeps up with a game, through dropped connections and restarts of the server.

/** @import { Game } from "noughts-api" */

import { openEvents, readGame } from "./api.js";
import { ApiError, backoffMs } from "./request.js";

const HIDDEN_POLL_MS = 3000;

/**
 * @typedef {object} Follower
 * @property {(game: Game) => void} onGame May be given a version that it has seen, or an older one.
 * @property {(isConnected: boolean) => void} onConnection
 * @property {() => void} onGone
 */

/**
 * EventSource gives up for good on any status but 200, and does not say which it got. So each connection
 * starts with a plain read, which tells a removed game from an outage and also brings the server's time.
 * @param {string} id
 * @param {Follower} follower
 * @param {AbortSignal} signal Stops following.
 */
export function follow(id, { onGame, onConnection, onGone }, signal) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;
  let failures = 0;
  let generation = 0;

  function disconnect() {
    generation++;
    stream?.close();
    clearTimeout(timer);
  }

  function retry(atLeastMs = 0) {
    disconnect();
    onConnection(false);
    timer = setTimeout(connect, Math.max(atLeastMs, backoffMs(++failures)));
  }

  async function connect() {
    disconnect();
    const started = generation;
    const answer = await readGame(id).catch((/** @type {ApiError} */ error) => error);
    if (started !== generation) return;
    if (answer instanceof ApiError) {
      return answer.problem?.code === "game_not_found" ? onGone() : retry(answer.retryAfterMs);
    }
    // Over HTTP/1.1 all tabs share six connections to a server, so a hidden tab does not hold one.
    if (document.hidden) timer = setTimeout(connect, HIDDEN_POLL_MS);
    else listen();
    onGame(answer);
  }

  function listen() {
    stream = openEvents(id);
    stream.onopen = () => {
      failures = 0;
      onConnection(true);
    };
    stream.onmessage = (event) => onGame(JSON.parse(event.data));
    stream.onerror = () => retry();
    stream.addEventListener("gone", () => {
      disconnect();
      onGone();
    });
  }

  signal.addEventListener("abort", disconnect);
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  connect();
}
