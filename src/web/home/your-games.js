// The reader's games: first those that wait for them, then results that they have not seen, then the rest.

/** @import { GameSummary } from "../client/api.js" */

import { isOver } from "../client/view/scene.js";
import { keepDrawn, redraw } from "../lib/redraw.js";
import { account, accountChanged, amendAccount } from "../state/account.js";
import { awaitsReader, ownGames, seenResultIds } from "../state/games.js";
import { readMyGames, readSeatGames } from "../state/reads.js";
import { noughts } from "../state/server.js";
import { find, setText, showIf } from "../ui/dom.js";
import { drawGames } from "../ui/game-list.js";
import { describeError } from "../ui/words.js";

/** More would push the ways to start a game off a phone's screen. */
const FIRST_SHOWN = 3;
const PAGE = 20;
const NEWS_MS = 14 * 24 * 3600 * 1000;

/**
 * @param {HTMLElement} box
 * @param {AbortSignal} signal
 */
export function showYourGames(box, signal) {
  let shown = FIRST_SHOWN;
  let isRead = false;

  /** One more than are shown, so that there is a button exactly when there is more. */
  async function readResults() {
    let cursor;
    for (let count = 0; account() && count <= shown; count += PAGE) {
      cursor = (await readMyGames({ status: ["won", "draw"], limit: PAGE, cursor }, signal)).next_cursor;
      if (!cursor) break;
    }
  }

  async function readAll() {
    const error = await Promise.all([readResults(), readSeatGames(shown + 1, signal)]).then(() => "", describeError);
    // A key that is refused has a notice of its own.
    setText(box, ".error", account() ? error : "");
    isRead = true;
    redraw();
  }

  function draw() {
    const seen = seenResultIds();
    const isNews = (/** @type {GameSummary} */ game) =>
      isOver(game) && !seen.has(game.id) && noughts.now() - Date.parse(game.updated_at) < NEWS_MS;
    const rank = (/** @type {GameSummary} */ game) => [awaitsReader(game), isNews(game), !isOver(game), true].indexOf(true);
    const games = ownGames().sort((a, b) => rank(a) - rank(b));
    drawGames(find("ul", HTMLElement, box), games.slice(0, shown), isNews);
    showIf(box, ".more", games.length > shown);
    showIf(box, ".reminder", games.length && account() && !account()?.isSaved);
    setText(box, ".empty", games.length ? "" : isRead ? "None yet. The games that you play appear here." : "Looking…");
  }

  find(".more", HTMLElement, box).onclick = () => {
    shown += PAGE;
    readAll();
  };
  find(".reminder button", HTMLElement, box).onclick = () => {
    find("h1", HTMLElement, box).focus();
    amendAccount({}, { isSaved: true });
  };
  accountChanged.on(readAll, signal);
  keepDrawn(draw, signal);
  readAll();
}
