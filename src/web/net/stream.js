// Holds a stream of events open. It is read with `fetch`, because EventSource cannot send a key.

import { notePing } from "./clock.js";
import { backOff, isRefusal, retryNow, setTrouble } from "./connection.js";
import { ApiError, open } from "./request.js";

const PING_SECONDS = 2;
/** Two pings missed, and some slack. */
const SILENT_SECONDS = 5;

/**
 * @typedef {object} Source
 * @property {string} url
 * @property {string} [token]
 */

/**
 * @typedef {object} Listener
 * @property {(name: string, data: any) => void} onEvent An unnamed event's name is empty.
 * @property {(isLive: boolean) => void} onLive Events may have been missed before each `true`.
 * @property {() => void} onRefused Its game or its key has probably gone.
 */

/**
 * Opens the stream again whenever it ends, fails or falls silent.
 * @param {Source} source
 * @param {Listener} listener
 * @param {AbortSignal} signal Closes it for good.
 */
export async function holdStream(source, { onEvent, onLive, onRefused }, signal) {
  const owner = Symbol();
  let failures = 0;
  signal.addEventListener("abort", () => setTrouble(owner, undefined));

  function onFirstText() {
    if (failures > 0) retryNow();
    failures = 0;
    setTrouble(owner, undefined);
    onLive(true);
  }

  while (!signal.aborted) {
    const error = await readUntilBroken(source, onFirstText, onEvent, signal);
    if (signal.aborted) return;
    setTrouble(owner, isRefusal(error) ? undefined : error);
    onLive(false);
    if (isRefusal(error)) onRefused();
    await backOff(error, ++failures, signal);
  }
}

/**
 * @param {Source} source
 * @param {() => void} onFirstText Headers alone prove nothing: a proxy may be holding the rest back.
 * @param {Listener["onEvent"]} onEvent
 * @param {AbortSignal} signal
 * @returns {Promise<ApiError>} Why it ended.
 */
async function readUntilBroken({ url, token }, onFirstText, onEvent, signal) {
  const silence = new AbortController();
  let quietSeconds = 0;
  // Counting ticks keeps the time for which a dialog blocks the page from passing for silence.
  const watchdog = setInterval(() => ++quietSeconds > SILENT_SECONDS && silence.abort(), 1000);
  try {
    const call = { url: `${url}${url.includes("?") ? "&" : "?"}ping=${PING_SECONDS}`, token };
    const response = await open(call, "text/event-stream", AbortSignal.any([signal, silence.signal]));
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    /** @type {string | undefined} */
    let unfinished;
    for (let chunk; (chunk = await reader?.read()) && !chunk.done && !signal.aborted; ) {
      quietSeconds = 0;
      if (unfinished === undefined) onFirstText();
      const events = ((unfinished ?? "") + chunk.value).split("\n\n");
      unfinished = events.pop();
      for (const event of events) deliver(event, onEvent);
    }
    return new ApiError();
  } catch (error) {
    return error instanceof ApiError ? error : new ApiError({ isSilence: silence.signal.aborted });
  } finally {
    clearInterval(watchdog);
    silence.abort();
  }
}

/**
 * The server puts an event's data on one line.
 * @param {string} event
 * @param {Listener["onEvent"]} onEvent
 */
function deliver(event, onEvent) {
  const lines = event.split("\n");
  const field = (/** @type {string} */ start) => lines.find((line) => line.startsWith(start))?.slice(start.length);
  const [name, data] = [field("event:")?.trim() ?? "", field("data:")];
  if (name === "ping" && data) notePing(JSON.parse(data).now);
  else if (data) onEvent(name, JSON.parse(data));
}
