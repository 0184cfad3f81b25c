export { Problem };
export class Noughts {
    /** @param {Settings} settings */
    constructor({ url, retrySeconds, ...rest }?: Settings);
    /** The server's time, for counting down to a `deadline`. */
    now(): number;
    /**
     * Each game as it is, and then each newer version, also after its end. Without `onGone`, a removal throws.
     * @type {(ids: string | string[], options?: FollowOptions) => AsyncGenerator<api.Game, void>}
     */
    follow: (ids: string | string[], options?: FollowOptions) => AsyncGenerator<api.Game, void>;
    /**
     * The account's unfinished games, and then every change to any of its games.
     * @type {(options?: FollowOptions) => AsyncGenerator<api.Game, void>}
     */
    followMine: (options?: FollowOptions) => AsyncGenerator<api.Game, void>;
    /**
     * The tournament as it is, and then each newer version.
     * @param {string} id
     * @param {CallOptions} [options]
     * @returns {AsyncGenerator<api.Tournament, void>}
     */
    followTournament(id: string, options?: CallOptions): AsyncGenerator<api.Tournament, void>;
    /**
     * Waits until somebody wants the same game. Its signal withdraws it.
     * @type {(terms?: api.Seek, options?: CallOptions) => Promise<api.Game>}
     */
    seek: (terms?: api.Seek, options?: CallOptions) => Promise<api.Game>;
    /**
     * The number of the player that the token acts for, if any.
     * @type {(id: string, options?: CallOptions) => Promise<number | undefined>}
     */
    seatIn: (id: string, options?: CallOptions) => Promise<number | undefined>;
    /** @type {(setup?: api.NewGame, options?: CallOptions) => Promise<api.Game>} */
    createGame: (setup?: api.NewGame, options?: CallOptions) => Promise<api.Game>;
    /** @type {(file: string | Blob | Uint8Array, query?: api.ImportGameQuery, options?: CallOptions) => Promise<api.Game>} */
    importGame: (file: string | Blob | Uint8Array, query?: api.ImportGameQuery, options?: CallOptions) => Promise<api.Game>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.Game>} */
    getGame: (id: string, options?: CallOptions) => Promise<api.Game>;
    /** @type {(query?: api.ListGamesQuery, options?: CallOptions) => List<api.Lobby, api.GameSummary>} */
    listGames: (query?: api.ListGamesQuery, options?: CallOptions) => List<api.Lobby, api.GameSummary>;
    /** @type {(id: string, player?: api.Join, options?: CallOptions) => Promise<api.Game>} */
    joinGame: (id: string, player?: api.Join, options?: CallOptions) => Promise<api.Game>;
    /** @type {(game: string | Seen, move: api.Move | number | string, options?: ActionOptions) => Promise<api.Game>} */
    move: (game: string | Seen, move: api.Move | number | string, options?: ActionOptions) => Promise<api.Game>;
    /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
    resign: (game: string | Seen, options?: ActionOptions) => Promise<api.Game>;
    /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
    draw: (game: string | Seen, options?: ActionOptions) => Promise<api.Game>;
    /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
    undo: (game: string | Seen, options?: ActionOptions) => Promise<api.Game>;
    /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
    rematch: (game: string | Seen, options?: ActionOptions) => Promise<api.Game>;
    /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
    abort: (game: string | Seen, options?: ActionOptions) => Promise<api.Game>;
    /** @type {(game: string | Seen, options?: ActionOptions) => Promise<api.Game>} */
    clearOffer: (game: string | Seen, options?: ActionOptions) => Promise<api.Game>;
    /** @type {(game: string | Seen, phrase: api.Phrase, options?: ActionOptions) => Promise<api.Game>} */
    say: (game: string | Seen, phrase: api.Phrase, options?: ActionOptions) => Promise<api.Game>;
    /** @type {(game: string | Seen, options?: CallOptions) => Promise<void>} */
    deleteGame: (game: string | Seen, options?: CallOptions) => Promise<void>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.History>} */
    getMoves: (id: string, options?: CallOptions) => Promise<api.History>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.Presence>} */
    getPresence: (id: string, options?: CallOptions) => Promise<api.Presence>;
    /** @type {(id: string, query?: api.DrawBoardQuery, options?: CallOptions) => Promise<string>} */
    drawBoard: (id: string, query?: api.DrawBoardQuery, options?: CallOptions) => Promise<string>;
    /** @type {(id: string, format: "sgf" | "psq", options?: CallOptions) => Promise<string>} */
    exportGame: (id: string, format: "sgf" | "psq", options?: CallOptions) => Promise<string>;
    /** @type {(id: string, query?: api.AnalyseGameQuery, options?: CallOptions) => Promise<api.Analysis>} */
    analyseGame: (id: string, query?: api.AnalyseGameQuery, options?: CallOptions) => Promise<api.Analysis>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.Review>} */
    reviewGame: (id: string, options?: CallOptions) => Promise<api.Review>;
    /** @type {(position: api.NewAnalysis, options?: CallOptions) => Promise<api.Analysis>} */
    analyse: (position: api.NewAnalysis, options?: CallOptions) => Promise<api.Analysis>;
    /** @type {(account?: api.NewAccount, options?: CallOptions) => Promise<api.CreatedAccount>} */
    createAccount: (account?: api.NewAccount, options?: CallOptions) => Promise<api.CreatedAccount>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.Account>} */
    getAccount: (id: string, options?: CallOptions) => Promise<api.Account>;
    /** @type {(query?: api.FindAccountsQuery, options?: CallOptions) => List<api.AccountList, api.Account>} */
    findAccounts: (query?: api.FindAccountsQuery, options?: CallOptions) => List<api.AccountList, api.Account>;
    /** @type {(id: string, other: string, options?: CallOptions) => Promise<api.Tally>} */
    getVersus: (id: string, other: string, options?: CallOptions) => Promise<api.Tally>;
    /** @type {(options?: CallOptions) => Promise<api.Account>} */
    getMe: (options?: CallOptions) => Promise<api.Account>;
    /** @type {(name: string, options?: CallOptions) => Promise<api.Account>} */
    renameMe: (name: string, options?: CallOptions) => Promise<api.Account>;
    /** @type {(options?: CallOptions) => Promise<api.AccountKey>} */
    replaceMyKey: (options?: CallOptions) => Promise<api.AccountKey>;
    /** @type {(options?: CallOptions) => Promise<void>} */
    deleteMe: (options?: CallOptions) => Promise<void>;
    /** @type {(query?: api.ListMyGamesQuery, options?: CallOptions) => List<api.Lobby, api.GameSummary>} */
    listMyGames: (query?: api.ListMyGamesQuery, options?: CallOptions) => List<api.Lobby, api.GameSummary>;
    /** @type {(options?: CallOptions) => List<api.BlockList, api.Block>} */
    listBlocks: (options?: CallOptions) => List<api.BlockList, api.Block>;
    /** @type {(id: string, options?: CallOptions) => Promise<void>} */
    block: (id: string, options?: CallOptions) => Promise<void>;
    /** @type {(id: string, options?: CallOptions) => Promise<void>} */
    unblock: (id: string, options?: CallOptions) => Promise<void>;
    /** @type {(options?: CallOptions) => List<api.SeekList, api.WantedGame>} */
    listSeeks: (options?: CallOptions) => List<api.SeekList, api.WantedGame>;
    /** @type {(query?: api.GetLeaderboardQuery, options?: CallOptions) => List<api.Leaderboard, api.LeaderboardEntry>} */
    getLeaderboard: (query?: api.GetLeaderboardQuery, options?: CallOptions) => List<api.Leaderboard, api.LeaderboardEntry>;
    /** @type {(options?: CallOptions) => List<api.Leaderboards, api.PlayedBoard>} */
    listLeaderboards: (options?: CallOptions) => List<api.Leaderboards, api.PlayedBoard>;
    /** @type {(setup?: api.NewTournament, options?: CallOptions) => Promise<api.Tournament>} */
    createTournament: (setup?: api.NewTournament, options?: CallOptions) => Promise<api.Tournament>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.Tournament>} */
    getTournament: (id: string, options?: CallOptions) => Promise<api.Tournament>;
    /** @type {(query?: api.ListTournamentsQuery, options?: CallOptions) => List<api.TournamentList, api.TournamentSummary>} */
    listTournaments: (query?: api.ListTournamentsQuery, options?: CallOptions) => List<api.TournamentList, api.TournamentSummary>;
    /** @type {(query?: api.ListMyTournamentsQuery, options?: CallOptions) => List<api.TournamentList, api.TournamentSummary>} */
    listMyTournaments: (query?: api.ListMyTournamentsQuery, options?: CallOptions) => List<api.TournamentList, api.TournamentSummary>;
    /** @type {(id: string, query?: api.ListTournamentGamesQuery, options?: CallOptions) => List<api.Lobby, api.GameSummary>} */
    listTournamentGames: (id: string, query?: api.ListTournamentGamesQuery, options?: CallOptions) => List<api.Lobby, api.GameSummary>;
    /** @type {(id: string, entrant?: api.NewEntrant, options?: CallOptions) => Promise<api.Tournament>} */
    enterTournament: (id: string, entrant?: api.NewEntrant, options?: CallOptions) => Promise<api.Tournament>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.Tournament>} */
    leaveTournament: (id: string, options?: CallOptions) => Promise<api.Tournament>;
    /** @type {(id: string, account: string, options?: CallOptions) => Promise<api.Tournament>} */
    takePlayerOut: (id: string, account: string, options?: CallOptions) => Promise<api.Tournament>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.Tournament>} */
    startTournament: (id: string, options?: CallOptions) => Promise<api.Tournament>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.Tournament>} */
    finishTournament: (id: string, options?: CallOptions) => Promise<api.Tournament>;
    /** @type {(id: string, game: string, result: api.Ruling, options?: CallOptions) => Promise<api.Tournament>} */
    correctResult: (id: string, game: string, result: api.Ruling, options?: CallOptions) => Promise<api.Tournament>;
    /** @type {(id: string, table: "standings" | "games", options?: CallOptions) => Promise<string>} */
    exportTournament: (id: string, table: "standings" | "games", options?: CallOptions) => Promise<string>;
    /** @type {(id: string, options?: CallOptions) => Promise<void>} */
    deleteTournament: (id: string, options?: CallOptions) => Promise<void>;
    /** @type {(options?: CallOptions) => Promise<api.Capabilities>} */
    getCapabilities: (options?: CallOptions) => Promise<api.Capabilities>;
    /** @type {(id: string, player: number, name: string, options?: CallOptions) => Promise<api.Game>} */
    renamePlayer: (id: string, player: number, name: string, options?: CallOptions) => Promise<api.Game>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.Game>} */
    voidGame: (id: string, options?: CallOptions) => Promise<api.Game>;
    /** @type {(id: string, change: api.AccountChange, options?: CallOptions) => Promise<api.Account>} */
    changeAccount: (id: string, change: api.AccountChange, options?: CallOptions) => Promise<api.Account>;
    /** @type {(id: string, options?: CallOptions) => Promise<api.AccountKey>} */
    replaceAccountKey: (id: string, options?: CallOptions) => Promise<api.AccountKey>;
    /** @type {(id: string, options?: CallOptions) => Promise<void>} */
    deleteAccount: (id: string, options?: CallOptions) => Promise<void>;
    /** @type {(query?: api.ReadFeedQuery, options?: CallOptions) => List<api.FeedPage, api.FeedEvent>} */
    readFeed: (query?: api.ReadFeedQuery, options?: CallOptions) => List<api.FeedPage, api.FeedEvent>;
    /** @type {(options?: CallOptions) => Promise<api.WebhookTest>} */
    testWebhook: (options?: CallOptions) => Promise<api.WebhookTest>;
    /** @type {(name: "healthz" | "readyz" | "readyz/reads", options?: CallOptions) => Promise<api.Health>} */
    probe: (name: "healthz" | "readyz" | "readyz/reads", options?: CallOptions) => Promise<api.Health>;
    /** @type {(options?: CallOptions) => Promise<string>} */
    getMetrics: (options?: CallOptions) => Promise<string>;
    /** @type {(options?: CallOptions) => Promise<object>} */
    getOpenApi: (options?: CallOptions) => Promise<object>;
    /**
     * Any route that takes and gives JSON, such as one of a later release.
     * @type {(method: string, path: string, body?: object, options?: CallOptions) => Promise<any>}
     */
    request: (method: string, path: string, body?: object, options?: CallOptions) => Promise<any>;
    #private;
}
/**
 * A function is asked before each attempt, and again with a token that was refused.
 */
export type Token = string | null | ((refused?: string) => Promise<string | null | undefined> | string | null | undefined);
export type Settings = {
    /**
     * The server's address, unless this file came from it.
     */
    url?: string | undefined;
    /**
     * A seat's token, an account's key or a JWT.
     */
    token?: Token | undefined;
    /**
     * How long a failing call is repeated: 30 by default.
     */
    retrySeconds?: number | undefined;
    /**
     * Told why something is being repeated, and when nothing is.
     */
    onTrouble?: ((problem: Problem | undefined) => void) | undefined;
};
export type CallOptions = {
    signal?: AbortSignal | undefined;
    /**
     * In place of the client's; null for none.
     */
    token?: Token | undefined;
    /**
     * Random by default.
     */
    idempotencyKey?: string | undefined;
    /**
     * Change the game only if it is at this version.
     */
    version?: number | undefined;
};
export type ActionOptions = CallOptions & api.Actor;
export type FollowOptions = {
    /**
     * Ends the loop.
     */
    signal?: AbortSignal | undefined;
    token?: Token | undefined;
    /**
     * Told of a game that has been removed.
     */
    onGone?: ((id: string) => void) | undefined;
    onPresence?: ((presence: api.Presence) => void) | undefined;
};
/**
 * Given a game in place of its id, a change is made only in that position.
 */
export type Seen = Pick<api.Game, "id" | "version" | "status" | "moves" | "offer">;
/**
 * Await it for one page, or loop over it for every item.
 */
export type List<Page, Item> = Promise<Page> & AsyncIterable<Item>;
import { Problem } from "./net/problem.js";
import type * as api from "./api.js";
export type * from "./api.js";
