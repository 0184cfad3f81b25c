// Steps through a game, with the computer's judgement of each move and the better one where there was one.

/** @import { Game, Review, ReviewedMove } from "../client/api.js" */
/** @import { Position } from "../client/view/board.js" */

import { createBoard } from "../client/view/board.js";
import { createButtons } from "../client/view/buttons.js";
import { isLeft, readdress } from "../lib/address.js";
import { may } from "../state/capabilities.js";
import { readGame } from "../state/reads.js";
import { ask, noughts } from "../state/server.js";
import { drawList, find, setText } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { showMissing, showScreen } from "../ui/frame.js";
import { describeCell, describeError, describeStatus, nameOf, say } from "../ui/words.js";
import { createGraph, isFault } from "./graph.js";

/** @type {Record<string, string | undefined>} */
const VERDICTS = {
  best: "the best move",
  good: "a good move",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};

/** Safari refuses over 100 changes of the address in 30 s. */
const ADDRESS_PAUSE_MS = 350;

/**
 * @param {AbortSignal} signal
 * @param {string} id
 * @param {string} step From the address. Without one, the review opens where the game turned.
 */
export async function showReview(signal, id, step) {
  const screen = showScreen("review-screen");
  const refuse = (/** @type {unknown} */ error) => setText(screen, ".error", describeError(error));
  const saving = (/** @type {"sgf" | "psq"} */ format) => ({
    label: `Save as ${format.toUpperCase()}`,
    // Not the whole id, which would let whoever is sent the file play a `link` game.
    run: () => noughts.exportGame(id, format).then((text) => download(`game-${id.slice(0, 8)}.${format}`, text), refuse),
  });
  find(".back", HTMLAnchorElement, screen).href = `#/games/${id}`;
  try {
    const game = await readGame(id, signal);
    if (!game) return showMissing("game");
    const showJudgements = showMoves(screen, game, step, signal);
    createButtons(find(".actions", HTMLElement, screen))([saving("sgf"), saving("psq")]);
    if (may.analyse()) showJudgements(await ask(signal, (options) => noughts.reviewGame(id, options)));
  } catch (error) {
    refuse(error);
  }
  setText(screen, "#judging", "");
}

/**
 * The moves can be stepped through while the computer is still judging them.
 * @param {HTMLElement} screen
 * @param {Game} game
 * @param {string} step
 * @param {AbortSignal} signal
 * @returns {(review: Review) => void} Adds the judgements.
 */
function showMoves(screen, game, step, signal) {
  const slider = find("[type=range]", HTMLInputElement, screen);
  const [back, forward] = ["#earlier", "#later"].map((selector) => find(selector, HTMLButtonElement, screen));
  const drawGraph = createGraph(find("#graph", HTMLElement, screen), game, go);
  const drawBoard = createBoard(find(".board-frame", HTMLElement, screen), game, say, ({ row, column }) => {
    const index = game.moves.findIndex((move) => move.row === row && move.column === column);
    if (index >= 0) go(index + 1);
  });
  /** @type {ReviewedMove[]} */
  let judged = [];
  /** @type {number | null} */
  let turningPoint = null;
  let [isChosen, addressTimer] = [Boolean(step), 0];

  /** @param {number} wanted */
  function go(wanted) {
    isChosen = true;
    show(wanted);
    if (!addressTimer) keepInAddress();
  }

  function keepInAddress() {
    const address = `#/games/${game.id}/review/${slider.value}`;
    addressTimer = isLeft(signal) || location.hash === address ? 0 : setTimeout(keepInAddress, ADDRESS_PAUSE_MS);
    if (addressTimer) readdress(address, signal);
  }

  /** @param {number} wanted */
  function show(wanted) {
    slider.valueAsNumber = wanted;
    const ply = slider.valueAsNumber;
    const move = judged[ply - 1];
    slider.ariaValueText = `Move ${ply} of ${game.moves.length}`;
    back.ariaDisabled = ply === 0 ? "true" : null;
    forward.ariaDisabled = ply === game.moves.length ? "true" : null;
    screen.dataset.judgement = move?.judgement ?? "";
    setText(screen, "#verdict", describeMove(game, ply, move) + (ply === turningPoint ? " The game turned here." : ""));
    drawBoard(positionAfter(game, ply), { isPlayable: false, suggested: move && isFault(move) ? move.best : undefined });
    drawGraph(judged, ply);
  }

  setText(screen, "#rules", `${game.players.map(nameOf).join(" v ")} · ${describeStatus(game)}`);
  slider.max = String(game.moves.length);
  slider.oninput = () => go(slider.valueAsNumber);
  back.onclick = () => go(slider.valueAsNumber - 1);
  forward.onclick = () => go(slider.valueAsNumber + 1);
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // The board and the slider have their own use for these keys.
    if (by && !event.defaultPrevented && event.target !== slider && !event.altKey && !event.metaKey) go(slider.valueAsNumber + by);
  }, { signal });
  show(step ? Number(step) : game.moves.length);

  return ({ moves, turning_point, partial }) => {
    [judged, turningPoint] = [moves.slice(0, game.moves.length), turning_point];
    const [list, faults] = [find("#faults", HTMLElement, screen), judged.filter(isFault)];
    drawList(list, "fault-entry", faults, ({ ply }) => ply, (entry, { ply, player, judgement }) => {
      entry.dataset.judgement = judgement;
      setText(entry, "span", `Move ${ply}: ${judgement} by ${nameOf(game.players[player - 1])}`);
      find("button", HTMLButtonElement, entry).onclick = () => {
        go(ply);
        scrollTo(0, 0);
      };
    });
    const summary = faults.length ? "" : "The computer found no mistakes.";
    setText(screen, "#faultless", partial ? "The server was busy, so this review is rough. Reload for another." : summary);
    show(isChosen ? slider.valueAsNumber : (turning_point ?? game.moves.length));
  };
}

/**
 * @param {Game} game
 * @param {number} ply
 * @returns {Position}
 */
function positionAfter(game, ply) {
  const moves = game.moves.slice(0, ply);
  /** @type {Game["board"]} */
  const board = game.board.map((row) => row.map(() => null));
  for (const { player, row, column } of moves) board[row - 1][column - 1] = game.players[player - 1].symbol;
  const winning_line = ply === game.moves.length ? game.winning_line : null;
  return { board, moves, players: game.players, turn: null, winning_line };
}

/**
 * @param {Game} game
 * @param {number} ply
 * @param {ReviewedMove | undefined} judged
 */
function describeMove({ moves, players }, ply, judged) {
  const move = moves[ply - 1];
  if (!move) return "Before the first move.";
  const played = `${ply}. ${nameOf(players[move.player - 1])} played ${describeCell(move)}`;
  if (!judged) return `${played}.`;
  const better = isFault(judged) ? ` Better was ${describeCell(judged.best)}.` : "";
  return `${played}: ${VERDICTS[judged.judgement] ?? judged.judgement}.${better}`;
}
