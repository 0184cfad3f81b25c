// What the reader can do in a game besides moving, and the buttons for it.

/** @import { Game } from "noughts-api" */

import { act, clearOffer, removeGame } from "./api.js";
import { ownPlayers, seatIn } from "./seats.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => Promise<Game | void>} run
 * @property {string} [question] Asked first, where a slip would end the game.
 * @property {boolean} [isPrimary]
 */

/**
 * @param {Game} game
 * @returns {Action[]}
 */
export function actionsIn(game) {
  const { id, offer, version } = game;
  const own = ownPlayers(game);
  const token = seatIn(id)?.token;
  // An answer holds only for the version on screen. Accepting an offer that has just gone would make a new one.
  const asSeen = { token, version };
  /** @type {Action[]} */
  const actions = [];

  if (game.rematch_id) {
    const run = async () => location.assign(`#/games/${game.rematch_id}`);
    return [{ label: "Go to the rematch", run, isPrimary: true }];
  }
  if (own.length === 0) return [];
  if (game.status === "waiting") return [{ label: "Cancel game", run: () => cancel(id, token) }];

  if (offer && own.includes(offer.player)) {
    actions.push({ label: "Withdraw", run: () => clearOffer(id, asSeen) });
  } else if (offer) {
    actions.push({ label: "Accept", run: () => act(id, offer.kind, asSeen), isPrimary: true });
    actions.push({ label: "Decline", run: () => clearOffer(id, asSeen) });
  } else if (!game.turn) {
    actions.push({ label: "Rematch", run: () => act(id, "rematch", { token }), isPrimary: true });
  } else {
    if (game.moves.some((move) => own.includes(move.player))) {
      actions.push({ label: "Undo", run: () => act(id, "undo", asSeen) });
    }
    if (game.players.every((player) => !player.computer)) {
      const wording =
        own.length === 2 ? { label: "Draw", question: "End this game as a draw?" } : { label: "Offer draw" };
      actions.push({ ...wording, run: () => act(id, "draw", { token }) });
    }
  }
  if (game.turn)
    actions.push({ label: "Resign", question: "Resign this game?", run: () => act(id, "resign", { token }) });
  return actions;
}

/**
 * @param {HTMLElement} bar
 * @param {Action[]} actions
 * @param {(run: Action["run"]) => void} perform
 */
export function drawActions(bar, actions, perform) {
  const existing = [...bar.querySelectorAll("button")];
  // A button that stays is reused, so that it keeps the focus and any press in progress.
  const buttons = actions.map(({ label, run, question, isPrimary }) => {
    const button = existing.find((old) => old.textContent === label) ?? document.createElement("button");
    if (!button.isConnected) button.textContent = label;
    button.className = isPrimary ? "primary" : "";
    button.onclick = () => {
      if (!question || confirm(question)) perform(run);
    };
    return button;
  });
  for (const old of existing) if (!buttons.includes(old)) old.remove();
  buttons.forEach((button, index) => button.isConnected || bar.insertBefore(button, bar.children.item(index)));
}

/**
 * @param {string} id
 * @param {string} [token]
 */
async function cancel(id, token) {
  await removeGame(id, { token });
  location.replace("#/");
}
