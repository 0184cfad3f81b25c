/**
 * A controller that is also aborted with this signal. Abort it when done. Safari 16 has no `AbortSignal.any`.
 * @param {AbortSignal} [parent]
 */
export function within(parent) {
  const controller = new AbortController();
  const abort = () => controller.abort(parent?.reason);
  if (parent?.aborted) abort();
  else parent?.addEventListener("abort", abort);
  controller.signal.addEventListener("abort", () => parent?.removeEventListener("abort", abort));
  return controller;
}

/**
 * Waits that long, or until the signal is aborted.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resume) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resume();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", end);
  });
}

/**
 * Runs `hold` anew each time that the page is shown. All tabs share six connections, so a hidden one holds none.
 * @param {AbortSignal} signal
 * @param {(shown: AbortSignal) => void} hold
 */
export function whileVisible(signal, hold) {
  /** @type {AbortController | undefined} */
  let shown;
  function update() {
    shown?.abort();
    if (!signal.aborted && !globalThis.document?.hidden) hold((shown = within(signal)).signal);
  }
  globalThis.document?.addEventListener("visibilitychange", update, { signal });
  update();
}
