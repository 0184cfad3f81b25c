// The first screen: the reader's games, and the ways to start another.

import { until } from "../lib/redraw.js";
import { may } from "../state/capabilities.js";
import { find } from "../ui/dom.js";
import { showScreen } from "../ui/frame.js";
import { showLobby } from "./lobby.js";
import { showNewGame } from "./new-game.js";
import { showPlayNow } from "./play-now.js";
import { showYourGames } from "./your-games.js";

/** @param {AbortSignal} signal */
export function showHome(signal) {
  const screen = showScreen("home-screen");
  showYourGames(find("#your-games", HTMLElement, screen), signal);
  showPlayNow(find("#play-now", HTMLElement, screen), signal);
  showNewGame(find("#new-game", HTMLFormElement, screen), signal);
  until(may.browse, signal).then(() => showLobby(find("#lobby", HTMLElement, screen), signal));
  if (location.hash === "#/new") find("#new-game h2", HTMLElement, screen).focus();
}
