// Games as entries in a list, each with a link to it.

/** @import { GameSummary } from "../client/api.js" */

import { describeChange } from "../client/view/players.js";
import { isOver } from "../client/view/scene.js";
import { awaitsReader } from "../state/games.js";
import { isChallenged, ownPlayers, yourNumber } from "../state/seats.js";
import { drawList, find, setText, showIf } from "./dom.js";
import { describeRules, describeStatus, nameOf } from "./words.js";

/**
 * @param {HTMLElement} list
 * @param {GameSummary[]} games
 * @param {(game: GameSummary) => boolean} isNews
 * @param {(game: GameSummary) => string | undefined} noteOn
 */
export function drawGames(list, games, isNews = () => false, noteOn = () => undefined) {
  drawList(list, "game-entry", games, ({ id }) => id, (entry, game) => {
    const names = game.players.map(nameOf).join(" v ");
    const verb = verbFor(game);
    setText(entry, "strong", names);
    setText(entry, ".state", verb === "Join" ? "" : describeState(game, noteOn(game)));
    setText(entry, ".rules", (game.round ? `Round ${game.round} · ` : "") + describeRules(game));
    showIf(entry, ".news", isNews(game));
    setText(entry, "a", verb);
    const link = find("a", HTMLAnchorElement, entry);
    link.href = `#/games/${game.id}`;
    link.ariaLabel = `${verb} ${names}`;
    link.classList.toggle("primary", verb === "Join" || awaitsReader(game));
    entry.classList.toggle("due", awaitsReader(game));
  });
}

/** @param {GameSummary} game */
function verbFor(game) {
  if (isOver(game)) return "View";
  if (isChallenged(game)) return "Answer";
  if (ownPlayers(game).length) return "Resume";
  return game.status === "waiting" ? "Join" : "Watch";
}

/** @type {(game: GameSummary, note: string | undefined) => string} */
function describeState(game, note) {
  if (isChallenged(game)) return "Challenges you";
  const you = yourNumber(game);
  const change = game.players.find((player) => player.number === you)?.rating_change;
  const isAsked = you && game.offer && game.offer.player !== you;
  const notes = [typeof change === "number" && describeChange(change), isAsked && `${game.offer?.kind} offered`];
  return [describeStatus(game), ...notes, note].filter(Boolean).join(" · ");
}
