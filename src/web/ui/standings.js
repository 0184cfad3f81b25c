// A table of accounts in order, for the leaderboard and for tournaments.

/** @import { Tally } from "../client/api.js" */

import { account } from "../state/account.js";
import { drawList, find, setText } from "./dom.js";
import { describeRecord } from "./words.js";

/**
 * @template {Tally & { rank: number, account: string | null, name: string }} Row
 * @param {HTMLElement} within Holds the template `standings`.
 * @param {string} scoreTitle
 * @param {Row[]} rows
 * @param {(row: Row) => string} describeScore
 * @param {(row: Row) => string} describeMore
 */
export function drawStandings(within, scoreTitle, rows, describeScore, describeMore = () => "") {
  const table = find(".standings", HTMLTableElement, within);
  table.hidden = rows.length === 0;
  setText(table, "thead .score", scoreTitle);
  drawList(table.tBodies[0], "standing", rows, (row, index) => row.account ?? index, (entry, row) => {
    entry.ariaCurrent = String(row.account === account()?.id);
    setText(entry, ".rank", String(row.rank));
    setText(entry, "a", row.name);
    setText(entry, ".quiet", describeMore(row));
    setText(entry, ".score", describeScore(row));
    setText(entry, ".record", describeRecord(row));
    // A removed account keeps its place in a tournament, but has no page.
    const link = find("a", HTMLAnchorElement, entry);
    if (row.account) link.href = `#/players/${row.account}`;
    else link.removeAttribute("href");
  });
}
