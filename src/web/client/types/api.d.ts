// Made by scripts/generate-client.
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * @description `link`: anyone with the id plays either side. `private`: each seat has a token. `public`: and the game is listed.
         * @enum {string}
         */
        Access: "link" | "private" | "public";
        Account: {
            /** Format: uuid */
            id: string;
            name: string;
            /** Format: date-time */
            created_at: string;
            /** @description It can then only read and resign. Only for the operator's keys, and for the account itself while it is. */
            suspended?: boolean;
            /** @description The `sub` of its JWTs, or null. Only for the operator's keys, and for the account itself. */
            external_id?: string | null;
            /** @description One for each board on which it has finished a rated game. */
            ratings: components["schemas"]["BoardRating"][];
        };
        /**
         * @example {
         *       "suspended": true
         *     }
         * @example {
         *       "name": "Ali"
         *     }
         */
        AccountChange: {
            /** @description For games from now on. */
            name?: string | null;
            /** @description A suspended account can only read and resign, and is off the leaderboards. */
            suspended?: boolean | null;
        };
        AccountKey: {
            key: string;
        };
        AccountList: {
            accounts: components["schemas"]["Account"][];
            /** @description Only in the list of all accounts. Pass it as `cursor` for the next page. Null on the last. */
            next_cursor?: string | null;
        };
        /**
         * @description With a token, the actor is its seat. In a `link` game it is by default the person facing the computer, or else the player to move (for undo, the one who moved last).
         * @example {}
         * @example {
         *       "player": 1
         *     }
         */
        Actor: {
            player?: components["schemas"]["PlayerChoice"] | null;
        };
        AnalysedMove: {
            /** Format: int32 */
            row: number;
            /** Format: int32 */
            column: number;
            outcome: components["schemas"]["Outcome"];
            /**
             * Format: int32
             * @description Moves left, this one included. Null for a draw, or where not proved.
             */
            plies: number | null;
        };
        /**
         * @description What is proved about a position, for the player to move.
         * @example {
         *       "ply": 2,
         *       "player": 1,
         *       "exact": true,
         *       "outcome": "win",
         *       "plies": 5,
         *       "chance": 1,
         *       "best": {
         *         "row": 2,
         *         "column": 1
         *       },
         *       "moves": [
         *         {
         *           "row": 2,
         *           "column": 1,
         *           "outcome": "win",
         *           "plies": 5
         *         }
         *       ]
         *     }
         */
        Analysis: {
            /** @description How many moves led to this position. */
            ply: number;
            /** Format: int32 */
            player: number;
            /** @description Whether no move is `unknown`. */
            exact: boolean;
            outcome: components["schemas"]["Outcome"];
            /**
             * Format: int32
             * @description Moves left when the winner hurries and the loser resists. Null for a draw, or where not proved.
             */
            plies: number | null;
            /**
             * Format: double
             * @description The expected score of the player to move. It is exact where the outcome is proved.
             */
            chance: number;
            best: components["schemas"]["Cell"];
            /**
             * @description Every legal move: wins, draws, unknowns, losses. Equal ones are in reading order, except that if the
             *     first is `unknown`, it is the search's favourite.
             */
            moves: components["schemas"]["AnalysedMove"][];
        };
        Block: {
            /** Format: uuid */
            account: string;
            name: string;
            /** Format: date-time */
            created_at: string;
        };
        BlockList: {
            /** @description Newest first. */
            blocks: components["schemas"]["Block"][];
        };
        BoardRating: {
            /** Format: int32 */
            rows: number;
            /** Format: int32 */
            columns: number;
            /** Format: int32 */
            win_length: number;
        } & {
            /** Format: int32 */
            won: number;
            /** Format: int32 */
            drawn: number;
            /** Format: int32 */
            lost: number;
        } & {
            /** Format: int32 */
            rating: number;
            /** Format: int32 */
            deviation: number;
            /** @description While the deviation is over 110 with fewer than 20 games, and after 180 days without one. */
            provisional: boolean;
            /**
             * Format: date-time
             * @description When its last game ended. Null if that was before this was kept.
             */
            played_at: string | null;
            /**
             * Format: int32
             * @description On the leaderboard, and null past 10,000 or while suspended. Only in your own account.
             */
            rank?: number | null;
        };
        Capabilities: {
            /** @description Whether anybody may make an account. */
            sign_up: boolean;
            /** @description Whether creating, joining, seeking, lists and analysis work without an account. */
            guests: boolean;
            /** @description Whether players may use analysis and review. */
            analysis: boolean;
            /** @description Whose JWTs are accepted, if anybody's. */
            jwt_issuer: string | null;
        };
        Cell: {
            /** Format: int32 */
            row: number;
            /** Format: int32 */
            column: number;
        };
        Correction: {
            /** Format: uuid */
            game: string;
            result: components["schemas"]["Ruling"];
        };
        CreatedAccount: {
            /** Format: uuid */
            id: string;
            name: string;
            /** Format: date-time */
            created_at: string;
            /** @description If it was given one. */
            external_id?: string;
            /** @description Shown only here. Keep it, and send it as `Authorization: Bearer`. */
            key: string;
        };
        /** @description Why a game was aborted, or forfeited in a tournament. Later releases may add values. So far: `called_off`, `declined`, `withdrawn`, `lapsed`, `no_first_move`, `account_removed`, `tournament_ended`. */
        EndDetail: string;
        /** @description Why a game ended. Later releases may add values. So far: `line`, `full_board`, `resignation`, `timeout`, `agreement`, `aborted`. */
        EndReason: string;
        /** @description The stable name of an error. Later releases may add values. So far: `malformed_request`, `token_required`, `invalid_token`, `token_expired`, `forbidden`, `suspended`, `game_not_found`, `account_not_found`, `tournament_not_found`, `route_not_found`, `method_not_allowed`, `request_timeout`, `cell_occupied`, `not_your_turn`, `game_over`, `game_not_started`, `game_not_over`, `game_full`, `symbol_taken`, `nothing_to_undo`, `offer_declined`, `too_late`, `too_many`, `not_allowed`, `hints_off`, `said_already`, `name_taken`, `external_id_taken`, `cursor_expired`, `version_mismatch`, `body_too_large`, `unsupported_media_type`, `invalid_field`, `off_board`, `idempotency_key_reused`, `rate_limited`, `internal`, `busy`, `at_capacity`, `sign_in_unavailable`, `storage_unavailable`. */
        ErrorCode: string;
        /** @description The cause of a `forbidden`, `too_late`, `too_many` or `not_allowed`. Later releases may add values. So far: `no_seat`, `others_seat`, `computers_seat`, `seat_reserved`, `challenge_not_accepted`, `shared_game`, `not_owner`, `not_entered`, `sign_up_closed`, `read_only`, `signed_in_by_jwt`, `both_moved`, `tournament_started`, `challenge_pending`, `challenge_declined`, `challenges_sent`, `challenges_received`, `tournaments_owned`, `tournaments_entered`, `tournament_full`, `blocks`, `rated_game`, `tournament_game`, `nobody_joined`, `opponent_removed`, `already_seated`, `too_few_players`, `player_suspended`, `taken_out`, `computer_entered`, `voided_game`, `blocked`, `feed_off`, `webhook_off`. */
        ErrorReason: string;
        EventAccount: {
            /** Format: uuid */
            account: string | null;
            external_id: string | null;
        };
        /** @enum {string} */
        EventKind: "game.finished" | "game.rated" | "game.voided" | "game.turn" | "challenge.created" | "tournament.round" | "tournament.finished" | "account.removed";
        EventPlayer: {
            /** Format: uuid */
            account: string | null;
            external_id: string | null;
        } & {
            /** Format: int32 */
            number: number;
            /**
             * Format: int32
             * @description Not in `game.finished`.
             */
            rating_change?: number | null;
        };
        /** @description It holds ids, and never names or secrets. */
        FeedEvent: {
            /** Format: uuid */
            id: string;
            /** @description `webhooks` lists them, each with its `data`. Later releases may add more. */
            type: string;
            /** Format: date-time */
            timestamp: string;
            data: Record<string, never>;
        };
        FeedPage: {
            /** @description Oldest first. */
            events: components["schemas"]["FeedEvent"][];
            /** @description Pass it as `cursor` for what follows, even after an empty page. */
            next_cursor: string;
        };
        /** @description What is wrong with one field. */
        FieldError: {
            /**
             * @description A JSON pointer into the body, or the name of a query parameter or header.
             * @example /players/0/name
             */
            pointer: string;
            reason: components["schemas"]["FieldReason"];
            /** @example Must not be empty or invisible. */
            detail: string;
        };
        /** @description How a field is wrong. Later releases may add values. So far: `missing`, `unknown`, `repeated`, `type`, `range`, `conflict`, `value`. */
        FieldReason: string;
        /**
         * @description A game. Later releases may add fields.
         * @example {
         *       "id": "0b9e3c1e-7a55-4f0e-9a3b-5d1c2e8f6a41",
         *       "status": "in_progress",
         *       "turn": {
         *         "number": 1,
         *         "name": "Adam",
         *         "symbol": "x",
         *         "computer": null,
         *         "strength": null,
         *         "account": null,
         *         "remaining_ms": null,
         *         "rating": null,
         *         "rating_change": null
         *       },
         *       "winner": null,
         *       "board": [
         *         [
         *           "x",
         *           null,
         *           null
         *         ],
         *         [
         *           null,
         *           "o",
         *           null
         *         ],
         *         [
         *           null,
         *           null,
         *           null
         *         ]
         *       ],
         *       "version": 3,
         *       "rows": 3,
         *       "columns": 3,
         *       "win_length": 3,
         *       "access": "link",
         *       "players": [
         *         {
         *           "number": 1,
         *           "name": "Adam",
         *           "symbol": "x",
         *           "computer": null,
         *           "strength": null,
         *           "account": null,
         *           "remaining_ms": null,
         *           "rating": null,
         *           "rating_change": null
         *         },
         *         {
         *           "number": 2,
         *           "name": "Ali",
         *           "symbol": "o",
         *           "computer": null,
         *           "strength": null,
         *           "account": null,
         *           "remaining_ms": null,
         *           "rating": null,
         *           "rating_change": null
         *         }
         *       ],
         *       "first_player": 1,
         *       "moves": [
         *         {
         *           "player": 1,
         *           "row": 1,
         *           "column": 1
         *         },
         *         {
         *           "player": 2,
         *           "row": 2,
         *           "column": 2
         *         }
         *       ],
         *       "opening_plies": 0,
         *       "winning_line": null,
         *       "end_reason": null,
         *       "end_detail": null,
         *       "ended_by": null,
         *       "voided": false,
         *       "offer": null,
         *       "turn_seconds": null,
         *       "clock_seconds": null,
         *       "increment_seconds": null,
         *       "start_seconds": null,
         *       "deadline": null,
         *       "rated": false,
         *       "hints": true,
         *       "opponent": null,
         *       "tournament_id": null,
         *       "round": null,
         *       "metadata": {},
         *       "messages": [],
         *       "rematch_id": null,
         *       "created_at": "2026-12-25T09:00:00.000Z",
         *       "updated_at": "2026-12-25T09:00:00.000Z",
         *       "finished_at": null
         *     }
         */
        Game: {
            /**
             * Format: uuid
             * @description Anybody who has it can watch the game, and play it if `access` is `link`.
             */
            id: string;
            status: components["schemas"]["Status"];
            turn: components["schemas"]["Player"] | null;
            winner: components["schemas"]["Player"] | null;
            /** @description Rows of symbols, with null for an empty cell. */
            board: (string | null)[][];
            /**
             * Format: int64
             * @description Rises by one with each saved change.
             */
            version: number;
            /** Format: int32 */
            rows: number;
            /** Format: int32 */
            columns: number;
            /** Format: int32 */
            win_length: number;
            access: components["schemas"]["Access"];
            players: components["schemas"]["Player"][];
            /** Format: int32 */
            first_player: number;
            moves: components["schemas"]["PlayedMove"][];
            /** @description How many of the first `moves` the server placed, as a balanced opening. */
            opening_plies: number;
            /** @description The whole run that won, in reading order. */
            winning_line: components["schemas"]["Cell"][] | null;
            end_reason: components["schemas"]["EndReason"] | null;
            end_detail: components["schemas"]["EndDetail"] | null;
            /**
             * Format: int32
             * @description The player who resigned, ran out, aborted, declined, withdrew or missed a first move.
             */
            ended_by: number | null;
            /** @description Whether the admin has taken its result back. It then counts for no rating and no tournament. */
            voided: boolean;
            offer: components["schemas"]["Offer"] | null;
            /** Format: int32 */
            turn_seconds: number | null;
            /**
             * Format: int32
             * @description Each player's time for the whole game.
             */
            clock_seconds: number | null;
            /**
             * Format: int32
             * @description Null without `clock_seconds`.
             */
            increment_seconds: number | null;
            /**
             * Format: int32
             * @description The time for each side's first move, which is off the clock.
             */
            start_seconds: number | null;
            /**
             * Format: date-time
             * @description When the player to move runs out of time.
             */
            deadline: string | null;
            rated: boolean;
            /** @description Whether it can be analysed and reviewed before its end. */
            hints: boolean;
            /**
             * Format: uuid
             * @description The account for which the open seat is kept, while this is a challenge.
             */
            opponent: string | null;
            /** Format: uuid */
            tournament_id: string | null;
            /**
             * Format: int32
             * @description In its tournament. Null also in a game that was made before this was kept.
             */
            round: number | null;
            /** @description As it was given to this game, to the one whose rematch it is, or to its tournament. */
            metadata: {
                [key: string]: string;
            };
            /** @description The last ten, oldest first. */
            messages: components["schemas"]["Message"][];
            /** Format: uuid */
            rematch_id: string | null;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
            /**
             * Format: date-time
             * @description When it ended. Null also in some games that ended before this was kept.
             */
            finished_at: string | null;
            /** @description Only in the answer to creating or joining a `private` or `public` game, for the seats filled. Keep them. */
            tokens?: components["schemas"]["SeatToken"][];
        };
        /** @description One server-sent event. `EventSource` calls an unnamed one `message`. */
        GameEvent: {
            /** @constant */
            event?: "message";
            /** @description The game's version. */
            id: string;
            data: string;
        } | {
            /** @constant */
            event: "gone";
            /** @constant */
            data: "{}";
        } | {
            /** @constant */
            event: "gone";
            data: string;
        } | {
            /** @constant */
            event: "ping";
            data: string;
        } | {
            /** @constant */
            event: "presence";
            data: string;
        };
        GameEventData: {
            /** Format: uuid */
            game: string;
            status: string;
            /**
             * Format: int32
             * @description A player's number.
             */
            winner: number | null;
            end_reason: string | null;
            end_detail: string | null;
            rated: boolean;
            /** Format: uuid */
            tournament_id: string | null;
            metadata: {
                [key: string]: string;
            };
            players: components["schemas"]["EventPlayer"][];
        };
        /**
         * @description A game without its `board`, and with its `moves` only under `include=moves`.
         * @example {
         *       "id": "0b9e3c1e-7a55-4f0e-9a3b-5d1c2e8f6a41",
         *       "status": "in_progress",
         *       "turn": {
         *         "number": 1,
         *         "name": "Adam",
         *         "symbol": "x",
         *         "computer": null,
         *         "strength": null,
         *         "account": null,
         *         "remaining_ms": null,
         *         "rating": null,
         *         "rating_change": null
         *       },
         *       "winner": null,
         *       "version": 3,
         *       "rows": 3,
         *       "columns": 3,
         *       "win_length": 3,
         *       "access": "link",
         *       "players": [
         *         {
         *           "number": 1,
         *           "name": "Adam",
         *           "symbol": "x",
         *           "computer": null,
         *           "strength": null,
         *           "account": null,
         *           "remaining_ms": null,
         *           "rating": null,
         *           "rating_change": null
         *         },
         *         {
         *           "number": 2,
         *           "name": "Ali",
         *           "symbol": "o",
         *           "computer": null,
         *           "strength": null,
         *           "account": null,
         *           "remaining_ms": null,
         *           "rating": null,
         *           "rating_change": null
         *         }
         *       ],
         *       "first_player": 1,
         *       "opening_plies": 0,
         *       "winning_line": null,
         *       "end_reason": null,
         *       "end_detail": null,
         *       "ended_by": null,
         *       "voided": false,
         *       "offer": null,
         *       "turn_seconds": null,
         *       "clock_seconds": null,
         *       "increment_seconds": null,
         *       "start_seconds": null,
         *       "deadline": null,
         *       "rated": false,
         *       "hints": true,
         *       "opponent": null,
         *       "tournament_id": null,
         *       "round": null,
         *       "metadata": {},
         *       "messages": [],
         *       "rematch_id": null,
         *       "created_at": "2026-12-25T09:00:00.000Z",
         *       "updated_at": "2026-12-25T09:00:00.000Z",
         *       "finished_at": null
         *     }
         */
        GameSummary: {
            /**
             * Format: uuid
             * @description Anybody who has it can watch the game, and play it if `access` is `link`.
             */
            id: string;
            status: components["schemas"]["Status"];
            turn: components["schemas"]["Player"] | null;
            winner: components["schemas"]["Player"] | null;
            /**
             * Format: int64
             * @description Rises by one with each saved change.
             */
            version: number;
            /** Format: int32 */
            rows: number;
            /** Format: int32 */
            columns: number;
            /** Format: int32 */
            win_length: number;
            access: components["schemas"]["Access"];
            players: components["schemas"]["Player"][];
            /** Format: int32 */
            first_player: number;
            /** @description How many of the first `moves` the server placed, as a balanced opening. */
            opening_plies: number;
            /** @description The whole run that won, in reading order. */
            winning_line: components["schemas"]["Cell"][] | null;
            end_reason: components["schemas"]["EndReason"] | null;
            end_detail: components["schemas"]["EndDetail"] | null;
            /**
             * Format: int32
             * @description The player who resigned, ran out, aborted, declined, withdrew or missed a first move.
             */
            ended_by: number | null;
            /** @description Whether the admin has taken its result back. It then counts for no rating and no tournament. */
            voided: boolean;
            offer: components["schemas"]["Offer"] | null;
            /** Format: int32 */
            turn_seconds: number | null;
            /**
             * Format: int32
             * @description Each player's time for the whole game.
             */
            clock_seconds: number | null;
            /**
             * Format: int32
             * @description Null without `clock_seconds`.
             */
            increment_seconds: number | null;
            /**
             * Format: int32
             * @description The time for each side's first move, which is off the clock.
             */
            start_seconds: number | null;
            /**
             * Format: date-time
             * @description When the player to move runs out of time.
             */
            deadline: string | null;
            rated: boolean;
            /** @description Whether it can be analysed and reviewed before its end. */
            hints: boolean;
            /**
             * Format: uuid
             * @description The account for which the open seat is kept, while this is a challenge.
             */
            opponent: string | null;
            /** Format: uuid */
            tournament_id: string | null;
            /**
             * Format: int32
             * @description In its tournament. Null also in a game that was made before this was kept.
             */
            round: number | null;
            /** @description As it was given to this game, to the one whose rematch it is, or to its tournament. */
            metadata: {
                [key: string]: string;
            };
            /** @description The last ten, oldest first. */
            messages: components["schemas"]["Message"][];
            /** Format: uuid */
            rematch_id: string | null;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
            /**
             * Format: date-time
             * @description When it ended. Null also in some games that ended before this was kept.
             */
            finished_at: string | null;
            moves?: components["schemas"]["PlayedMove"][];
        };
        /** @description One server-sent event. `EventSource` calls an unnamed one `message`. */
        GamesEvent: {
            /** @constant */
            event?: "message";
            data: string;
        } | {
            /** @constant */
            event: "gone";
            data: string;
        } | {
            /** @constant */
            event: "ping";
            data: string;
        } | {
            /** @constant */
            event: "presence";
            data: string;
        };
        Health: {
            /** @example ok */
            status: string;
        };
        History: {
            moves: components["schemas"]["PlayedMove"][];
        };
        /** @enum {string} */
        Include: "moves";
        /**
         * @example {
         *       "name": "Ali",
         *       "symbol": "o"
         *     }
         */
        Join: {
            /** @description By default `Player 1` or `Player 2`, as the seat is, or `Computer`. */
            name?: string | null;
            /** @description One visible grapheme of at most 64 bytes, not `_`. The two must differ in more than case. By default `X` for seat 1 and `O` for seat 2, swapped if taken. */
            symbol?: string | null;
        };
        /**
         * @description How a move compares with the best.
         * @enum {string}
         */
        Judgement: "best" | "good" | "inaccuracy" | "mistake" | "blunder";
        Leaderboard: {
            entries: components["schemas"]["LeaderboardEntry"][];
            /**
             * Format: int32
             * @description The points by which the player who starts counts as stronger on this board.
             */
            advantage: number;
            /** @description Pass it as `cursor` for the next page. Null on the last. */
            next_cursor: string | null;
        };
        LeaderboardEntry: {
            /** Format: int32 */
            won: number;
            /** Format: int32 */
            drawn: number;
            /** Format: int32 */
            lost: number;
        } & {
            /**
             * Format: int32
             * @description Shared by neighbours with the same `rating` and `provisional`.
             */
            rank: number;
            /** Format: uuid */
            account: string;
            name: string;
            /** Format: int32 */
            rating: number;
            provisional: boolean;
            /**
             * Format: date-time
             * @description When its last game ended. Null if that was before this was kept.
             */
            played_at: string | null;
        };
        Leaderboards: {
            boards: components["schemas"]["PlayedBoard"][];
        };
        /**
         * @description How well the computer plays.
         * @enum {string}
         */
        Level: "easy" | "medium" | "hard";
        Lobby: {
            games: components["schemas"]["GameSummary"][];
            /** @description Pass it as `cursor` for the next page. Null on the last. A page with one may be short, or even empty. */
            next_cursor: string | null;
        };
        Message: {
            /** Format: int32 */
            player: number;
            phrase: components["schemas"]["Phrase"];
            /**
             * Format: int32
             * @description How many moves stood when it was said.
             */
            ply: number;
        };
        /**
         * @description A row and a column, or else a cell's number along the rows, all from 1. Or else the cell's name.
         * @example {
         *       "row": 2,
         *       "column": 3
         *     }
         * @example {
         *       "cell": 6,
         *       "player": "x"
         *     }
         * @example {
         *       "at": "b2"
         *     }
         */
        Move: {
            /** Format: int32 */
            row?: number | null;
            /** Format: int32 */
            column?: number | null;
            /**
             * Format: int32
             * @description Another name for `column`.
             */
            col?: number | null;
            /** Format: int32 */
            cell?: number | null;
            /** @description As gomoku players write it, such as `h8`: columns from `a`, and rows from the bottom. */
            at?: string | null;
            player?: components["schemas"]["PlayerChoice"] | null;
        };
        /**
         * @example {
         *       "name": "Adam"
         *     }
         * @example {}
         */
        NewAccount: {
            /** @description It must not look like another account's, in any case. By default a guest's name is made. */
            name?: string | null;
            /** @description Only for the admin. A JWT with this `sub` is this account. */
            external_id?: string | null;
        };
        /**
         * @description Give `moves` or `board`. With neither, the board is empty.
         * @example {
         *       "board": [
         *         "x.o",
         *         ".x.",
         *         "..."
         *       ]
         *     }
         * @example {
         *       "size": 4,
         *       "moves": [
         *         {
         *           "cell": 6
         *         },
         *         {
         *           "cell": 1
         *         }
         *       ]
         *     }
         */
        NewAnalysis: {
            /** @description For both sides in turn. A cell's number or name will do for one. */
            moves?: components["schemas"]["Move"][] | null;
            /** @description Who made the first of the `moves`: 1 by default. */
            first_player?: unknown;
            /** @description Rows, as text with `.`, `_`, `-` or a space for an empty cell, or as a game shows them. X is player 1. */
            board?: unknown[] | null;
            /** @description The symbol to move on the `board`, or its player's number as text. Needed unless one has exactly one mark more. */
            turn?: string | null;
            /**
             * Format: int32
             * @description By default, as for a new game on that board.
             */
            win_length?: number | null;
            /**
             * Format: int32
             * @description The side of a square board. Not with `rows` and `columns`.
             */
            size?: number | null;
            /** Format: int32 */
            rows?: number | null;
            /** Format: int32 */
            columns?: number | null;
        };
        /**
         * @description With no field, you enter yourself. The owner may enter the computer, once; its games are unrated.
         * @example {}
         * @example {
         *       "computer": "medium"
         *     }
         */
        NewEntrant: {
            /**
             * Format: uuid
             * @description For the admin: enters that account.
             */
            account?: string | null;
            /** @description Asks for the computer, at strength 1, 4 or 10. */
            computer?: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The same in finer steps. With both, `computer` must be the nearest word: `medium` from 3, and `hard` from 7.
             */
            strength?: number | null;
        };
        /**
         * @description Every field is optional, and null means the same as absent. The board is 3×3 by default.
         * @example {
         *       "players": [
         *         {
         *           "name": "Adam",
         *           "symbol": "x"
         *         },
         *         {
         *           "name": "Ali",
         *           "symbol": "o"
         *         }
         *       ],
         *       "size": 4
         *     }
         * @example {
         *       "players": [
         *         {
         *           "name": "Adam"
         *         },
         *         {
         *           "computer": "hard"
         *         }
         *       ]
         *     }
         * @example {
         *       "players": [
         *         {
         *           "name": "Adam"
         *         }
         *       ],
         *       "access": "private",
         *       "turn_seconds": 60
         *     }
         */
        NewGame: {
            /** @description 1 by default. With `random`, it is drawn. */
            first_player?: unknown;
            /** @description `link` by default, or `private` with an account's key. */
            access?: components["schemas"]["Access"] | null;
            /**
             * Format: uuid
             * @description Makes it a challenge: the open seat is kept for this account. Needs a key.
             */
            opponent?: string | null;
            /** @description Whether its result changes ratings. Needs a key and a clock, and turns `hints` off. */
            rated?: boolean | null;
            /** @description With false, it cannot be analysed or reviewed until it ends. True by default. */
            hints?: boolean | null;
            /** @description Moves to start from, for both sides in turn. A cell's number or name will do for one, and a string such as `h8i9` for all. Only for `link` games with both players. */
            moves?: components["schemas"]["Move"][] | null;
            /** @description With `balanced`, the server places the first few marks once both seats are taken, so that neither side is favoured. Not with `moves`. */
            opening?: components["schemas"]["OpeningKind"] | null;
            /** @description Your own strings by name, 1 KiB in all. Whoever can read this sees them. */
            metadata?: {
                [key: string]: string | null;
            } | null;
            /** @description With one, the game waits for a second. By default two people, or one in a `public` game. A name will do for a player. */
            players?: components["schemas"]["NewPlayer"][] | null;
            /** @description Seat 1's name. This and the next five are flat forms of `players`, in which any computer has seat 2. */
            player1?: string | null;
            symbol1?: string | null;
            player2?: string | null;
            symbol2?: string | null;
            /** @description Asks for the computer, at strength 1, 4 or 10. */
            computer?: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The same in finer steps. With both, `computer` must be the nearest word: `medium` from 3, and `hard` from 7.
             */
            strength?: number | null;
            /**
             * Format: int32
             * @description At most the longer side. By default 3 if the shorter side is 3 or 4, 4 if it is 5 to 9, and else 5.
             */
            win_length?: number | null;
            /**
             * Format: int32
             * @description The side of a square board. Not with `rows` and `columns`.
             */
            size?: number | null;
            /** Format: int32 */
            rows?: number | null;
            /** Format: int32 */
            columns?: number | null;
            /**
             * Format: int32
             * @description The time for each move. Who runs out loses. Not with `clock_seconds`.
             */
            turn_seconds?: number | null;
            /**
             * Format: int32
             * @description Each player's time for the whole game. Who runs out loses.
             */
            clock_seconds?: number | null;
            /**
             * Format: int32
             * @description Added to `clock_seconds` after each move that is made on the clock. 0 by default.
             */
            increment_seconds?: number | null;
            /**
             * Format: int32
             * @description The time for each side's first move, which is off the clock. Missing it aborts the game, or in a tournament loses it. With `clock_seconds`, and in rated, paired and tournament games, it is by default the greatest of 30, `turn_seconds` and a twentieth of `clock_seconds`.
             */
            start_seconds?: number | null;
        };
        /**
         * @example {
         *       "name": "Ali"
         *     }
         */
        NewName: {
            name: string;
        };
        /**
         * @description At most one is the computer, and only with two players given.
         * @example {
         *       "name": "Adam",
         *       "symbol": "x"
         *     }
         */
        NewPlayer: {
            /**
             * Format: uuid
             * @description Only for the admin, who gives this or `external_id` for both players.
             */
            account?: string | null;
            external_id?: string | null;
            /** @description By default `Player 1` or `Player 2`, as the seat is, or `Computer`. */
            name?: string | null;
            /** @description One visible grapheme of at most 64 bytes, not `_`. The two must differ in more than case. By default `X` for seat 1 and `O` for seat 2, swapped if taken. */
            symbol?: string | null;
            /** @description Asks for the computer, at strength 1, 4 or 10. */
            computer?: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The same in finer steps. With both, `computer` must be the nearest word: `medium` from 3, and `hard` from 7.
             */
            strength?: number | null;
        };
        /**
         * @example {
         *       "result": "draw"
         *     }
         */
        NewResult: {
            /** @description A win for the `first` or the `second` seat, a `draw`, or `void` for nothing. */
            result: components["schemas"]["Ruling"];
        };
        /**
         * @description With no clock given, it is 180 s and 2 s a move.
         * @example {
         *       "name": "Class 7b",
         *       "format": "swiss",
         *       "size": 15,
         *       "opening": "balanced",
         *       "turn_seconds": 10
         *     }
         */
        NewTournament: {
            name?: string | null;
            /** @description `private` by default. With `public`, it is listed, and anybody can list its games. */
            access?: components["schemas"]["TournamentAccess"] | null;
            /** @description `round_robin` by default, for up to 64 players. A `swiss` takes 256, and late entries. */
            format?: components["schemas"]["TournamentFormat"] | null;
            /**
             * Format: int32
             * @description 2 by default, with each starting once.
             */
            games_per_pair?: number | null;
            /**
             * Format: int32
             * @description Only for a Swiss, and cut to what its players allow. By default ⌈log₂ players⌉ + 1.
             */
            rounds?: number | null;
            /**
             * Format: date-time
             * @description When it starts by itself, within 90 days. With fewer than two players then, it finishes empty.
             */
            starts_at?: string | null;
            /**
             * Format: int32
             * @description Between rounds; 0 by default.
             */
            pause_seconds?: number | null;
            /** @description Your own strings by name, 1 KiB in all. Whoever can read this sees them. */
            metadata?: {
                [key: string]: string | null;
            } | null;
            /** @description Whether the results change ratings. False by default. */
            rated?: boolean | null;
            /** @description With `balanced`, the server places the first few marks, so that neither side is favoured. */
            opening?: components["schemas"]["OpeningKind"] | null;
            /**
             * Format: int32
             * @description At most the longer side. By default 3 if the shorter side is 3 or 4, 4 if it is 5 to 9, and else 5.
             */
            win_length?: number | null;
            /**
             * Format: int32
             * @description The side of a square board. Not with `rows` and `columns`.
             */
            size?: number | null;
            /** Format: int32 */
            rows?: number | null;
            /** Format: int32 */
            columns?: number | null;
            /**
             * Format: int32
             * @description The time for each move. Who runs out loses. Not with `clock_seconds`.
             */
            turn_seconds?: number | null;
            /**
             * Format: int32
             * @description Each player's time for the whole game. Who runs out loses.
             */
            clock_seconds?: number | null;
            /**
             * Format: int32
             * @description Added to `clock_seconds` after each move that is made on the clock. 0 by default.
             */
            increment_seconds?: number | null;
            /**
             * Format: int32
             * @description The time for each side's first move, which is off the clock. Missing it aborts the game, or in a tournament loses it. With `clock_seconds`, and in rated, paired and tournament games, it is by default the greatest of 30, `turn_seconds` and a twentieth of `clock_seconds`.
             */
            start_seconds?: number | null;
        };
        /** @description No field is taken. */
        Nothing: Record<string, never>;
        /** @description What one player has asked for. The other accepts by making the same call. */
        Offer: {
            kind: components["schemas"]["OfferKind"];
            /** Format: int32 */
            player: number;
        };
        /** @description What is offered. Later releases may add values. So far: `draw`, `undo`, `rematch`. */
        OfferKind: string;
        /** @enum {string} */
        OpeningKind: "balanced";
        /**
         * @description The result with best play, if it is proved.
         * @enum {string}
         */
        Outcome: "win" | "draw" | "loss" | "unknown";
        /** @enum {string} */
        Phase: "waiting" | "in_progress" | "finished";
        /** @description What a player can say. Later releases may add values. So far: `hello`, `good_luck`, `well_played`, `oops`, `thanks`, `good_game`. */
        Phrase: string;
        PlayedBoard: {
            /** Format: int32 */
            rows: number;
            /** Format: int32 */
            columns: number;
            /** Format: int32 */
            win_length: number;
        } & {
            /**
             * Format: int64
             * @description Its rated games.
             */
            games: number;
        };
        PlayedMove: {
            /** Format: int32 */
            player: number;
            /** Format: int32 */
            row: number;
            /** Format: int32 */
            column: number;
            /**
             * Format: int64
             * @description The time that it took. Only in the list of a game's moves, with `clock_seconds`.
             */
            spent_ms?: number;
        };
        Player: {
            /** Format: int32 */
            number: number;
            name: string;
            symbol: string;
            computer: components["schemas"]["Level"] | null;
            /**
             * Format: int32
             * @description The same from 1 to 10, of which `computer` is the nearest word.
             */
            strength: number | null;
            /** Format: uuid */
            account: string | null;
            /** @description Its account's, or null. Only for the operator's keys. */
            external_id?: string | null;
            /**
             * Format: int64
             * @description With `clock_seconds`, what the player had when the present turn began, or when the game ended.
             */
            remaining_ms: number | null;
            /**
             * Format: int32
             * @description As a rated game began.
             */
            rating: number | null;
            /**
             * Format: int32
             * @description Comes as a new version, once a rated game has been counted.
             */
            rating_change: number | null;
        };
        /** @description A player's number, or else their symbol or name in any case. It guards against acting for the wrong side. */
        PlayerChoice: number | string;
        PlayerPresence: {
            /** Format: int32 */
            number: number;
            /** @description True for the computer, and null for a person in a `link` game. */
            present: boolean | null;
        };
        Presence: {
            /**
             * Format: uuid
             * @description The game's.
             */
            id: string;
            players: components["schemas"]["PlayerPresence"][];
        };
        /** @description An error, as RFC 9457 describes. */
        Problem: {
            /** @example about:blank */
            type: string;
            /** @example Conflict */
            title: string;
            /**
             * Format: int32
             * @example 409
             */
            status: number;
            code: components["schemas"]["ErrorCode"];
            /** @description Present when the code is `forbidden`, `too_late`, `too_many` or `not_allowed`. */
            reason?: components["schemas"]["ErrorReason"];
            /**
             * @description What to do about it, for a person to read. The wording may change.
             * @example Row 2, column 2 is taken by Ali (o). Choose another cell.
             */
            detail: string;
            /** @description Present when the status is 422. */
            errors?: components["schemas"]["FieldError"][];
        };
        Review: {
            /**
             * @description In a game won by a line, the `ply` of the loser's move that gave up most since they last stood level or better.
             *     Null in other games, and if the loser was proved lost all along.
             */
            turning_point: number | null;
            /** @description Whether it was cut short, as on a busy server. Asking again may then give a better one. */
            partial: boolean;
            moves: components["schemas"]["ReviewedMove"][];
        };
        ReviewedMove: {
            /** @description Its number in the game, from 1. */
            ply: number;
            /** Format: int32 */
            player: number;
            /** Format: int32 */
            row: number;
            /** Format: int32 */
            column: number;
            /** @description The move itself, if it is judged best. */
            best: components["schemas"]["Cell"];
            /**
             * Format: double
             * @description Its player's expected score after it.
             */
            chance: number;
            judgement: components["schemas"]["Judgement"];
            /** @description Whether the outcome after it is proved, which makes `chance` exact. */
            proved: boolean;
        };
        /**
         * @description What a game scores: a win for that seat, a draw, or nothing.
         * @enum {string}
         */
        Ruling: "first" | "second" | "draw" | "void";
        /**
         * @example {
         *       "phrase": "good_luck"
         *     }
         */
        Saying: {
            phrase: components["schemas"]["Phrase"];
            player?: components["schemas"]["PlayerChoice"] | null;
        };
        SeatToken: {
            /** Format: int32 */
            player: number;
            /** @description Send it as `Authorization: Bearer`. */
            token: string;
        };
        /**
         * @description Seeks pair if their board, clock, `rated` and `opening` are equal. With no clock given, it is 180 s and 2 s a move.
         * @example {
         *       "name": "Adam"
         *     }
         * @example {
         *       "size": 15,
         *       "clock_seconds": 300,
         *       "rated": true
         *     }
         */
        Seek: {
            /** @description Yours. With a key, the account's is used. */
            name?: string | null;
            /** @description Whether the results change ratings. False by default. */
            rated?: boolean | null;
            /** @description With `balanced`, the server places the first few marks, so that neither side is favoured. */
            opening?: components["schemas"]["OpeningKind"] | null;
            /**
             * Format: int32
             * @description At most the longer side. By default 3 if the shorter side is 3 or 4, 4 if it is 5 to 9, and else 5.
             */
            win_length?: number | null;
            /**
             * Format: int32
             * @description The side of a square board. Not with `rows` and `columns`.
             */
            size?: number | null;
            /** Format: int32 */
            rows?: number | null;
            /** Format: int32 */
            columns?: number | null;
            /**
             * Format: int32
             * @description The time for each move. Who runs out loses. Not with `clock_seconds`.
             */
            turn_seconds?: number | null;
            /**
             * Format: int32
             * @description Each player's time for the whole game. Who runs out loses.
             */
            clock_seconds?: number | null;
            /**
             * Format: int32
             * @description Added to `clock_seconds` after each move that is made on the clock. 0 by default.
             */
            increment_seconds?: number | null;
            /**
             * Format: int32
             * @description The time for each side's first move, which is off the clock. Missing it aborts the game, or in a tournament loses it. With `clock_seconds`, and in rated, paired and tournament games, it is by default the greatest of 30, `turn_seconds` and a twentieth of `clock_seconds`.
             */
            start_seconds?: number | null;
            /**
             * Format: int64
             * @description The most seconds to wait: 25 by default, clamped to 55.
             */
            wait?: number | null;
        };
        SeekList: {
            /** @description The 100 most wanted, those first. */
            seeks: components["schemas"]["WantedGame"][];
        };
        Standing: {
            /** Format: int32 */
            won: number;
            /** Format: int32 */
            drawn: number;
            /** Format: int32 */
            lost: number;
        } & {
            /** @description Shared by those whom nothing separates. */
            rank: number;
            /**
             * Format: uuid
             * @description Null for the computer, and once it has been removed.
             */
            account: string | null;
            name: string;
            computer: components["schemas"]["Level"] | null;
            /** Format: int32 */
            strength: number | null;
            /**
             * Format: double
             * @description 1 for a win, ½ for a draw, and a round's full points for a bye.
             */
            points: number;
            /**
             * Format: int32
             * @description Games lost by a missed first move, or by having withdrawn.
             */
            forfeits: number;
            /** Format: int32 */
            byes: number;
            /**
             * Format: double
             * @description The sum of its opponents' points.
             */
            buchholz: number;
            /**
             * Format: double
             * @description The sum, over its games, of its score times the opponent's points.
             */
            sonneborn_berger: number;
            withdrawn: boolean;
        };
        /**
         * @description A game's state. No more values will be added.
         * @enum {string}
         */
        Status: "waiting" | "in_progress" | "won" | "draw";
        Tally: {
            /** Format: int32 */
            won: number;
            /** Format: int32 */
            drawn: number;
            /** Format: int32 */
            lost: number;
        };
        Tournament: {
            /** Format: int32 */
            rows: number;
            /** Format: int32 */
            columns: number;
            /** Format: int32 */
            win_length: number;
        } & {
            /** Format: int32 */
            turn_seconds: number | null;
            /** Format: int32 */
            clock_seconds: number | null;
            /** Format: int32 */
            increment_seconds: number | null;
            /** Format: int32 */
            start_seconds: number | null;
        } & {
            /**
             * Format: uuid
             * @description It is the invitation: any account that has it can enter.
             */
            id: string;
            /**
             * Format: int64
             * @description Rises by one with each saved change.
             */
            version: number;
            name: string;
            status: components["schemas"]["TournamentStatus"];
            /** @description From 1, and 0 before the start. */
            round: number;
            rounds: number;
            /** @description With those who have withdrawn since the start. */
            player_count: number;
            /**
             * Format: uuid
             * @description Null if it is the admin's, and once that account has been removed.
             */
            owner: string | null;
            format: components["schemas"]["TournamentFormat"];
            games_per_pair: number;
            /** Format: date-time */
            starts_at: string | null;
            /** Format: int32 */
            pause_seconds: number;
            /**
             * Format: date-time
             * @description During a pause between rounds, when it ends.
             */
            next_round_at: string | null;
            rated: boolean;
            opening: string | null;
            access: components["schemas"]["Access"];
            /** @description As it was given. Its games have it too. */
            metadata: {
                [key: string]: string;
            };
            /** Format: date-time */
            created_at: string;
        } & {
            /** @description By points, then in a Swiss by Buchholz, then by Sonneborn–Berger. */
            standings: components["schemas"]["Standing"][];
            /** @description Games that its owner has scored otherwise. */
            corrections: components["schemas"]["Correction"][];
        };
        /** @enum {string} */
        TournamentAccess: "private" | "public";
        TournamentEventData: {
            /** Format: uuid */
            tournament: string;
            round: number;
            metadata: {
                [key: string]: string;
            };
        };
        /** @description How players are paired. Later releases may add values. So far: `round_robin`, `swiss`. */
        TournamentFormat: string;
        TournamentList: {
            tournaments: components["schemas"]["TournamentSummary"][];
            /** @description Pass it as `cursor` for the next page. Null on the last. */
            next_cursor: string | null;
        };
        /**
         * @description A tournament's state.
         * @enum {string}
         */
        TournamentStatus: "waiting" | "in_progress" | "finished";
        /** @description A tournament without its standings. */
        TournamentSummary: {
            /** Format: int32 */
            rows: number;
            /** Format: int32 */
            columns: number;
            /** Format: int32 */
            win_length: number;
        } & {
            /** Format: int32 */
            turn_seconds: number | null;
            /** Format: int32 */
            clock_seconds: number | null;
            /** Format: int32 */
            increment_seconds: number | null;
            /** Format: int32 */
            start_seconds: number | null;
        } & {
            /**
             * Format: uuid
             * @description It is the invitation: any account that has it can enter.
             */
            id: string;
            /**
             * Format: int64
             * @description Rises by one with each saved change.
             */
            version: number;
            name: string;
            status: components["schemas"]["TournamentStatus"];
            /** @description From 1, and 0 before the start. */
            round: number;
            rounds: number;
            /** @description With those who have withdrawn since the start. */
            player_count: number;
            /**
             * Format: uuid
             * @description Null if it is the admin's, and once that account has been removed.
             */
            owner: string | null;
            format: components["schemas"]["TournamentFormat"];
            games_per_pair: number;
            /** Format: date-time */
            starts_at: string | null;
            /** Format: int32 */
            pause_seconds: number;
            /**
             * Format: date-time
             * @description During a pause between rounds, when it ends.
             */
            next_round_at: string | null;
            rated: boolean;
            opening: string | null;
            access: components["schemas"]["Access"];
            /** @description As it was given. Its games have it too. */
            metadata: {
                [key: string]: string;
            };
            /** Format: date-time */
            created_at: string;
        };
        TurnEventData: {
            /** Format: uuid */
            account: string | null;
            external_id: string | null;
        } & {
            /** Format: uuid */
            game: string;
            /**
             * Format: date-time
             * @description When its time runs out, or the challenge lapses.
             */
            deadline: string | null;
            metadata: {
                [key: string]: string;
            };
        };
        /** @description But for `count`, it is a seek that would meet them. */
        WantedGame: {
            /** Format: int32 */
            rows: number;
            /** Format: int32 */
            columns: number;
            /** Format: int32 */
            win_length: number;
        } & {
            /** Format: int32 */
            turn_seconds: number | null;
            /** Format: int32 */
            clock_seconds: number | null;
            /** Format: int32 */
            increment_seconds: number | null;
            /** Format: int32 */
            start_seconds: number | null;
        } & {
            rated: boolean;
            opening: string | null;
            /**
             * Format: int32
             * @description How many are waiting for it.
             */
            count: number;
        };
        WebhookTest: {
            /**
             * Format: uuid
             * @description It was sent as `webhook-id`.
             */
            id: string;
            delivered: boolean;
            /** @description Why not. */
            error: string | null;
        };
        /** @enum {string} */
        WhoseTurn: "mine";
        ListGamesQuery: {
            /** @description Only games in these states, with commas between them. */
            status?: components["schemas"]["Status"][] | components["schemas"]["Status"];
            /**
             * Format: uuid
             * @description Only games of this account.
             */
            account?: string;
            /**
             * Format: uuid
             * @description Only games of this tournament.
             */
            tournament?: string;
            /** @description With `moves`, each game has its moves. */
            include?: components["schemas"]["Include"];
            /**
             * Format: int32
             * @description Games on a page; 20 by default.
             */
            limit?: number;
            /** @description The last page's `next_cursor`. */
            cursor?: string;
            /**
             * Format: int32
             * @description The side of a square board. Not with `rows` and `columns`.
             */
            size?: number;
            /** Format: int32 */
            rows?: number;
            /** Format: int32 */
            columns?: number;
        };
        ImportGameQuery: {
            /**
             * Format: int32
             * @description Which game, from 1. Needed if the file holds several.
             */
            game?: number;
            /**
             * Format: int32
             * @description By default what the record says, or else 5.
             */
            win_length?: number;
            /** @description The file's, such as `gbk`, if it is not UTF-8 and does not say so itself. */
            charset?: string;
            /** @description With false, it cannot be analysed or reviewed until it ends. */
            hints?: boolean;
            metadata?: {
                [key: string]: string | null;
            };
            /** @description Seat 1's name. This and the next five are flat forms of `players`, in which any computer has seat 2. */
            player1?: string;
            symbol1?: string;
            player2?: string;
            symbol2?: string;
            /** @description Asks for the computer, at strength 1, 4 or 10. */
            computer?: components["schemas"]["Level"];
            /**
             * Format: int32
             * @description The same in finer steps. With both, `computer` must be the nearest word: `medium` from 3, and `hard` from 7.
             */
            strength?: number;
            /**
             * Format: int32
             * @description The time for each move. Who runs out loses. Not with `clock_seconds`.
             */
            turn_seconds?: number;
            /**
             * Format: int32
             * @description Each player's time for the whole game. Who runs out loses.
             */
            clock_seconds?: number;
            /**
             * Format: int32
             * @description Added to `clock_seconds` after each move that is made on the clock. 0 by default.
             */
            increment_seconds?: number;
            /**
             * Format: int32
             * @description The time for each side's first move, which is off the clock. Missing it aborts the game, or in a tournament loses it. With `clock_seconds`, and in rated, paired and tournament games, it is by default the greatest of 30, `turn_seconds` and a twentieth of `clock_seconds`.
             */
            start_seconds?: number;
            /** @description In text and in a picture, shows the letters and numbers that name the cells. */
            labels?: boolean;
        };
        GetGameQuery: {
            /**
             * Format: int64
             * @description Answer once the version has passed this, or `wait` is up.
             */
            after?: number;
            /**
             * Format: int64
             * @description The most seconds to wait: 25 by default, clamped to 55.
             */
            wait?: number;
            /** @description In text and in a picture, shows the letters and numbers that name the cells. */
            labels?: boolean;
        };
        WatchGameQuery: {
            /**
             * Format: int64
             * @description Seconds between `ping` events.
             */
            ping?: number;
            /** @description Adds `presence` events, each a `Presence`, for unfinished games: at the start, and on a change. */
            presence?: boolean;
        };
        WatchGamesQuery: {
            /** @description Up to 50 ids, with commas between them. */
            games?: string[] | string;
            /**
             * Format: int64
             * @description Seconds between `ping` events.
             */
            ping?: number;
            /** @description Adds `presence` events, each a `Presence`, for unfinished games: at the start, and on a change. */
            presence?: boolean;
        };
        DrawBoardQuery: {
            /**
             * Format: int32
             * @description The position after this many moves; all by default.
             */
            ply?: number;
            /** @description In text and in a picture, shows the letters and numbers that name the cells. */
            labels?: boolean;
        };
        AnalyseGameQuery: {
            /**
             * Format: int32
             * @description The position after this many moves; all by default.
             */
            ply?: number;
            /** @description In text and in a picture, shows the letters and numbers that name the cells. */
            labels?: boolean;
        };
        FindAccountsQuery: {
            /** @description The whole name, in any case. It is needed, except with an operator's key. */
            name?: string;
            /** @description Only with an operator's key. */
            external_id?: string;
            /**
             * Format: int32
             * @description Accounts on a page; 20 by default.
             */
            limit?: number;
            /** @description The last page's `next_cursor`. */
            cursor?: string;
        };
        ListMyGamesQuery: {
            /** @description Only games in these states, with commas between them. */
            status?: components["schemas"]["Status"][] | components["schemas"]["Status"];
            /**
             * Format: uuid
             * @description Only games of this account.
             */
            account?: string;
            /**
             * Format: uuid
             * @description Only games of this tournament.
             */
            tournament?: string;
            /** @description With `moves`, each game has its moves. */
            include?: components["schemas"]["Include"];
            /**
             * Format: int32
             * @description Games on a page; 20 by default.
             */
            limit?: number;
            /** @description The last page's `next_cursor`. */
            cursor?: string;
            /**
             * Format: int32
             * @description The side of a square board. Not with `rows` and `columns`.
             */
            size?: number;
            /** Format: int32 */
            rows?: number;
            /** Format: int32 */
            columns?: number;
            /** @description With `mine`, only games that wait for your move. */
            turn?: components["schemas"]["WhoseTurn"];
            /**
             * Format: int64
             * @description Holds an empty list back until there is a game for it, for at most this many seconds, clamped to 55.
             */
            wait?: number;
        };
        WatchMyGamesQuery: {
            /**
             * Format: int64
             * @description Seconds between `ping` events.
             */
            ping?: number;
            /** @description Adds `presence` events, each a `Presence`, for unfinished games: at the start, and on a change. */
            presence?: boolean;
        };
        GetLeaderboardQuery: {
            /**
             * Format: int32
             * @description Entries on a page; 20 by default.
             */
            limit?: number;
            /** @description The last page's `next_cursor`. */
            cursor?: string;
            /**
             * Format: int32
             * @description At most the longer side. By default 3 if the shorter side is 3 or 4, 4 if it is 5 to 9, and else 5.
             */
            win_length?: number;
            /**
             * Format: int32
             * @description The side of a square board. Not with `rows` and `columns`.
             */
            size?: number;
            /** Format: int32 */
            rows?: number;
            /** Format: int32 */
            columns?: number;
        };
        ListTournamentsQuery: {
            /** @description Only tournaments in these states, with commas between them. */
            status?: components["schemas"]["Phase"][] | components["schemas"]["Phase"];
            /**
             * Format: int32
             * @description Tournaments on a page; 20 by default.
             */
            limit?: number;
            /** @description The last page's `next_cursor`. */
            cursor?: string;
        };
        GetTournamentQuery: {
            /**
             * Format: int64
             * @description Answer once the version has passed this, or `wait` is up.
             */
            after?: number;
            /**
             * Format: int64
             * @description The most seconds to wait: 25 by default, clamped to 55.
             */
            wait?: number;
        };
        ListMyTournamentsQuery: {
            /** @description Only tournaments in these states, with commas between them. */
            status?: components["schemas"]["Phase"][] | components["schemas"]["Phase"];
            /**
             * Format: int32
             * @description Tournaments on a page; 20 by default.
             */
            limit?: number;
            /** @description The last page's `next_cursor`. */
            cursor?: string;
        };
        ListTournamentGamesQuery: {
            /** @description Only games in these states, with commas between them. */
            status?: components["schemas"]["Status"][] | components["schemas"]["Status"];
            /**
             * Format: uuid
             * @description Only games of this account.
             */
            account?: string;
            /**
             * Format: uuid
             * @description Only games of this tournament.
             */
            tournament?: string;
            /** @description With `moves`, each game has its moves. */
            include?: components["schemas"]["Include"];
            /**
             * Format: int32
             * @description Games on a page; 20 by default.
             */
            limit?: number;
            /** @description The last page's `next_cursor`. */
            cursor?: string;
            /**
             * Format: int32
             * @description The side of a square board. Not with `rows` and `columns`.
             */
            size?: number;
            /** Format: int32 */
            rows?: number;
            /** Format: int32 */
            columns?: number;
        };
        ReadFeedQuery: {
            /** @description The last page's `next_cursor`. Without it, the page starts at the oldest event that is kept. */
            cursor?: string;
            /** @description Only events of these types, with commas between them. */
            types?: components["schemas"]["EventKind"][] | components["schemas"]["EventKind"];
            /**
             * Format: int32
             * @description Events on a page; 100 by default.
             */
            limit?: number;
            /**
             * Format: int64
             * @description Holds an empty page back until there is an event for it, for at most this many seconds, clamped to 55.
             */
            wait?: number;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Access = components['schemas']['Access'];
export type Account = components['schemas']['Account'];
export type AccountChange = components['schemas']['AccountChange'];
export type AccountKey = components['schemas']['AccountKey'];
export type AccountList = components['schemas']['AccountList'];
export type Actor = components['schemas']['Actor'];
export type AnalysedMove = components['schemas']['AnalysedMove'];
export type Analysis = components['schemas']['Analysis'];
export type Block = components['schemas']['Block'];
export type BlockList = components['schemas']['BlockList'];
export type BoardRating = components['schemas']['BoardRating'];
export type Capabilities = components['schemas']['Capabilities'];
export type Cell = components['schemas']['Cell'];
export type Correction = components['schemas']['Correction'];
export type CreatedAccount = components['schemas']['CreatedAccount'];
export type EndDetail = components['schemas']['EndDetail'];
export type EndReason = components['schemas']['EndReason'];
export type ErrorCode = components['schemas']['ErrorCode'];
export type ErrorReason = components['schemas']['ErrorReason'];
export type EventAccount = components['schemas']['EventAccount'];
export type EventKind = components['schemas']['EventKind'];
export type EventPlayer = components['schemas']['EventPlayer'];
export type FeedEvent = components['schemas']['FeedEvent'];
export type FeedPage = components['schemas']['FeedPage'];
export type FieldError = components['schemas']['FieldError'];
export type FieldReason = components['schemas']['FieldReason'];
export type Game = components['schemas']['Game'];
export type GameEvent = components['schemas']['GameEvent'];
export type GameEventData = components['schemas']['GameEventData'];
export type GameSummary = components['schemas']['GameSummary'];
export type GamesEvent = components['schemas']['GamesEvent'];
export type Health = components['schemas']['Health'];
export type History = components['schemas']['History'];
export type Include = components['schemas']['Include'];
export type Join = components['schemas']['Join'];
export type Judgement = components['schemas']['Judgement'];
export type Leaderboard = components['schemas']['Leaderboard'];
export type LeaderboardEntry = components['schemas']['LeaderboardEntry'];
export type Leaderboards = components['schemas']['Leaderboards'];
export type Level = components['schemas']['Level'];
export type Lobby = components['schemas']['Lobby'];
export type Message = components['schemas']['Message'];
export type Move = components['schemas']['Move'];
export type NewAccount = components['schemas']['NewAccount'];
export type NewAnalysis = components['schemas']['NewAnalysis'];
export type NewEntrant = components['schemas']['NewEntrant'];
export type NewGame = components['schemas']['NewGame'];
export type NewName = components['schemas']['NewName'];
export type NewPlayer = components['schemas']['NewPlayer'];
export type NewResult = components['schemas']['NewResult'];
export type NewTournament = components['schemas']['NewTournament'];
export type Nothing = components['schemas']['Nothing'];
export type Offer = components['schemas']['Offer'];
export type OfferKind = components['schemas']['OfferKind'];
export type OpeningKind = components['schemas']['OpeningKind'];
export type Outcome = components['schemas']['Outcome'];
export type Phase = components['schemas']['Phase'];
export type Phrase = components['schemas']['Phrase'];
export type PlayedBoard = components['schemas']['PlayedBoard'];
export type PlayedMove = components['schemas']['PlayedMove'];
export type Player = components['schemas']['Player'];
export type PlayerChoice = components['schemas']['PlayerChoice'];
export type PlayerPresence = components['schemas']['PlayerPresence'];
export type Presence = components['schemas']['Presence'];
export type Problem = components['schemas']['Problem'];
export type Review = components['schemas']['Review'];
export type ReviewedMove = components['schemas']['ReviewedMove'];
export type Ruling = components['schemas']['Ruling'];
export type Saying = components['schemas']['Saying'];
export type SeatToken = components['schemas']['SeatToken'];
export type Seek = components['schemas']['Seek'];
export type SeekList = components['schemas']['SeekList'];
export type Standing = components['schemas']['Standing'];
export type Status = components['schemas']['Status'];
export type Tally = components['schemas']['Tally'];
export type Tournament = components['schemas']['Tournament'];
export type TournamentAccess = components['schemas']['TournamentAccess'];
export type TournamentEventData = components['schemas']['TournamentEventData'];
export type TournamentFormat = components['schemas']['TournamentFormat'];
export type TournamentList = components['schemas']['TournamentList'];
export type TournamentStatus = components['schemas']['TournamentStatus'];
export type TournamentSummary = components['schemas']['TournamentSummary'];
export type TurnEventData = components['schemas']['TurnEventData'];
export type WantedGame = components['schemas']['WantedGame'];
export type WebhookTest = components['schemas']['WebhookTest'];
export type WhoseTurn = components['schemas']['WhoseTurn'];
export type ListGamesQuery = components['schemas']['ListGamesQuery'];
export type ImportGameQuery = components['schemas']['ImportGameQuery'];
export type GetGameQuery = components['schemas']['GetGameQuery'];
export type WatchGameQuery = components['schemas']['WatchGameQuery'];
export type WatchGamesQuery = components['schemas']['WatchGamesQuery'];
export type DrawBoardQuery = components['schemas']['DrawBoardQuery'];
export type AnalyseGameQuery = components['schemas']['AnalyseGameQuery'];
export type FindAccountsQuery = components['schemas']['FindAccountsQuery'];
export type ListMyGamesQuery = components['schemas']['ListMyGamesQuery'];
export type WatchMyGamesQuery = components['schemas']['WatchMyGamesQuery'];
export type GetLeaderboardQuery = components['schemas']['GetLeaderboardQuery'];
export type ListTournamentsQuery = components['schemas']['ListTournamentsQuery'];
export type GetTournamentQuery = components['schemas']['GetTournamentQuery'];
export type ListMyTournamentsQuery = components['schemas']['ListMyTournamentsQuery'];
export type ListTournamentGamesQuery = components['schemas']['ListTournamentGamesQuery'];
export type ReadFeedQuery = components['schemas']['ReadFeedQuery'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
