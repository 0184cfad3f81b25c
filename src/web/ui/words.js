// Wording that screens share.

/** @import { Cell, GameSummary } from "../client/api.js" */

import { isolate } from "../client/view/dom.js";
import { speaking } from "../client/view/messages.js";
import * as shared from "../client/view/words.js";
import { challengedNames } from "../state/games.js";
import { yourNumber } from "../state/seats.js";
import { noughts } from "../state/server.js";

/** Where the server's `detail` is addressed to a programmer. */
const ERRORS = {
  name_taken: "Somebody already has that name. Try another.",
  invalid_token: "The server does not accept this browser’s key.",
  token_required: "This needs an account.",
  too_few_players: "A tournament needs two players to start.",
  tournament_started: "The tournament has started already.",
};
const LISTED_MS = 3600 * 1000;

export const say = speaking(() => ERRORS);

/** @type {[seconds: number, one: string, many: string][]} */
const UNITS = [
  [86400, "day", "days"],
  [3600, "hour", "hours"],
  [60, "min", "min"],
];

/** @param {{ name: string }} named */
export const nameOf = ({ name }) => isolate(name);

/** @param {Cell} cell */
export const describeCell = ({ row, column }) => `row ${row}, column ${column}`;

/**
 * Such as `90 s` or `1 day`.
 * @param {number} seconds
 */
function describeSpan(seconds) {
  const [size, one, many] = UNITS.find(([unit]) => seconds % unit === 0) ?? [1, "s", "s"];
  return `${seconds / size} ${seconds === size ? one : many}`;
}

/** @param {Pick<GameSummary, "rows" | "columns" | "win_length">} board */
export const describeBoard = ({ rows, columns, win_length }) => `${rows}×${columns} · ${win_length} in a row`;

/** @typedef {"turn_seconds" | "clock_seconds" | "increment_seconds" | "rated"} Terms */

/** @param {Pick<GameSummary, "rows" | "columns" | "win_length" | Terms> & { opening?: string | null, opening_plies?: number }} rules */
export function describeRules(rules) {
  const { turn_seconds: turn, clock_seconds: bank, increment_seconds: increment } = rules;
  const terms = [
    turn && `${describeSpan(turn)} a move`,
    bank && `${describeSpan(bank)} ${increment ? `+ ${describeSpan(increment)}` : "each"}`,
    rules.rated && "rated",
    (rules.opening || rules.opening_plies) && "balanced opening",
  ];
  const unbroken = terms.flatMap((term) => (term ? term.replaceAll(" ", "\u00a0") : []));
  return [describeBoard(rules), ...unbroken].join(" · ");
}

/** @param {GameSummary} game */
export function describeStatus(game) {
  const [you, challenged] = [yourNumber(game), challengedNames.get(game.id)];
  if (challenged && game.opponent) return `Waiting for ${isolate(challenged)} to answer`;
  if (challenged && game.end_detail === "declined") return `${isolate(challenged)} declined your challenge`;
  if (challenged && game.end_detail === "lapsed") return `${isolate(challenged)} did not answer your challenge`;
  const isListed = you && game.status === "waiting" && game.access === "public" && !game.opponent;
  if (isListed && noughts.now() - Date.parse(game.created_at) > LISTED_MS) return "Waiting, but no longer in the lobby";
  return shared.describeStatus(say, game, you);
}

/** @param {{ rating: number, provisional: boolean }} standing */
export const describeRating = ({ rating, provisional }) => `${Math.round(rating)}${provisional ? "?" : ""}`;

/** @param {{ won: number, drawn: number, lost: number }} record */
export const describeRecord = ({ won, drawn, lost }) => `${won}–${drawn}–${lost}`;

/** @param {unknown} error */
export const describeError = (error) => shared.describeError(say, error);
