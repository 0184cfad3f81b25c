// The form for a game against the computer, a friend or somebody at the same screen.

/** @import { Game, Level, NewGame } from "noughts-api" */
/** @import { ReadField } from "../ui/form.js" */

import { account } from "../state/account.js";
import { createGame, ensureKey } from "../state/changes.js";
import { awaited } from "../state/outbox.js";
import { keepSeat } from "../state/seats.js";
import { onSubmit, remember, showPlayingName } from "../ui/form.js";
import { readRated, readRules } from "../ui/rules.js";

/**
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
export function showNewGame(form, signal) {
  const mode = () => String(new FormData(form).get("mode"));
  remember(form, "game");
  form.addEventListener("change", showPlayingName(form, signal, () => mode() !== "local"));
  form.dataset.mode = mode();
  form.addEventListener("change", () => (form.dataset.mode = mode()));
  onSubmit(form, {
    submit: start,
    underWay: awaited("start"),
    done(/** @type {Game} */ game) {
      if (game.access === "link") keepSeat(game.id, {});
      if (!signal.aborted) location.hash = `#/games/${game.id}`;
    },
  });
}

/** @param {ReadField} read */
async function start(read) {
  const first = read("first_player");
  /** @type {NewGame} */
  const rules = { ...readRules(read), first_player: first === "random" ? first : first === "2" ? 2 : 1 };
  const [name, symbol] = [read("name"), read("symbol")];

  if (read("mode") === "local") {
    const other = { name: read("other_name"), symbol: read("other_symbol") };
    return createGame({ ...rules, access: "link", hints: false, players: [{ name, symbol }, other] }, undefined);
  }
  if (read("mode") === "friend") {
    const [access, rated] = /** @type {const} */ ([read("listed") ? "public" : "private", readRated(read)]);
    return createGame({ ...rules, access, rated, hints: false, players: [{ symbol }] }, await ensureKey(name));
  }
  // Playing the computer is no reason to make an account. Private, so that whoever has the address can only watch.
  const key = account()?.key;
  const players = [{ name: key ? undefined : name, symbol }, { computer: /** @type {Level} */ (read("level")) }];
  return createGame({ ...rules, access: "private", players }, key);
}
