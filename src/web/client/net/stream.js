// Holds a stream of events open. It is read with `fetch`, because EventSource cannot send a token.

/** @import { Token } from "../noughts.js" */
/** @import { Connection } from "./connection.js" */

import { mayPass } from "./problem.js";
import { asProblem, open, prepare, silence } from "./request.js";
import { pause, whileVisible, within } from "./signals.js";

const PING_SECONDS = 2;
/** Two pings missed, and some slack. */
const SILENT_SECONDS = 5;
const POLL_MS = 3000;

/**
 * @typedef {object} Source
 * @property {string} path
 * @property {object} query
 * @property {Token} [token]
 * @property {(name: string, data: any, isWhole: boolean) => void} onEvent `isWhole` if none has been missed.
 * @property {(isLive: boolean) => Promise<unknown>} catchUp Reads what missed events would have brought.
 * @property {(error: unknown) => void} onRefused
 */

/**
 * Opens the stream again whenever it ends, fails or falls silent, and reads for as long as it is not open.
 * @param {Connection} connection
 * @param {Source} source
 * @param {AbortSignal} signal
 */
export async function keepUp(connection, source, signal) {
  let [isLive, isWhole, openings] = [false, false, 0];
  let givesUpAt = Date.now() + connection.settings.retrySeconds * 1000;

  /** @param {unknown} error */
  function fail(error) {
    // A sign-in provider that has given a token before may be having an outage of its own.
    if (openings && asProblem(error).code === "no_token") return;
    if (!signal.aborted && (!mayPass(asProblem(error)) || Date.now() > givesUpAt)) source.onRefused(error);
  }

  async function catchUp() {
    const [wasLive, opening] = [isLive, openings];
    await source.catchUp(isLive).then(() => {
      givesUpAt = Infinity;
      if (wasLive && isLive && opening === openings) isWhole = true;
    }, fail);
  }

  whileVisible(signal, async (shown) => {
    let failures = 0;
    /** @type {(name: string, data: any) => void} */
    function onEvent(name, data) {
      // Headers alone prove nothing: a proxy may be holding the rest back.
      if (!isLive) {
        if (failures) connection.retryNow();
        [isLive, failures, openings] = [true, 0, openings + 1];
        connection.setTrouble(shown);
        catchUp();
      }
      if (name === "ping") connection.clock.note(data.now);
      source.onEvent(name, data, isWhole);
    }
    shown.addEventListener("abort", () => {
      isLive = isWhole = false;
      connection.setTrouble(shown);
    });
    while (!shown.aborted) {
      const read = (/** @type {string=} */ token) => readEvents(connection, source, token, onEvent, shown);
      const problem = asProblem(await connection.authorised(source.token, read).catch((error) => error));
      if (shown.aborted) return;
      isLive = isWhole = false;
      connection.setTrouble(shown, problem);
      fail(problem);
      await connection.backOff(problem, ++failures, shown);
    }
  });
  globalThis.addEventListener?.("online", () => connection.retryNow(), { signal });

  if (!globalThis.document?.hidden) await pause(POLL_MS, signal);
  for (; !signal.aborted; await pause(POLL_MS, signal)) if (!isWhole) await catchUp();
}

/**
 * @param {Connection} connection
 * @param {Source} source
 * @param {string | undefined} token
 * @param {(name: string, data: any) => void} onEvent
 * @param {AbortSignal} signal
 * @returns {Promise<never>}
 */
async function readEvents({ settings, clock }, { path, query }, token, onEvent, signal) {
  const reading = within(signal);
  let quietSeconds = 0;
  // Counting ticks keeps the time for which a dialog blocks the page from passing for silence.
  const watchdog = setInterval(() => ++quietSeconds > SILENT_SECONDS && reading.abort(), 1000);
  try {
    const request = prepare(settings.url, { method: "GET", path, query: { ...query, ping: PING_SECONDS } }, { token });
    const reader = (await open(request, clock, reading.signal)).body?.getReader();
    const decoder = new TextDecoder();
    for (let rest = "", chunk; (chunk = await reader?.read()) && !chunk.done && !signal.aborted; ) {
      quietSeconds = 0;
      const events = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        // The server puts an event's data on one line.
        const [name, data] = [/(?:^|\n)event: ?(\w+)/, /(?:^|\n)data:([^\n]+)/].map((field) => field.exec(event)?.[1]);
        if (data) onEvent(name ?? "game", JSON.parse(data));
      }
    }
    throw new Error("the stream ended");
  } catch (error) {
    throw reading.signal.aborted ? silence() : asProblem(error);
  } finally {
    clearInterval(watchdog);
    reading.abort();
  }
}
