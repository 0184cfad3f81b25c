// The game screen. Everything on it is drawn from the newest version of the game and from what is in the outbox.

/** @import { Analysis, Cell, Game } from "noughts-api" */
/** @import { Change } from "../state/outbox.js" */

import { codeOf } from "../net/request.js";
import { accountChanged } from "../state/account.js";
import { playMove } from "../state/changes.js";
import { accountStream, follow } from "../state/follow.js";
import { gameArrived, gameGone, markResultSeen } from "../state/games.js";
import { amendOffer, noteOffers } from "../state/offers.js";
import { changeAnswered, outboxChanged, pendingFor, stillApplies } from "../state/outbox.js";
import { readSeatGames } from "../state/own-games.js";
import { readAnalysis, readGame } from "../state/reads.js";
import { belongsToAccount, isOver, ownPlayers } from "../state/seats.js";
import { createBoard } from "../ui/board.js";
import { createButtons, SETTLE_MS } from "../ui/buttons.js";
import { find, setText } from "../ui/dom.js";
import { setTitle, showMissing, showScreen } from "../ui/frame.js";
import { describeError, describeRules } from "../ui/words.js";
import { actionsIn } from "./actions.js";
import { createInvitation } from "./invitation.js";
import { createPhrases } from "./phrases.js";
import { drawClocks, drawPlayers } from "./players.js";
import * as words from "./words.js";

const TICK_MS = 200;

/**
 * What belongs to the position on screen, and lapses with it.
 * @typedef {object} Passing
 * @property {AbortController} controller
 * @property {Cell} [aimed]
 * @property {boolean} [wantsHint]
 * @property {Analysis} [analysis]
 */

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export function showGame(signal, id) {
  const screen = showScreen("game-screen");
  const drawInvitation = createInvitation(screen, id, signal);
  const drawPhrases = createPhrases(find("#phrases", HTMLElement, screen), signal);
  const drawActions = createButtons(find("#actions", HTMLElement, screen));
  /** @type {ReturnType<typeof createBoard>} */
  let drawBoard;
  /** @type {Game} */
  let game;
  /** @type {Passing} */
  let passing = { controller: new AbortController() };
  /** Why the last press did nothing, or what became of it. It lasts until the next press or position. */
  let remark = "";
  // The second tap of a double tap on the last screen must not play a move on this one.
  let isSettled = false;

  const pending = () => pendingFor(id).filter((change) => change.kind !== "say" && stillApplies(change, game));
  const isPlayable = () => isSettled && ownPlayers(game).includes(game.turn?.number ?? 0) && pending().length === 0;

  /** @param {Game} next */
  function receive(next) {
    if (!game) begin(next);
    else if (next.version > game.version) advance(next);
    noteOffers(next, game);
    draw();
  }

  /** @param {Game} first */
  function begin(first) {
    game = first;
    drawBoard = createBoard(find("#board", HTMLTableElement, screen), game, press);
    // This may be the rematch of a game whose token is here, accepted while the reader was away.
    if (ownPlayers(game).length === 0) readSeatGames(0, signal).catch(refuse);
    setTimeout(() => {
      isSettled = true;
      draw();
    }, SETTLE_MS);
  }

  /** @param {Game} next */
  function advance(next) {
    // Only a rematch agreed just now is followed, so that Back can return to the old game.
    if (next.rematch_id && !game.rematch_id) location.hash = `#/games/${next.rematch_id}`;
    const hasMoved = next.status !== game.status || JSON.stringify(next.moves) !== JSON.stringify(game.moves);
    if (hasMoved) leavePosition();
    if (hasMoved || next.offer?.kind !== game.offer?.kind) {
      remark = pendingFor(id).some(({ kind }) => kind === "join") ? "" : words.describeUpset(game, next);
    }
    game = next;
  }

  function leavePosition() {
    passing.controller.abort();
    passing = { controller: new AbortController() };
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isRough
   */
  function press(cell, isRough) {
    const isAimedAt = passing.aimed?.row === cell.row && passing.aimed.column === cell.column;
    remark = words.describeObstacle(game, cell, pending());
    passing.aimed = undefined;
    if (!remark && isPlayable()) {
      if (isRough && !isAimedAt) passing.aimed = cell;
      else {
        leavePosition();
        playMove(game, cell);
      }
    }
    draw();
  }

  async function askForHint() {
    const asked = Object.assign(passing, { wantsHint: true });
    remark = "";
    draw();
    try {
      asked.analysis = await readAnalysis(id, AbortSignal.any([signal, asked.controller.signal]));
      draw();
    } catch (error) {
      asked.wantsHint = false;
      refuse(error);
    }
  }

  /** @param {{ change: Change, error?: unknown }} outcome */
  function onAnswer({ change: { kind, subject }, error }) {
    if (subject !== id) return;
    if (kind === "cancel" && !error) return location.replace("#/");
    if (codeOf(error) === "offer_declined" && game && (kind === "draw" || kind === "undo" || kind === "rematch")) {
      amendOffer(game, kind, { endedAt: game.updated_at });
    }
    // The form for joining shows its own refusals, for as long as it is there.
    if (error && (kind !== "join" || codeOf(error) === "game_full")) refuse(error);
  }

  /** @param {unknown} error */
  function refuse(error) {
    remark = describeError(error);
    setText(screen, "#remark", remark);
  }

  function draw() {
    if (!game || !screen.isConnected) return;
    const { aimed, analysis, wantsHint } = passing;
    const changes = pending();
    const status = words.describeHeading(game, changes);
    const isWatching = ownPlayers(game).length === 0 && game.status !== "waiting" && changes.length === 0;
    const move = /** @type {Cell | undefined} */ (changes.find((change) => change.kind === "move")?.body);
    const focused = document.activeElement;

    if (!document.hidden) markResultSeen(game);
    setTitle(status);
    screen.dataset.status = game.status;
    setText(screen, "#status", status);
    setText(screen, "#rules", describeRules(game) + (isWatching ? " · You are watching" : ""));
    setText(screen, "#last-move", words.describeLastMove(game));
    setText(screen, "#remark", remark);
    setText(screen, "#news", words.describeNews(game, passing, Boolean(remark)));
    drawPlayers(screen, game);
    drawInvitation(game);
    drawPhrases(game);
    drawBoard(game, { isPlayable: isPlayable(), aimed, pending: move, suggested: analysis?.best, analysis });
    drawActions(actionsIn(game, changes, { run: askForHint, isOff: !isPlayable() || wantsHint }));

    const isFocusLost = focused && focused.getClientRects().length === 0;
    if (isFocusLost) find("#status", HTMLElement, screen).focus({ preventScroll: true });
  }

  // After the end, time only matters to a rematch that may be offered again.
  const ticker = setInterval(() => game && !isOver(game) && drawClocks(screen, game), TICK_MS);
  const slowTicker = setInterval(() => game && isOver(game) && draw(), 5 * TICK_MS);
  signal.addEventListener("abort", () => [ticker, slowTicker].forEach(clearInterval));

  find("#actions", HTMLElement, screen).addEventListener("click", () => (remark = ""), { capture: true });
  gameArrived.on((next) => (next.id === id ? receive(next) : next.rematch_id === id && draw()), signal);
  gameGone.on((gone) => gone === id && screen.isConnected && showMissing("game"), signal);
  changeAnswered.on(onAnswer, signal);
  for (const channel of [outboxChanged, accountChanged]) channel.on(draw, signal);
  follow(signal, {
    source() {
      if (!screen.isConnected) return accountStream();
      return game && (belongsToAccount(game) ? accountStream() : { url: `games/${id}/events` });
    },
    read: (wanted) => readGame(id, wanted),
  });
}
