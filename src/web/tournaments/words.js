/** @import { Standing, TournamentSummary } from "../client/api.js" */

/** @param {string} time */
const describeTime = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} points */
export const describePoints = (points) => String(points).replace(/^0?\.5$|\.5$/, "½");

/** @param {TournamentSummary} tournament */
export function describeFormat({ format, games_per_pair }) {
  return `${format === "swiss" ? "Swiss" : "Round robin"}, ${games_per_pair === 1 ? "one game" : "two games"} a pair`;
}

/** @param {TournamentSummary} tournament */
export function describeState({ status, round, rounds, player_count, starts_at, next_round_at }) {
  if (status === "finished") return "Finished";
  if (status === "waiting") return `${starts_at ? `Starts ${describeTime(starts_at)}` : "Waiting to start"}, with ${player_count} entered`;
  return `Round ${round} of ${rounds}${next_round_at ? `. The next begins ${describeTime(next_round_at)}` : ""}`;
}

/** @type {(tournament: TournamentSummary, standing: Standing) => string} */
export function describeStanding({ status, format }, { withdrawn, byes, buchholz, sonneborn_berger }) {
  const tieBreak = format === "swiss" ? `Buchholz ${buchholz}` : `Sonneborn–Berger ${sonneborn_berger}`;
  return [withdrawn && "withdrawn", byes && "had a bye", status !== "waiting" && tieBreak].filter(Boolean).join(" · ");
}
