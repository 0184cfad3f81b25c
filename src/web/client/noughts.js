// A method for each route of the API. docs/front-end.md is the manual.

/** @import * as api from "./api.js" */
/** @import { Call } from "./net/request.js" */

import { checkOptions, idOf } from "./net/arguments.js";
import { Connection } from "./net/connection.js";
import { Following } from "./net/following.js";
import { stillApplies } from "./net/premise.js";
import { codeOf, Problem } from "./net/problem.js";
import { randomKey } from "./net/request.js";

export { Problem };

/**
 * A function is asked before each attempt, and again with a token that was refused.
 * @typedef {string | null | ((refused?: string) => Promise<string | null | undefined> | string | null | undefined)} Token
 */
/**
 * @typedef {object} Settings
 * @property {string} [url] The server's address, unless this file came from it.
 * @property {Token} [token] A seat's token, an account's key or a JWT.
 * @property {number} [retrySeconds] How long a failing call is repeated: 30 by default.
 * @property {(problem: Problem | undefined) => void} [onTrouble] Told why something is being repeated, and when nothing is.
 */
/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {Token} [token] In place of the client's; null for none.
 * @property {string} [idempotencyKey] Random by default.
 * @property {number} [version] Change the game only if it is at this version.
 */
/** @typedef {CallOptions & api.Actor} ActionOptions */
/**
 * @typedef {object} FollowOptions
 * @property {AbortSignal} [signal] Ends the loop.
 * @property {Token} [token]
 * @property {(id: string) => void} [onGone] Told of a game that has been removed.
 * @property {(presence: api.Presence) => void} [onPresence]
 */
/**
 * Given a game in place of its id, a change is made only in that position.
 * @typedef {Pick<api.Game, "id" | "version" | "status" | "moves" | "offer">} Seen
 */
/**
 * Await it for one page, or loop over it for every item.
 * @template Page, Item
 * @typedef {Promise<Page> & AsyncIterable<Item>} List
 */

const SERVED_FROM = /^(https?:.*\/)client\/(noughts|element)\.js/.exec(import.meta.url)?.[1];
const HELD_SECONDS = 60;
/** No game gets this far. */
const NO_VERSION = 2 ** 31;

/** @type {(parts: TemplateStringsArray, ...ids: (string | number)[]) => string} */
const at = (parts, ...ids) => parts.reduce((path, part, index) => path + encodeURIComponent(idOf(ids[index - 1])) + part);

export class Noughts {
  #connection;
  #following;

  /** @param {Settings} settings */
  constructor({ url = SERVED_FROM, retrySeconds = 30, ...rest } = {}) {
    checkOptions(rest, ["url", "token", "retrySeconds", "onTrouble"]);
    const { origin, pathname } = new URL(url ?? "none:", globalThis.location?.href);
    if (!origin.startsWith("http")) throw new TypeError("Give the server's url, such as http://localhost:8080.");
    this.#connection = new Connection({ ...rest, url: origin + pathname.replace(/\/*$/, "/"), retrySeconds });
    this.#following = new Following(this.#connection, this);
  }

  /** The server's time, for counting down to a `deadline`. */
  now() {
    return this.#connection.clock.now();
  }

  /**
   * Each game as it is, and then each newer version, also after its end. Without `onGone`, a removal throws.
   * @type {(ids: string | string[], options?: FollowOptions) => AsyncGenerator<api.Game, void>}
   */
  follow = (ids, options = {}) => this.#following.games([ids].flat(), options);
  /**
   * The account's unfinished games, and then every change to any of its games.
   * @type {(options?: FollowOptions) => AsyncGenerator<api.Game, void>}
   */
  followMine = (options = {}) => this.#following.mine(options);

  /**
   * The tournament as it is, and then each newer version.
   * @param {string} id
   * @param {CallOptions} [options]
   * @returns {AsyncGenerator<api.Tournament, void>}
   */
  async *followTournament(id, options) {
    try {
      for (let after; ; ) {
        /** @type {api.Tournament} */
        const now = await this.#get(at`tournaments/${id}`, after ? { after, wait: 55 } : {}, options);
        if (now.version > (after ?? 0)) yield now;
        after = Math.max(after ?? 0, now.version);
      }
    } catch (error) {
      if (!options?.signal?.aborted) throw error;
    }
  }

  /**
   * Waits until somebody wants the same game. Its signal withdraws it.
   * @type {(terms?: api.Seek, options?: CallOptions) => Promise<api.Game>}
   */
  seek = async (terms = {}, options) => {
    for (;;) {
      const game = await this.#call({ method: "POST", path: "seeks", body: terms, heldSeconds: terms.wait ?? 25 }, options);
      if (game) return game;
    }
  };

  /**
   * The number of the player that the token acts for, if any.
   * @type {(id: string, options?: CallOptions) => Promise<number | undefined>}
   */
  seatIn = async (id, options) => {
    // The seat is checked before the version, so this is refused either way, and says which.
    const refusal = await this.move(id, { cell: 1, player: 1 }, { ...options, version: NO_VERSION }).catch((error) => error);
    if (refusal.code === "version_mismatch") return 1;
    if (refusal.code !== "forbidden") throw refusal;
    return ["others_seat", "computers_seat"].includes(refusal.reason) ? 2 : undefined;
  };

  /** @type {(setup?: api.NewGame, options?: CallOptions) => Promise<api.Game>} */
  createGame = (setup, options) => this.request("POST", "games", setup, options);
  /** @type {(file: string | Blob | Uint8Array, query?: api.ImportGameQuery, options?: CallOptions) => Promise<api.Game>} */
  importGame = (file, query, options) => this.#call({ method: "POST", path: "games/import", file, query }, options);
  /** @type {(id: string, options?: CallOptions) => Promise<api.Game>} */
  getGame = (id, options) => this.#get(at`games/${id}`, {}, options);
  /** @type {(query?: api.ListGamesQuery, options?: CallOptions) => List<api.Lobby, api.GameSummary>} */
  listGames = (query, options) => this.#list("games", "games", query, options);
  /** @type {(id: string, player?: api.Join, options?: CallOptions) => Promise<api.Game>} */
  joinGame = (id, player, options) => this.request("POST", at`games/${id}/players`, player, options);
  /** @type {(game: string | Seen, move: api.Move | number | string, options?: ActionOptions) => Promise<api.Game>} */
  move = (game, move, options) => {
    const body = typeof move === "object" ? move : { [typeof move === "number" ? "cell" : "at"]: move };
    return this.#change("move", game, "/moves", body, options);
  };
  /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
  resign = (game, options) => this.#change("resign", game, "/resign", {}, options);
  /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
  draw = (game, options) => this.#change("draw", game, "/draw", {}, options);
  /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
  undo = (game, options) => this.#change("undo", game, "/undo", {}, options);
  /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
  rematch = (game, options) => this.#change("rematch", game, "/rematch", {}, options);
  /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
  abort = (game, options) => this.#change("abort", game, "/abort", {}, options);
  /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
  clearOffer = (game, options) => this.#change("clearOffer", game, "/offer", {}, options, "DELETE");
  /** @type {(game: string | Seen, phrase: api.Phrase, options?: ActionOptions) => Promise<api.Game>} */
  say = (game, phrase, options) => this.#change("say", game, "/messages", { phrase }, options);
  /** @type {(game: string | Seen, options?: CallOptions) => Promise<void>} */
  deleteGame = (game, options) => this.#change("deleteGame", game, "", undefined, options, "DELETE");
  /** @type {(id: string, options?: CallOptions) => Promise<api.History>} */
  getMoves = (id, options) => this.#get(at`games/${id}/moves`, {}, options);
  /** @type {(id: string, options?: CallOptions) => Promise<api.Presence>} */
  getPresence = (id, options) => this.#get(at`games/${id}/presence`, {}, options);
  /** @type {(id: string, query?: api.DrawBoardQuery, options?: CallOptions) => Promise<string>} */
  drawBoard = (id, query, options) =>
    this.#call({ method: "GET", path: at`games/${id}/board.svg`, query, isText: true }, options);
  /** @type {(id: string, format: "sgf" | "psq", options?: CallOptions) => Promise<string>} */
  exportGame = (id, format, options) =>
    this.#call({ method: "GET", path: at`games/${id}/record.${format}`, isText: true }, options);
  /** @type {(id: string, query?: api.AnalyseGameQuery, options?: CallOptions) => Promise<api.Analysis>} */
  analyseGame = (id, query, options) => this.#get(at`games/${id}/analysis`, query, options, HELD_SECONDS);
  /** @type {(id: string, options?: CallOptions) => Promise<api.Review>} */
  reviewGame = (id, options) => this.#get(at`games/${id}/review`, {}, options, HELD_SECONDS);
  /** @type {(position: api.NewAnalysis, options?: CallOptions) => Promise<api.Analysis>} */
  analyse = (position, options) => this.request("POST", "analysis", position, options);

  /** @type {(account?: api.NewAccount, options?: CallOptions) => Promise<api.CreatedAccount>} */
  createAccount = (account, options) => this.request("POST", "accounts", account, options);
  /** @type {(id: string, options?: CallOptions) => Promise<api.Account>} */
  getAccount = (id, options) => this.#get(at`accounts/${id}`, {}, options);
  /** @type {(query?: api.FindAccountsQuery, options?: CallOptions) => List<api.AccountList, api.Account>} */
  findAccounts = (query, options) => this.#list("accounts", "accounts", query, options);
  /** @type {(id: string, other: string, options?: CallOptions) => Promise<api.Tally>} */
  getVersus = (id, other, options) => this.#get(at`accounts/${id}/versus/${other}`, {}, options);
  /** @type {(options?: CallOptions) => Promise<api.Account>} */
  getMe = (options) => this.#get("me", {}, options);
  /** @type {(name: string, options?: CallOptions) => Promise<api.Account>} */
  renameMe = (name, options) => this.request("PATCH", "me", { name }, options);
  /** @type {(options?: CallOptions) => Promise<api.AccountKey>} */
  replaceMyKey = (options) => this.request("POST", "me/key", undefined, options);
  /** @type {(options?: CallOptions) => Promise<void>} */
  deleteMe = (options) => this.#call({ method: "DELETE", path: "me", doneIf: "invalid_token" }, options);
  /** @type {(query?: api.ListMyGamesQuery, options?: CallOptions) => List<api.Lobby, api.GameSummary>} */
  listMyGames = (query, options) => this.#list("me/games", "games", query, options);
  /** @type {(options?: CallOptions) => List<api.BlockList, api.Block>} */
  listBlocks = (options) => this.#list("me/blocks", "blocks", {}, options);
  /** @type {(id: string, options?: CallOptions) => Promise<void>} */
  block = (id, options) => this.request("PUT", at`me/blocks/${id}`, undefined, options);
  /** @type {(id: string, options?: CallOptions) => Promise<void>} */
  unblock = (id, options) => this.request("DELETE", at`me/blocks/${id}`, undefined, options);
  /** @type {(options?: CallOptions) => List<api.SeekList, api.WantedGame>} */
  listSeeks = (options) => this.#list("seeks", "seeks", {}, options);
  /** @type {(query?: api.GetLeaderboardQuery, options?: CallOptions) => List<api.Leaderboard, api.LeaderboardEntry>} */
  getLeaderboard = (query, options) => this.#list("leaderboard", "entries", query, options);
  /** @type {(options?: CallOptions) => List<api.Leaderboards, api.PlayedBoard>} */
  listLeaderboards = (options) => this.#list("leaderboards", "boards", {}, options);

  /** @type {(setup?: api.NewTournament, options?: CallOptions) => Promise<api.Tournament>} */
  createTournament = (setup, options) => this.request("POST", "tournaments", setup, options);
  /** @type {(id: string, options?: CallOptions) => Promise<api.Tournament>} */
  getTournament = (id, options) => this.#get(at`tournaments/${id}`, {}, options);
  /** @type {(query?: api.ListTournamentsQuery, options?: CallOptions) => List<api.TournamentList, api.TournamentSummary>} */
  listTournaments = (query, options) => this.#list("tournaments", "tournaments", query, options);
  /** @type {(query?: api.ListMyTournamentsQuery, options?: CallOptions) => List<api.TournamentList, api.TournamentSummary>} */
  listMyTournaments = (query, options) => this.#list("me/tournaments", "tournaments", query, options);
  /** @type {(id: string, query?: api.ListTournamentGamesQuery, options?: CallOptions) => List<api.Lobby, api.GameSummary>} */
  listTournamentGames = (id, query, options) => this.#list(at`tournaments/${id}/games`, "games", query, options);
  /** @type {(id: string, entrant?: api.NewEntrant, options?: CallOptions) => Promise<api.Tournament>} */
  enterTournament = (id, entrant, options) => this.request("POST", at`tournaments/${id}/players`, entrant, options);
  /** @type {(id: string, options?: CallOptions) => Promise<api.Tournament>} */
  leaveTournament = (id, options) => this.request("DELETE", at`tournaments/${id}/players/me`, undefined, options);
  /** @type {(id: string, account: string, options?: CallOptions) => Promise<api.Tournament>} */
  takePlayerOut = (id, account, options) =>
    this.request("DELETE", at`tournaments/${id}/players/${account}`, undefined, options);
  /** @type {(id: string, options?: CallOptions) => Promise<api.Tournament>} */
  startTournament = (id, options) => this.request("POST", at`tournaments/${id}/start`, undefined, options);
  /** @type {(id: string, options?: CallOptions) => Promise<api.Tournament>} */
  finishTournament = (id, options) => this.request("POST", at`tournaments/${id}/finish`, undefined, options);
  /** @type {(id: string, game: string, result: api.Ruling, options?: CallOptions) => Promise<api.Tournament>} */
  correctResult = (id, game, result, options) =>
    this.request("PUT", at`tournaments/${id}/results/${game}`, { result }, options);
  /** @type {(id: string, table: "standings" | "games", options?: CallOptions) => Promise<string>} */
  exportTournament = (id, table, options) =>
    this.#call({ method: "GET", path: at`tournaments/${id}/${table}.csv`, isText: true }, options);
  /** @type {(id: string, options?: CallOptions) => Promise<void>} */
  deleteTournament = (id, options) =>
    this.#call({ method: "DELETE", path: at`tournaments/${id}`, doneIf: "tournament_not_found" }, options);

  /** @type {(options?: CallOptions) => Promise<api.Capabilities>} */
  getCapabilities = (options) => this.#get("capabilities", {}, options);
  /** @type {(id: string, player: number, name: string, options?: CallOptions) => Promise<api.Game>} */
  renamePlayer = (id, player, name, options) =>
    this.request("PATCH", at`games/${id}/players/${player}`, { name }, options);
  /** @type {(id: string, options?: CallOptions) => Promise<api.Game>} */
  voidGame = (id, options) => this.request("POST", at`games/${id}/void`, undefined, options);
  /** @type {(id: string, change: api.AccountChange, options?: CallOptions) => Promise<api.Account>} */
  changeAccount = (id, change, options) => this.request("PATCH", at`accounts/${id}`, change, options);
  /** @type {(id: string, options?: CallOptions) => Promise<api.AccountKey>} */
  replaceAccountKey = (id, options) => this.request("POST", at`accounts/${id}/key`, undefined, options);
  /** @type {(id: string, options?: CallOptions) => Promise<void>} */
  deleteAccount = (id, options) =>
    this.#call({ method: "DELETE", path: at`accounts/${id}`, doneIf: "account_not_found" }, options);
  /** @type {(query?: api.ReadFeedQuery, options?: CallOptions) => List<api.FeedPage, api.FeedEvent>} */
  readFeed = (query, options) => this.#list("feed", "events", query, options);
  /** @type {(options?: CallOptions) => Promise<api.WebhookTest>} */
  testWebhook = (options) => this.#call({ method: "POST", path: "webhook/test", heldSeconds: HELD_SECONDS }, options);
  /** @type {(name: "healthz" | "readyz" | "readyz/reads", options?: CallOptions) => Promise<api.Health>} */
  probe = (name, options) => this.#get(name, {}, options);
  /** @type {(options?: CallOptions) => Promise<string>} */
  getMetrics = (options) => this.#call({ method: "GET", path: "metrics", isText: true }, options);
  /** @type {(options?: CallOptions) => Promise<object>} */
  getOpenApi = (options) => this.#get("openapi.json", {}, options);

  /**
   * Any route that takes and gives JSON, such as one of a later release.
   * @type {(method: string, path: string, body?: object, options?: CallOptions) => Promise<any>}
   */
  request = (method, path, body, options) => this.#call({ method, path: path.replace(/^\//, ""), body }, options);

  /** @type {(call: Call, options?: CallOptions) => Promise<any>} */
  #call = async (call, options) => {
    const answer = await this.#connection.call(call, options);
    if (answer?.board) this.#following.answered(answer);
    return answer;
  };

  /** @type {(path: string, query: any, options?: CallOptions, heldSeconds?: number) => Promise<any>} */
  #get = (path, query, options, heldSeconds = query?.wait) =>
    this.#call({ method: "GET", path, query, heldSeconds }, options);

  /** @type {(path: string, field: string, query?: object, options?: CallOptions) => List<any, any>} */
  #list = (path, field, query, options) => {
    const read = (/** @type {object} */ more) => this.#get(path, { ...query, ...more }, options);
    const first = read({});
    return Object.assign(first, {
      async *[Symbol.asyncIterator]() {
        for (let page = await first; ; page = await read({ cursor: page.next_cursor })) {
          yield* page[field];
          // The feed always has a cursor.
          if (!page.next_cursor || page.events?.length === 0) return;
        }
      },
    });
  };

  /**
   * @param {string} action
   * @param {string | Seen} game
   * @param {string} path
   * @param {object | undefined} fields
   * @param {ActionOptions} given
   * @returns {Promise<any>}
   */
  async #change(action, game, path, fields, given = {}, method = "POST") {
    checkOptions(given, ["signal", "token", "idempotencyKey", "version", "player"]);
    const { player, idempotencyKey = randomKey(), ...options } = given;
    const [id, seen] = typeof game === "object" ? [game.id, game] : [game];
    const [body, doneIf] = path ? [{ player, ...fields }] : [undefined, "game_not_found"];
    const call = { method, path: at`games/${id}` + path, body, doneIf, isUrgent: method === "POST" };
    for (let version = options.version ?? seen?.version; ; ) {
      try {
        return await this.#call(call, { ...options, idempotencyKey, version });
      } catch (error) {
        if (!seen || options.version || codeOf(error) !== "version_mismatch") throw error;
        // A phrase or a corrected clock also makes a new version, and is no reason to drop a move.
        const now = await this.getGame(id, options);
        if (action === "clearOffer" && !now.offer) return now;
        if (now.version === version || !stillApplies(action, seen, now)) throw error;
        version = now.version;
      }
    }
  }
}
