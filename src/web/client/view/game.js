// A game's board, players, words and buttons. It keeps only what belongs to the reader's last press.

/** @import { Cell } from "../api.js" */
/** @import { Act, Host, Scene } from "./scene.js" */

import { positionOf, stillApplies } from "../net/premise.js";
import { codeOf } from "../net/problem.js";
import { actionsIn } from "./actions.js";
import { createBoard } from "./board.js";
import { createButtons, SETTLE_MS } from "./buttons.js";
import { write } from "./dom.js";
import { drawPlayers } from "./players.js";
import { act, youIn } from "./scene.js";
import * as words from "./words.js";

const TICK_MS = 200;

/** @typedef {Record<"status" | "lastMove" | "players" | "frame" | "remark" | "news" | "actions", HTMLElement>} Parts */

/**
 * @param {Parts} parts
 * @param {Host} host
 * @param {AbortSignal} signal
 */
export function createGameView(parts, host, signal) {
  const { say, redraw } = host;
  const drawActions = createButtons(parts.actions);
  /** @type {ReturnType<typeof createBoard>} */
  let drawBoard;
  /** @type {Scene} */
  let scene;
  /** @type {{ remark?: string, note?: string, aimed?: Cell, sent?: string }} */
  let passing = {};
  // The change that caused a refusal may arrive after it, so only one that was made later ends it.
  let [refusal, refusalStandsUntil] = ["", 0];
  // The second tap of a double tap on whatever was here before must not play a move.
  let isSettled = false;

  const isPlayable = () => isSettled && scene.own.includes(scene.game.turn?.number ?? 0) && !scene.pending.length;

  /** @param {Act} change */
  function send(change) {
    passing = { sent: change.kind };
    host.send(change);
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isRough
   */
  function press(cell, isRough) {
    const isAimedAt = passing.aimed?.row === cell.row && passing.aimed.column === cell.column;
    passing = { remark: words.describeObstacle(say, scene, cell) };
    refusal = "";
    if (!passing.remark && isPlayable()) {
      if (isRough && !isAimedAt) passing.aimed = cell;
      else send(act("move", scene.game, cell));
    }
    redraw();
  }

  /** @param {Scene} next */
  function draw(next) {
    const [before, { game, hint }, you] = [scene?.game, next, youIn(next)];
    const applies = (/** @type {Act} */ { kind, args: [seen] }) => !seen?.moves || stillApplies(kind, seen, game);
    scene = { ...next, pending: next.pending.filter(applies) };
    if (!before) {
      drawBoard = createBoard(parts.frame, game, say, press);
      setTimeout(() => {
        isSettled = true;
        redraw();
      }, SETTLE_MS);
    } else if (positionOf(before) !== positionOf(game) || before.offer?.kind !== game.offer?.kind) {
      const aimed = positionOf(before) === positionOf(game) ? passing.aimed : undefined;
      passing = { ...words.describeUpset(say, scene, before, passing.sent === "clearOffer"), aimed };
      if (Date.parse(game.updated_at) > refusalStandsUntil) refusal = "";
    }

    const { note, aimed } = passing;
    const remark = refusal || (passing.remark ?? "");
    const lesser = remark ? "" : (hint?.text ?? note ?? (words.describeEndedOffer(host, game, you) || next.news));
    const news = [words.describeOffer(say, game, you) || lesser, aimed && say("tap_again")];
    const pending = scene.pending.find(({ kind }) => kind === "move")?.args[1];
    const root = /** @type {Document} */ (parts.frame.getRootNode());
    const focused = root.activeElement;

    write(parts.status, words.describeHeading(say, scene));
    write(parts.lastMove, words.describeLastMove(say, game));
    write(parts.remark, remark);
    write(parts.news, news.filter(Boolean).join(" "));
    drawPlayers(parts.players, scene, host);
    drawBoard(game, { isPlayable: isPlayable(), aimed, pending, suggested: hint?.analysis?.best, analysis: hint?.analysis });
    drawActions(actionsIn(scene, { ...host, send }));
    if (focused?.getClientRects().length === 0) parts.status.focus({ preventScroll: true });
  }

  /**
   * Says why a press failed, until the next press or a later position.
   * @param {unknown} error
   * @param {string} [kind]
   */
  function refuse(error, kind) {
    if (scene && kind && codeOf(error) === "offer_declined") host.offers.amend(scene.game, kind, { endedAt: scene.game.updated_at });
    passing = {};
    [refusal, refusalStandsUntil] = [words.describeError(say, error), host.now() + words.READING_MS];
    write(parts.remark, refusal);
    redraw();
  }

  const ticker = setInterval(() => scene?.game.deadline && drawPlayers(parts.players, scene, host), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  parts.actions.addEventListener("click", () => (passing.remark = refusal = ""), { capture: true, signal });
  return { draw, refuse };
}
