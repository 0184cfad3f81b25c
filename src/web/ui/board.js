// The board: a grid of buttons with one tab stop, updated in place so that the focus stays where it is.

/** @import { Analysis, Cell, Game } from "noughts-api" */

/**
 * @typedef {object} Extras
 * @property {boolean} isPlayable
 * @property {Cell} [aimed] The first of the two taps that a small cell takes.
 * @property {Cell} [pending] A move that the server has not confirmed yet.
 * @property {Cell} [suggested]
 * @property {Analysis} [analysis]
 */
/** @typedef {Pick<Game, "board" | "moves" | "players" | "turn" | "winning_line">} Position */

/** A finger can miss a cell narrower than this, so a tap there is only rough. */
const FINGER_PX = 30;
/** The longest side at which a word still fits in a cell. */
const ROOMY_SIDE = 9;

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

/**
 * @param {HTMLTableElement} table
 * @param {Game} shape
 * @param {(cell: Cell, isRough: boolean) => void} press Called for any cell, so that a refusal can be explained.
 * @returns {(game: Position, extras: Extras) => void} Draws a position.
 */
export function createBoard(table, { rows, columns }, press) {
  const buttons = Array.from({ length: rows }, (_line, row) => {
    const line = table.insertRow();
    return Array.from({ length: columns }, (_cell, column) => addButton(line, { row: row + 1, column: column + 1 }));
  });
  let tabStop = buttons[0][0];
  tabStop.tabIndex = 0;
  table.classList.toggle("dense", Math.max(rows, columns) > ROOMY_SIDE);
  table.parentElement?.style.setProperty("--rows", String(rows));
  table.parentElement?.style.setProperty("--columns", String(columns));

  /**
   * @param {HTMLTableRowElement} line
   * @param {Cell} cell
   */
  function addButton(line, cell) {
    const button = line.insertCell().appendChild(document.createElement("button"));
    button.tabIndex = -1;
    button.onfocus = () => {
      tabStop.tabIndex = -1;
      tabStop = button;
      tabStop.tabIndex = 0;
    };
    button.onkeydown = (event) => {
      const step = STEPS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons[clamp(cell.row + step[0], rows) - 1][clamp(cell.column + step[1], columns) - 1].focus();
    };
    button.onclick = (event) => {
      const isTap = event.detail > 0 && matchMedia("(pointer: coarse)").matches;
      press(cell, isTap && button.offsetWidth < FINGER_PX);
    };
    return button;
  }

  return (game, extras) => {
    buttons.forEach((line, row) => {
      line.forEach((button, column) => drawCell(button, { row: row + 1, column: column + 1 }, game, extras));
    });
  };
}

/**
 * @param {HTMLButtonElement} button
 * @param {Cell} cell
 * @param {Position} game
 * @param {Extras} extras
 */
function drawCell(button, { row, column }, game, { isPlayable, aimed, pending, suggested, analysis }) {
  const isHere = (/** @type {Cell | undefined} */ cell) => cell?.row === row && cell.column === column;
  const symbol = game.board[row - 1][column - 1];
  const owner = symbol ? game.players.find((player) => player.symbol === symbol) : game.turn;
  const outcome = analysis?.moves.find(isHere)?.outcome.replace("unknown", "") ?? "";
  const marks = {
    "last move": isHere(game.moves.at(-1)),
    "winning line": game.winning_line?.some(isHere) ?? false,
    suggested: isHere(suggested),
    aimed: isHere(aimed),
    pending: isHere(pending),
  };
  const notes = Object.entries(marks).flatMap(([note, applies]) => (applies ? [note] : []));

  if (button.textContent !== (symbol ?? "")) button.textContent = symbol;
  button.className = notes.map((note) => note.replace(" ", "-")).join(" ");
  Object.assign(button.dataset, { player: owner?.number ?? "", preview: owner?.symbol ?? "", outcome });
  button.ariaLabel = `Row ${row}, column ${column}: ${[symbol ?? "empty", ...notes, outcome].filter(Boolean).join(", ")}`;
  // A `disabled` button would drop the focus, and could not be explored by keyboard.
  button.ariaDisabled = String(!isPlayable || symbol !== null);
}

/**
 * @param {number} number
 * @param {number} last
 */
function clamp(number, last) {
  return Math.min(Math.max(number, 1), last);
}
