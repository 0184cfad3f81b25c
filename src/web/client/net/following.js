// Everybody who follows games by id shares one stream. An account's games come on one of their own.

/** @import { Game } from "../api.js" */
/** @import { CallOptions, FollowOptions, Noughts } from "../noughts.js" */
/** @import { Connection } from "./connection.js" */

import { idOf } from "./arguments.js";
import { Inbox } from "./inbox.js";
import { codeOf, Problem } from "./problem.js";
import { keepUp } from "./stream.js";

const GAMES_PER_STREAM = 50;
/** More streams would leave a browser no connection for a move. */
const MOST_GAMES = 4 * GAMES_PER_STREAM;
const GAMES_PER_POLL = 10;
/** Between a change and its event. */
const LAG_MS = 2000;
const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

export class Following {
  /** @type {Set<Inbox>} */
  #inboxes = new Set();
  #streams = new AbortController();

  /**
   * @param {Connection} connection
   * @param {Noughts} noughts
   */
  constructor(connection, noughts) {
    this.connection = connection;
    this.noughts = noughts;
  }

  /**
   * An answer may come before its event.
   * @param {Game} game
   */
  answered(game) {
    for (const inbox of this.#inboxes) if (inbox.ids || inbox.known.has(game.id)) inbox.receive("game", game);
  }

  /**
   * @param {string[]} given
   * @param {FollowOptions} options
   */
  async *games(given, options) {
    const ids = new Set(given.map(idOf));
    if (new Set([...this.#ids(), ...ids]).size > MOST_GAMES) {
      throw new RangeError(`At most ${MOST_GAMES} games can be followed by id. followMine has no limit.`);
    }
    const onGone = (/** @type {string} */ id) =>
      inbox.fail(new Problem({ code: "game_not_found", status: 404, detail: `There is no game with the id ${id}.` }));
    const inbox = this.#add(new Inbox({ ...options, onGone: options.onGone ?? onGone }, ids));
    // One malformed id would have the stream refused for everybody.
    for (const id of ids) if (!ID.test(id)) inbox.receive("gone", { id });
    inbox.open.signal.addEventListener("abort", () => this.#reopen());
    await this.#reopen();
    yield* inbox.games();
  }

  /** @param {FollowOptions} options */
  async *mine(options) {
    const { noughts, connection } = this;
    const inbox = this.#add(new Inbox(options));
    const asked = { token: options.token, signal: inbox.open.signal };
    /** By this device's clock, since the server's may not be known yet. */
    let wholeAt = Date.now();

    /** @param {boolean} isLive A stream starts with the unfinished games only. */
    const catchUp = async (isLive) => {
      const startedAt = Date.now();
      const unread = new Set([...inbox.known].flatMap(([id, { status }]) => (/won|draw/.test(status) ? [] : id)));
      for await (const game of noughts.listMyGames({ status: ["waiting", "in_progress"], limit: 100 }, asked)) {
        unread.delete(game.id);
        if (!isLive && inbox.lacks(game)) unread.add(game.id);
      }
      for await (const game of noughts.listMyGames({ status: ["won", "draw"] }, asked)) {
        if (Date.parse(game.updated_at) < wholeAt + connection.clock.aheadMs - LAG_MS) break;
        if (inbox.lacks(game)) unread.add(game.id);
      }
      for (const id of unread) await this.#read(id, asked, (name, data) => inbox.receive(name, data));
      wholeAt = Math.max(wholeAt, startedAt);
    };
    /** @type {(name: string, data: any, isWhole: boolean) => void} */
    const onEvent = (name, data, isWhole) => {
      if (isWhole) wholeAt = Date.now();
      inbox.receive(name, data);
    };
    const source = { path: "me/events", query: { presence: Boolean(options.onPresence) }, token: options.token };
    keepUp(connection, { ...source, onEvent, catchUp, onRefused: (error) => inbox.fail(error) }, asked.signal);
    yield* inbox.games();
  }

  /** @param {Inbox} inbox */
  #add(inbox) {
    if (!inbox.open.signal.aborted) this.#inboxes.add(inbox);
    inbox.open.signal.addEventListener("abort", () => this.#inboxes.delete(inbox));
    return inbox;
  }

  #ids() {
    return [...new Set([...this.#inboxes].flatMap((inbox) => [...(inbox.ids ?? [])]))];
  }

  /** A new stream starts with all its games, which is what a new follower needs. */
  async #reopen() {
    this.#streams.abort();
    const { signal } = (this.#streams = new AbortController());
    // Those who come or go together make one change.
    await undefined;
    const inboxes = [...this.#inboxes].filter((inbox) => inbox.ids);
    const token = inboxes.findLast((inbox) => inbox.options.token)?.options.token;
    const presence = inboxes.some((inbox) => inbox.options.onPresence);
    /** @type {(name: string, data: any) => void} */
    const onEvent = (name, data) => inboxes.forEach((inbox) => inbox.receive(name, data));
    const onRefused = (/** @type {unknown} */ error) =>
      inboxes.forEach((inbox) => (inbox.options.token || undefined) === token && inbox.fail(error));

    for (const ids = this.#ids(); ids.length && !signal.aborted; ) {
      const games = ids.splice(0, GAMES_PER_STREAM);
      const turns = [...games];
      const catchUp = async (/** @type {boolean} */ isLive) => {
        const due = isLive ? [] : turns.splice(0, GAMES_PER_POLL);
        turns.push(...due);
        for (const id of due) await this.#read(id, { token, signal }, onEvent);
      };
      keepUp(this.connection, { path: "events", query: { games, presence }, token, onEvent, catchUp, onRefused }, signal);
    }
  }

  /**
   * @param {string} id
   * @param {CallOptions} options
   * @param {(name: string, data: any) => void} onEvent
   */
  async #read(id, options, onEvent) {
    try {
      onEvent("game", await this.noughts.getGame(id, options));
    } catch (error) {
      if (codeOf(error) !== "game_not_found") throw error;
      onEvent("gone", { id });
    }
  }
}
