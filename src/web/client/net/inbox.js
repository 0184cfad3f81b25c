// What one follower has yet to be given: the newest version of each game, and never one twice or out of order.

/** @import { Game } from "../api.js" */
/** @import { FollowOptions } from "../noughts.js" */

import { checkOptions } from "./arguments.js";
import { within } from "./signals.js";

const REMEMBERED_GAMES = 10_000;

export class Inbox {
  /** @type {Map<string, Pick<Game, "version" | "status">>} */
  known = new Map();
  /** @type {Map<string, Game>} */
  #unread = new Map();
  /** @type {unknown} */
  #error;
  #wake = () => {};

  /**
   * @param {FollowOptions} options
   * @param {Set<string>} [ids] Without them, it follows an account's games.
   */
  constructor(options, ids) {
    checkOptions(options, ["signal", "token", "onGone", "onPresence"]);
    this.options = options;
    this.ids = ids;
    this.open = within(options.signal);
    this.open.signal.addEventListener("abort", () => this.#wake());
  }

  /** @param {Pick<Game, "id" | "version">} game */
  lacks({ id, version }) {
    return version > (this.known.get(id)?.version ?? 0);
  }

  /**
   * @param {string} name
   * @param {any} data
   */
  receive(name, data) {
    const { onGone, onPresence } = this.options;
    if (this.open.signal.aborted || this.ids?.has(data.id) === false) return;
    if (name === "presence") queueMicrotask(() => onPresence?.(data));
    if (name === "gone") {
      for (const held of [this.known, this.#unread, this.ids]) held?.delete(data.id);
      queueMicrotask(() => onGone?.(data.id));
    }
    if (name === "game" && this.lacks(data)) {
      this.known.delete(data.id);
      this.known.set(data.id, { version: data.version, status: data.status });
      if (this.known.size > REMEMBERED_GAMES) this.known.delete(this.known.keys().next().value ?? "");
      this.#unread.set(data.id, data);
    }
    this.#wake();
  }

  /** @param {unknown} error */
  fail(error) {
    this.#error ??= error;
    this.open.abort();
  }

  async *games() {
    try {
      while (!this.open.signal.aborted && this.ids?.size !== 0) {
        const [game] = this.#unread.values();
        if (game && this.#unread.delete(game.id)) yield game;
        else await new Promise((resume) => (this.#wake = () => resume(undefined)));
      }
      if (this.#error) throw this.#error;
    } finally {
      this.open.abort();
    }
  }
}
