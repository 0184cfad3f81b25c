// Keeps a screen up to date through the tab's one stream, and by reading wherever that stream leaves a gap.

/** @import { Source } from "../net/stream.js" */

import { retryNow } from "../net/connection.js";
import { ApiError } from "../net/request.js";
import { holdStream } from "../net/stream.js";
import { account, accountChanged } from "./account.js";
import { gameArrived, gameGone, publish, publishGone } from "./games.js";
import { readAccountGames } from "./own-games.js";

const POLL_MS = 3000;

/** @returns {Source | undefined} */
export function accountStream() {
  const token = account()?.key;
  return token ? { url: "me/events", token } : undefined;
}

/**
 * Every screen calls this once.
 * @param {AbortSignal} signal Aborted on leaving the screen.
 * @param {object} needs
 * @param {() => Source | undefined} [needs.source] Asked again whenever a game comes or goes, or the account changes.
 * @param {(signal: AbortSignal) => Promise<unknown>} [needs.read] Reads what missed events would have brought.
 */
export function follow(signal, { source = accountStream, read } = {}) {
  let [streaming, reading] = [new AbortController(), new AbortController()];
  /** @type {Source | undefined} */
  let current;
  let isLive = false;
  let pollTimer = 0;

  async function catchUp() {
    clearTimeout(pollTimer);
    reading.abort();
    reading = new AbortController();
    const wanted = AbortSignal.any([signal, reading.signal]);
    const results = await Promise.allSettled([read?.(wanted), readAccountGames(wanted)]);
    if (wanted.aborted) return;
    const failures = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
    for (const failure of failures) if (!(failure instanceof ApiError)) reportError(failure);
    pollTimer = setTimeout(failures.length ? catchUp : poll, POLL_MS);
  }

  function poll() {
    const bringsAccount = current?.token === account()?.key;
    if (source() && !(isLive && bringsAccount)) catchUp();
    else pollTimer = setTimeout(poll, POLL_MS);
  }

  function connect() {
    // Over HTTP/1.1 all tabs share six connections to a server, so a hidden tab does not hold one.
    const next = document.hidden ? undefined : source();
    if (next?.url === current?.url && next?.token === current?.token) return;
    streaming.abort();
    [streaming, current, isLive] = [new AbortController(), next, false];
    if (next) holdStream(next, { onEvent, onLive, onRefused: catchUp }, AbortSignal.any([signal, streaming.signal]));
  }

  /** @param {boolean} isNowLive */
  function onLive(isNowLive) {
    isLive = isNowLive;
    // A stream starts with unfinished games only, so one that ended in the gap has to be read.
    if (isLive) catchUp();
  }

  function wake() {
    connect();
    catchUp();
  }

  signal.addEventListener("abort", () => clearTimeout(pollTimer));
  for (const channel of [gameArrived, gameGone, accountChanged]) channel.on(connect, signal);
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", retryNow, { signal });
  wake();
}

/**
 * @param {string} name
 * @param {any} data
 */
function onEvent(name, data) {
  if (name === "") publish(data);
  if (name === "gone") publishGone(data.id);
}
