// The game screen. Everything on it is drawn from the newest version of the game and from what is in the outbox.

/** @import { Game } from "../client/api.js" */
/** @import { Action } from "../client/view/buttons.js" */
/** @import { Act } from "../client/view/scene.js" */

import { createGameView } from "../client/view/game.js";
import { isOver } from "../client/view/scene.js";
import { goForGood, goTo } from "../lib/address.js";
import { keepDrawn, redraw } from "../lib/redraw.js";
import { may } from "../state/capabilities.js";
import { changeGame } from "../state/changes.js";
import { watch } from "../state/follow.js";
import { gameAdvanced, gameGone, markResultSeen, offers, presences, wholeGame } from "../state/games.js";
import { changeAnswered, pendingFor } from "../state/outbox.js";
import { readGame, readSeatGames } from "../state/reads.js";
import { isChallenged, ownPlayers } from "../state/seats.js";
import { noughts } from "../state/server.js";
import { find, setText } from "../ui/dom.js";
import { setTitle, showMissing, showScreen } from "../ui/frame.js";
import { describeRules, describeStatus, say } from "../ui/words.js";
import { createHint } from "./hint.js";
import { createInvitation, isSeatGone } from "./invitation.js";
import { createPhrases } from "./phrases.js";

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function showGame(signal, id) {
  const screen = showScreen("game-screen");
  const selectors = ["#status", "#last-move", ".players", ".board-frame", "#remark", "#news", "#actions"];
  const [status, lastMove, players, frame, remark, news, actions] = selectors.map((one) => find(one, HTMLElement, screen));
  const send = (/** @type {Act} */ act) => changeGame(/** @type {Game} */ (wholeGame(id)), act);
  const linkTo = (/** @type {string} */ account) => `#/players/${account}`;
  const host = { say, now: () => noughts.now(), offers, send, redraw, linkTo };
  const view = createGameView({ status, lastMove, players, frame, remark, news, actions }, host, signal);
  const drawInvitation = createInvitation(screen, id, signal);
  const drawPhrases = createPhrases(find("#phrases", HTMLElement, screen), id, signal);
  const hintIn = createHint(view.refuse, signal);

  gameAdvanced.on(({ game, before }) => {
    // Only a rematch agreed just now is followed, so that Back can return to the old game.
    const isAgreed = game.id === id && game.rematch_id && before && !before.rematch_id && screen.dataset.status;
    if (isAgreed) goTo(`#/games/${game.rematch_id}`, signal);
  }, signal);
  gameGone.on((gone) => gone === id && screen.isConnected && showMissing("game"), signal);
  changeAnswered.on(({ change: { kind, subject }, error }) => {
    if (subject !== id) return;
    if (kind === "deleteGame" && !error) goForGood("#/", signal);
    // The form for joining shows its own refusals, for as long as it is there.
    if (error && (kind !== "joinGame" || isSeatGone(error))) view.refuse(error, kind);
  }, signal);

  // What was kept of a game that nothing followed may be old, so the screen waits for this.
  const first = await readGame(id, signal).catch(view.refuse);
  if (!first) return;
  watch(id, signal);
  keepDrawn(() => {
    const game = wholeGame(id);
    if (!game || !screen.isConnected) return;
    const [own, pending] = [ownPlayers(game), pendingFor(id).filter(({ kind }) => kind !== "say")];
    const { hint, offered } = hintIn(game, own, pending);
    const isWatching = !own.length && game.status !== "waiting" && !pending.length;

    if (!document.hidden) markResultSeen(game);
    screen.dataset.status = game.status;
    setText(screen, "#rules", describeRules(game) + (isWatching ? " · You are watching" : ""));
    const extras = { status: describeStatus(game), news: drawPhrases(game), hint, actions: [...offered, ...links(game, signal)] };
    view.draw({ game, own, pending, isChallenged: isChallenged(game), presence: presences.get(id), ...extras });
    drawInvitation(game);
    setTitle(status.textContent);
  }, signal);
  redraw();
  // This may be the rematch of a game whose token is here, accepted while the reader was away.
  if (!ownPlayers(first).length) readSeatGames(0, signal).catch(view.refuse);
}

/** @type {(game: Game, signal: AbortSignal) => Action[]} */
function links(game, signal) {
  const { id, rematch_id, tournament_id, moves } = game;
  /** @type {[unknown, string, string, boolean?][]} */
  const places = [
    [rematch_id, "Go to the rematch", `#/games/${rematch_id}`, true],
    [tournament_id, "Standings", `#/tournaments/${tournament_id}`, true],
    [moves.length, "Review", `#/games/${id}/review`],
    [ownPlayers(game).length && may.play(), "New game", "#/new"],
  ];
  const open = places.filter(([isOpen]) => isOpen && isOver(game));
  return open.map(([, label, address, isPrimary]) => ({ label, isPrimary, run: () => goTo(address, signal) }));
}
