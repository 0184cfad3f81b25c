// What surrounds every screen: the title, the state of the connection and the account, and what the server allows.

import { GAME_STYLES, styleSheet } from "../client/view/styles.js";
import { keepDrawn, redraw } from "../lib/redraw.js";
import { keepAccount, lastAccount } from "../state/account.js";
import { may } from "../state/capabilities.js";
import { awaitsReader, ownGames } from "../state/games.js";
import { awaited } from "../state/outbox.js";
import { hasRemoteOpponent } from "../state/seats.js";
import { connection } from "../state/server.js";
import { find, fromTemplate, setText, showIf } from "./dom.js";
import { drawNotices, isOnScreen } from "./notices.js";

let screenTitle = "";

export function startFrame() {
  document.adoptedStyleSheets = [styleSheet(GAME_STYLES)];
  find("#key-lost button", HTMLElement).onclick = () => keepAccount(undefined);
  const notices = find("#notices", HTMLElement);
  new ResizeObserver(() => document.body.style.setProperty("--covered", `${notices.offsetHeight}px`)).observe(notices);
  addEventListener("focusin", ({ target }) => requestAnimationFrame(() => uncover(/** @type {Element} */ (target))));
  keepDrawn(draw);
}

/**
 * A browser takes what is under a fixed or sticky part to be in sight.
 * @param {Element} focused
 */
function uncover(focused) {
  if (!focused.matches(":focus-visible")) return;
  for (const cover of document.querySelectorAll("#notices, .game .panel")) {
    const [under, over] = [focused, cover].map((element) => element.getBoundingClientRect());
    const isBeside = under.right <= over.left || under.left >= over.right;
    const isBefore = focused.compareDocumentPosition(cover) === Node.DOCUMENT_POSITION_FOLLOWING;
    if (!isBeside && isBefore && over.height && under.bottom > over.top) scrollBy(0, Math.ceil(under.bottom - over.top) + 4);
  }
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
  redraw();
}

/** @param {string} title */
export function setTitle(title) {
  screenTitle = title;
  drawTitle();
}

function drawTitle() {
  const elsewhere = ownGames().filter((game) => !isOnScreen(game));
  const waiting = elsewhere.filter((game) => awaitsReader(game) && (game.opponent || hasRemoteOpponent(game))).length;
  const title = `${waiting ? `(${waiting}) ` : ""}${screenTitle} · noughts`;
  if (document.title !== title) document.title = title;
  showIf(document, "#waiting", waiting);
  setText(document, "#waiting b", String(waiting));
}

function draw() {
  const { trouble } = connection;
  const warning = trouble?.code === "no_answer" ? "Connection lost. Reconnecting…" : "The server is busy. Trying again…";
  setText(document, "#connection", trouble ? warning : "");
  document.body.classList.toggle("offline", Boolean(trouble));
  for (const [name, isAllowed] of Object.entries(may)) document.body.classList.toggle(`cannot-${name}`, !isAllowed());
  showIf(document, "#key-lost", lastAccount()?.isRefused && !awaited("deleteMe"));
  drawTitle();
  drawNotices();
}
