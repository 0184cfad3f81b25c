// What surrounds every screen: the title, the state of the connection, and calls to the reader's other games.

/** @import { GameSummary } from "noughts-api" */

import { secondsUntil } from "../net/clock.js";
import { connectionChanged, trouble } from "../net/connection.js";
import { accountChanged, isKeyLost } from "../state/account.js";
import { awaitsReader, ownGames, ownGamesChanged } from "../state/games.js";
import { hasRemoteOpponent, yourNumber } from "../state/seats.js";
import { find, fromTemplate, setText, showIf } from "./dom.js";
import { nameOf } from "./words.js";

const PRESSING_SECONDS = 300;

let screenTitle = "";

export function startFrame() {
  for (const channel of [connectionChanged, accountChanged, ownGamesChanged]) channel.on(draw);
}

/**
 * Swaps the screen, and moves the focus so that a screen reader notices.
 * @param {string} templateId
 */
export function showScreen(templateId) {
  const screen = fromTemplate(templateId);
  const heading = find("h1", HTMLElement, screen);
  find("main", HTMLElement).replaceChildren(screen);
  setTitle(heading.textContent);
  scrollTo(0, 0);
  heading.focus({ preventScroll: true });
  return screen;
}

/** @param {"game" | "player" | "tournament"} what */
export function showMissing(what) {
  const title = `This ${what} is not here`;
  setText(showScreen("missing-screen"), "h1", title);
  setTitle(title);
}

/** @param {string} title */
export function setTitle(title) {
  screenTitle = title;
  draw();
}

function draw() {
  const elsewhere = ownGames().filter((game) => location.hash !== `#/games/${game.id}`);
  const waiting = elsewhere.filter((game) => awaitsReader(game) && (game.opponent || hasRemoteOpponent(game))).length;
  document.title = `${waiting ? `(${waiting}) ` : ""}${screenTitle} · noughts`;
  showIf(document, "#waiting", waiting);
  setText(document, "#waiting b", String(waiting));

  const error = trouble();
  const warning = error?.problem ? "The server is busy. Trying again…" : "Connection lost. Reconnecting…";
  setText(document, "#connection", error ? warning : "");
  document.body.classList.toggle("offline", Boolean(error));
  showIf(document, "#key-lost", isKeyLost());
  drawSummons(elsewhere.find(isPressing));
}

/** @param {GameSummary} game */
const isPressing = (game) =>
  game.turn && game.deadline && hasRemoteOpponent(game) && secondsUntil(game.deadline) <= PRESSING_SECONDS;

/** @param {GameSummary | undefined} game */
function drawSummons(game) {
  showIf(document, "#summons", game);
  const opponent = game?.players.find((player) => player.number !== yourNumber(game));
  if (!game || !opponent) return;
  setText(document, "#summons span", `Your game with ${nameOf(opponent)} is on the clock.`);
  find("#summons a", HTMLAnchorElement).href = `#/games/${game.id}`;
}
