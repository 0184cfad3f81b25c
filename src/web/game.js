// The game screen. It holds the newest version of the game, and draws everything from that.

/** @import { Analysis, Cell, Game } from "noughts-api" */
/** @import { Action } from "./actions.js" */

import { actionsIn, drawActions } from "./actions.js";
import { analyse, playMove } from "./api.js";
import { createBoard } from "./board.js";
import { find, setText, showScreen } from "./dom.js";
import { follow } from "./follow.js";
import { createInvitation } from "./invitation.js";
import { drawCountdown, drawPlayers } from "./players.js";
import { keepSeat, ownPlayers, seatIn } from "./seats.js";
import * as words from "./words.js";

const TICK_MS = 200;
const RECONNECTING = "Connection lost. Reconnecting…";

/**
 * @param {string} id
 * @param {AbortSignal} signal Aborted on leaving the screen.
 */
export function showGame(id, signal) {
  const screen = showScreen("game-screen");
  const drawInvitation = createInvitation(screen, id, receive);
  /** @type {ReturnType<typeof createBoard>} */
  let drawBoard;
  /** @type {Game} */
  let game;
  /**
   * What belongs to the version on screen, and lapses with it.
   * @type {{ isBusy?: boolean, pending?: Cell, analysis?: Analysis }}
   */
  let passing = {};

  /**
   * Answers and events race each other, so the version decides which is newest.
   * @param {Game} next
   */
  function receive(next) {
    if (!screen.isConnected) return;
    if (next.rematch_id) keepSeat(next.rematch_id, seatIn(id));
    // Only a rematch agreed just now is followed, so that Back can return to the old game.
    if (next.rematch_id && game && !game.rematch_id) location.hash = `#/games/${next.rematch_id}`;
    if (!game || next.version > game.version) {
      game = next;
      passing = {};
    }
    drawBoard ??= createBoard(find("#board", HTMLTableElement, screen), game, play);
    draw();
  }

  /** @param {Action["run"]} run */
  async function perform(run) {
    const started = passing;
    if (started.isBusy) return;
    started.isBusy = true;
    setText(screen, "#game-error", "");
    draw();
    try {
      const answer = await run();
      if (answer) receive(answer);
    } catch (error) {
      setText(screen, "#game-error", words.describeError(error));
    } finally {
      Object.assign(started, { isBusy: false, pending: undefined });
      if (screen.isConnected) draw();
    }
  }

  /** @param {Cell} cell */
  function play(cell) {
    passing.pending = cell;
    // Naming the player keeps a late request from moving for the other side.
    perform(() => playMove(id, { ...cell, player: game.turn?.number }, { token: seatIn(id)?.token }));
  }

  async function fetchHint() {
    const asked = passing;
    asked.analysis = await analyse(id, game.moves.length);
  }

  function draw() {
    const own = ownPlayers(game);
    const you = own.length === 1 ? own[0] : undefined;
    const isOwnTurn = own.includes(game.turn?.number ?? 0);
    const status = words.describeStatus(game, you);
    const watching = own.length === 0 && game.status !== "waiting" ? " · You are watching" : "";
    const focused = document.activeElement;

    document.title = `${status} · noughts`;
    screen.dataset.status = game.status;
    screen.classList.toggle("busy", Boolean(passing.isBusy));
    setText(screen, "#status", status);
    setText(screen, "#rules", words.describeRules(game) + watching);
    setText(screen, "#last-move", words.describeLastMove(game));
    setText(screen, "#offer", words.describeOffer(game, you));
    setText(screen, "#hint", passing.analysis ? words.describeHint(passing.analysis) : "");
    drawPlayers(screen, game, you);
    drawInvitation(game);
    drawBoard(game, { ...passing, isPlayable: isOwnTurn && !passing.isBusy });
    const hint = isOwnTurn ? [{ label: "Hint", run: fetchHint }] : [];
    drawActions(find("#actions", HTMLElement, screen), [...actionsIn(game), ...hint], perform);

    const isFocusLost = focused && focused.getClientRects().length === 0;
    if (isFocusLost) find("#status", HTMLElement, screen).focus({ preventScroll: true });
  }

  const ticker = setInterval(() => game && drawCountdown(screen, game), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  follow(
    id,
    {
      onGame: receive,
      onConnection: (isConnected) => setText(screen, "#connection", isConnected ? "" : RECONNECTING),
      onGone: () => showScreen("missing-screen"),
    },
    signal,
  );
}
