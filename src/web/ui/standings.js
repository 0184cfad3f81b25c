// A table of accounts in order, for the leaderboard and for tournaments.

import { account } from "../state/account.js";
import { drawList, find, setText } from "./dom.js";
import { describeRecord } from "./words.js";

/**
 * @template {{ rank: number, account: string | null, name: string, won: number, drawn: number, lost: number }} Row
 * @param {HTMLElement} within Holds the template `standings`.
 * @param {string} scoreTitle
 * @param {Row[]} rows
 * @param {(row: Row) => string} describeScore
 */
export function drawStandings(within, scoreTitle, rows, describeScore) {
  const table = find(".standings", HTMLTableElement, within);
  table.hidden = rows.length === 0;
  setText(table, "thead .score", scoreTitle);
  /** @type {[string, Row][]} */
  const items = rows.map((row, index) => [row.account ?? String(index), row]);
  drawList(table.tBodies[0], "standing", items, (entry, row) => {
    entry.ariaCurrent = String(row.account === account()?.id);
    setText(entry, ".rank", String(row.rank));
    setText(entry, "a", row.name);
    setText(entry, ".score", describeScore(row));
    setText(entry, ".record", describeRecord(row));
    // A removed account keeps its place in a tournament, but has no page.
    if (row.account) find("a", HTMLAnchorElement, entry).href = `#/players/${row.account}`;
  });
}
