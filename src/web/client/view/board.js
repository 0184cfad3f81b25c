// The board: a grid of buttons with one tab stop, updated in place so that the focus stays where it is.

/** @import { Analysis, Cell, Game } from "../api.js" */
/** @import { Say } from "./messages.js" */

import { make } from "./dom.js";

/**
 * @typedef {object} Extras
 * @property {boolean} isPlayable
 * @property {Cell} [aimed] The first of the two taps that a small cell takes.
 * @property {Cell} [pending] A move that the server has not confirmed yet.
 * @property {Cell} [suggested]
 * @property {Analysis} [analysis]
 */
/** @typedef {Pick<Game, "board" | "moves" | "players" | "turn" | "winning_line">} Position */

/** A finger can miss a narrower cell. */
const FINGER_PX = 30;
const LONGEST_PLAIN_SIDE = 4;
/** The longest side at which a word still fits in a cell. */
const ROOMY_SIDE = 9;

const WORDS = ["board", "board_keys", "cell", "empty", "last_move", "winning_line", "suggested", "aimed", "pending"];

/** @type {Record<string, [rows: number, columns: number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {(index: number, count: number) => number} */
const clamp = (index, count) => Math.min(Math.max(index, 0), count - 1);

/**
 * @param {HTMLElement} frame
 * @param {Game} shape
 * @param {Say} say
 * @param {(cell: Cell, isRough: boolean) => void} press Called for any cell, so that a refusal can be explained.
 * @returns {(game: Position, extras: Extras) => void} Draws a position.
 */
export function createBoard(frame, { rows, columns, board }, say, press) {
  const buttons = board.map((line, row) => line.map((_, column) => createCell(row, column)));
  let tabStop = buttons[0][0];
  tabStop.tabIndex = 0;

  const table = make("table", { class: "board", part: "board", role: "grid" });
  const side = Math.max(rows, columns);
  /** @type {(scope: string, index: number) => HTMLElement[]} */
  const label = (scope, index) => (side > LONGEST_PLAIN_SIDE ? [make("th", { scope, part: "label" }, `${index + 1}`)] : []);
  const top = board[0].flatMap((_, column) => label("col", column));
  if (top.length) table.insertRow().append(make("td", { class: "corner" }), ...top);
  buttons.forEach((line, row) => table.insertRow().append(...label("row", row), ...line.map((cell) => make("td", {}, cell))));
  table.classList.toggle("dense", side > ROOMY_SIDE);
  frame.style.setProperty("--rows", `${rows}`);
  frame.style.setProperty("--columns", `${columns}`);
  frame.replaceChildren(table);

  /**
   * @param {number} row
   * @param {number} column
   */
  function createCell(row, column) {
    const button = make("button", { type: "button", tabindex: "-1" });
    button.onfocus = () => {
      tabStop.tabIndex = -1;
      tabStop = button;
      tabStop.tabIndex = 0;
    };
    button.onkeydown = (event) => {
      const step = STEPS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons[clamp(row + step[0], rows)][clamp(column + step[1], columns)].focus();
    };
    button.onclick = (event) => {
      const isTap = event.detail > 0 && matchMedia("(pointer: coarse)").matches;
      press({ row: row + 1, column: column + 1 }, isTap && button.offsetWidth < FINGER_PX);
    };
    return button;
  }

  let drawn = "";
  return (game, extras) => {
    const state = JSON.stringify([game, extras, WORDS.map((key) => say(key))]);
    if (state === drawn) return;
    drawn = state;
    table.ariaLabel = say("board");
    table.setAttribute("aria-description", extras.isPlayable ? say("board_keys") : "");
    buttons.forEach((line, row) => {
      line.forEach((button, column) => drawCell(button, { row: row + 1, column: column + 1 }, game, extras, say));
    });
  };
}

/** @type {(button: HTMLElement, cell: Cell, game: Position, extras: Extras, say: Say) => void} */
function drawCell(button, { row, column }, game, { isPlayable, aimed, pending, suggested, analysis }, say) {
  const isHere = (/** @type {Cell=} */ cell) => cell?.row === row && cell.column === column;
  const symbol = game.board[row - 1][column - 1];
  const owner = symbol ? game.players.find((player) => player.symbol === symbol) : game.turn;
  const outcome = analysis?.moves.find(isHere)?.outcome.replace("unknown", "") ?? "";
  const marks = { last_move: game.moves.at(-1), winning_line: game.winning_line?.find(isHere), suggested, aimed, pending };
  const notes = Object.entries(marks).flatMap(([note, cell]) => (isHere(cell) ? note : []));
  const holds = [symbol ?? say("empty"), ...notes.map((note) => say(note)), outcome].filter(Boolean).join(", ");

  if (button.textContent !== (symbol ?? "")) button.textContent = symbol;
  button.className = notes.join(" ").replaceAll("_", "-");
  button.part.value = `cell ${symbol ? `player-${owner?.number}` : "empty"} ${button.className}`;
  Object.assign(button.dataset, { player: owner?.number ?? "", preview: owner?.symbol ?? "", outcome });
  button.ariaLabel = say("cell", { row, column, holds });
  // A `disabled` button would drop the focus.
  button.ariaDisabled = String(!isPlayable || symbol !== null);
}
