// The reader's games: first those that wait for them, then results that they have not seen, then the rest.

/** @import { GameSummary } from "noughts-api" */

import { pause } from "../lib/pause.js";
import { serverNow } from "../net/clock.js";
import { account, accountChanged } from "../state/account.js";
import { accountStream, follow } from "../state/follow.js";
import { awaitsReader, noteGames, ownGames, ownGamesChanged, seenResultIds } from "../state/games.js";
import { liveSeatGames, readSeatGames } from "../state/own-games.js";
import { listMyGames, readGame } from "../state/reads.js";
import { isOver } from "../state/seats.js";
import { find, setText, showIf } from "../ui/dom.js";
import { drawGames } from "../ui/game-list.js";
import { describeError } from "../ui/words.js";

const FIRST_RESULTS = 3;
const PAGE = 20;
const NEWS_MS = 14 * 24 * 3600 * 1000;
const GAMES_PER_STREAM = 50;
const SEAT_POLL_MS = 5000;

/**
 * @param {HTMLElement} box
 * @param {AbortSignal} signal
 */
export function showYourGames(box, signal) {
  let resultsShown = FIRST_RESULTS;
  let isRead = false;

  /** @param {AbortSignal} wanted */
  async function readResults(wanted) {
    let cursor = null;
    for (let count = 0; account() && count <= resultsShown; count += PAGE) {
      const page = await listMyGames({ status: "won,draw", limit: PAGE, cursor }, wanted);
      noteGames(page.games);
      if (!(cursor = page.next_cursor)) break;
    }
  }

  async function readAll() {
    const reads = Promise.all([readResults(signal), readSeatGames(resultsShown + 1, signal)]);
    const error = await reads.then(() => "", describeError);
    // A key that is refused has a notice of its own.
    setText(box, ".error", account() ? error : "");
    isRead = true;
    draw();
  }

  function draw() {
    const seen = seenResultIds();
    const isNews = (/** @type {GameSummary} */ game) =>
      isOver(game) && !seen.has(game.id) && serverNow() - Date.parse(game.updated_at) < NEWS_MS;
    const [running, results] = [ownGames().filter((game) => !isOver(game)), ownGames().filter(isOver)];
    const old = results.filter((game) => !isNews(game));
    const games = [
      ...running.filter(awaitsReader),
      ...results.filter(isNews),
      ...running.filter((game) => !awaitsReader(game)),
      ...old.slice(0, resultsShown),
    ];
    drawGames(find("ul", HTMLElement, box), games, isNews);
    showIf(box, ".more", old.length > resultsShown);
    setText(box, ".empty", games.length ? "" : isRead ? "None yet. The games that you play appear here." : "Looking…");
  }

  find(".more", HTMLButtonElement, box).onclick = () => {
    resultsShown += PAGE;
    readAll();
  };
  ownGamesChanged.on(draw, signal);
  accountChanged.on(readAll, signal);
  follow(signal, {
    source: () => accountStream() ?? seatStream(),
    read: (wanted) => Promise.all([readResults(wanted), readLiveSeats(wanted)]),
  });
  pollSeats(signal);
  draw();
  readAll();
}

function seatStream() {
  const ids = liveSeatGames().slice(0, GAMES_PER_STREAM);
  return ids.length ? { url: `events?games=${ids.join()}` } : undefined;
}

/** @param {AbortSignal} signal */
const readLiveSeats = (signal) => Promise.allSettled(liveSeatGames().map((id) => readGame(id, signal)));

/**
 * The account's stream does not bring the games that are held by a token.
 * @param {AbortSignal} signal
 */
async function pollSeats(signal) {
  while (!signal.aborted) {
    await pause(SEAT_POLL_MS, signal);
    if (account()) await readLiveSeats(signal);
  }
}
