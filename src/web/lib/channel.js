// Tells whoever listens that something has happened.

/** @template [Value=void] */
export class Channel {
  #target = new EventTarget();

  /** @param {Value} value */
  emit(value) {
    this.#target.dispatchEvent(new CustomEvent("value", { detail: value }));
  }

  /**
   * @param {(value: Value) => void} listener
   * @param {AbortSignal} [signal] Stops listening.
   */
  on(listener, signal) {
    this.#target.addEventListener("value", (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }
}
