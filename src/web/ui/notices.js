// Calls to the reader's other games: one whose clock is short, and the latest news.

/** @import { GameSummary } from "../client/api.js" */
/** @import { News } from "../state/news.js" */

import { describeEndedOffer, describeOffer } from "../client/view/words.js";
import { redraw } from "../lib/redraw.js";
import { offers, ownGames, wholeGame } from "../state/games.js";
import { markSeen, news } from "../state/news.js";
import { hasRemoteOpponent, yourNumber } from "../state/seats.js";
import { noughts } from "../state/server.js";
import { find, setText, showIf } from "./dom.js";
import { describeStatus, nameOf, say } from "./words.js";

const PRESSING_MS = 300_000;

/** @param {GameSummary} game */
export const isOnScreen = ({ id }) => location.hash.toLowerCase() === `#/games/${id}`;

/** @param {GameSummary} game */
const isPressing = (game) =>
  game.turn && game.deadline && hasRemoteOpponent(game) && Date.parse(game.deadline) - noughts.now() <= PRESSING_MS;

/** @param {GameSummary} game */
function describeGame(game) {
  const opponent = game.players.find((player) => player.number !== yourNumber(game));
  return opponent ? `Your game with ${nameOf(opponent)}` : "Your game";
}

/** @param {News} item */
function describeNews({ game, kind }) {
  const [you, whole] = [yourNumber(game), wholeGame(game.id)];
  if (kind === "offer") return describeOffer(say, game, you);
  if (kind === "played_on") return say("they_played_on", { name: nameOf(game.players[2 - (you ?? 1)]) });
  if (kind === "ended") return `${describeGame(game)} is over. ${describeStatus(game)}.`;
  return whole ? describeEndedOffer({ say, offers, now: () => noughts.now() }, whole, you) : "";
}

export function drawNotices() {
  // The list of the reader's games shows their results itself.
  const isListed = Boolean(document.querySelector("#your-games"));
  for (const { game, kind } of news()) {
    if (!document.hidden && (isOnScreen(game) || (isListed && kind === "ended"))) markSeen(game);
  }
  const pressing = ownGames().find((game) => !isOnScreen(game) && isPressing(game));
  drawNotice("#summons", pressing, pressing ? `${describeGame(pressing)} is on the clock.` : "");
  const latest = news().find(describeNews);
  drawNotice("#word", latest?.game, latest ? describeNews(latest) : "");
  find("#word button", HTMLElement).onclick = () => {
    if (latest) markSeen(latest.game);
    redraw();
  };
}

/** @type {(selector: string, game: GameSummary | undefined, text: string) => void} */
function drawNotice(selector, game, text) {
  showIf(document, selector, game);
  setText(document, `${selector} > span`, text);
  find(`${selector} a`, HTMLAnchorElement).href = `#/games/${game?.id}`;
}
