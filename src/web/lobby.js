// The newest public games: first those with an open seat, then those to watch.

/** @import { GameSummary } from "noughts-api" */

import { listGames } from "./api.js";
import { find, fromTemplate, setText } from "./dom.js";
import { seatIn } from "./seats.js";
import { describeError, describeRules, nameOf } from "./words.js";

const REFRESH_MS = 3000;

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export async function showLobby(screen, signal) {
  const list = find("#lobby-games", HTMLElement, screen);
  while (!signal.aborted) {
    try {
      const pages = await Promise.all([listGames("waiting"), listGames("in_progress")]);
      const games = pages.flatMap((page) => page.games);
      replaceEntries(list, games.map(entryFor));
      setText(
        screen,
        "#lobby-note",
        games.length ? "" : "No public games just now. Start one with a friend and list it.",
      );
    } catch (error) {
      setText(screen, "#lobby-note", describeError(error));
    }
    await new Promise((resume) => setTimeout(resume, REFRESH_MS));
  }
}

/**
 * Keeps the keyboard's place in the list.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} entries
 */
function replaceEntries(list, entries) {
  const isSame = entries.every((entry, index) => entry.isEqualNode(list.children.item(index)));
  if (isSame && entries.length === list.children.length) return;
  const links = () => [...list.querySelectorAll("a")];
  const focused = links().find((link) => link === document.activeElement);
  list.replaceChildren(...entries);
  links()
    .find((link) => link.hash === focused?.hash)
    ?.focus();
}

/** @param {GameSummary} game */
function entryFor(game) {
  const entry = fromTemplate("lobby-entry");
  const names = game.players.map(nameOf).join(" v ");
  setText(entry, "strong", names);
  setText(entry, "span", describeRules(game));
  const link = find("a", HTMLAnchorElement, entry);
  const verb = seatIn(game.id) ? "Resume" : game.status === "waiting" ? "Join" : "Watch";
  link.href = `#/games/${game.id}`;
  link.textContent = verb;
  link.ariaLabel = `${verb} ${names}`;
  link.classList.toggle("primary", verb !== "Watch");
  return entry;
}
