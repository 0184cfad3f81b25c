// The public games: those with an open seat, and those to watch.

import { noughts } from "../state/server.js";
import { find, showIf } from "../ui/dom.js";
import { drawGames } from "../ui/game-list.js";
import { showPages } from "../ui/pages.js";

const PAGE = 8;
const REFRESH_MS = 3000;

/**
 * @param {HTMLElement} lobby
 * @param {AbortSignal} signal
 */
export function showLobby(lobby, signal) {
  for (const status of /** @type {const} */ (["waiting", "in_progress"])) {
    const box = find(`[data-status=${status}]`, HTMLElement, lobby);
    showPages(box, signal, {
      read: (cursor, options) => noughts.listGames({ status: [status], limit: PAGE, cursor }, options),
      draw(pages) {
        const games = pages.flatMap((page) => page.games);
        drawGames(find("ul", HTMLElement, box), games);
        showIf(box, ".empty", games.length === 0);
      },
      everyMs: REFRESH_MS,
    });
  }
}
