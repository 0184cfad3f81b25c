// The form for a game against the computer, a friend or somebody at the same screen.

/** @import { Game, NewGame } from "../client/api.js" */
/** @import { ReadField } from "../ui/form.js" */

import { codeOf } from "../client/net/problem.js";
import { goTo } from "../lib/address.js";
import { may } from "../state/capabilities.js";
import { change, signUp } from "../state/changes.js";
import { awaited } from "../state/outbox.js";
import { onSubmit, remember, showPlayingName } from "../ui/form.js";
import { readRated, readRules } from "../ui/rules.js";

/**
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
export function showNewGame(form, signal) {
  const mode = () => String(new FormData(form).get("mode"));
  remember(form, "game");
  showPlayingName(form, signal, () => mode() !== "local");
  form.dataset.mode = mode();
  form.addEventListener("change", () => (form.dataset.mode = mode()));
  onSubmit(form, {
    submit: start,
    underWay: awaited("createGame"),
    done: (/** @type {Game} */ game) => goTo(`#/games/${game.id}`, signal),
  });
}

/** @param {ReadField} read */
async function start(read) {
  const first = read("first_player");
  /** @type {NewGame} */
  const rules = { ...readRules(read), first_player: first === "random" ? first : first === "2" ? 2 : 1 };
  const [name, symbol] = [read("name"), read("symbol")];

  if (read("mode") === "local") {
    if (!may.browse()) await signUp();
    const other = { name: read("other_name"), symbol: read("other_symbol") };
    return change("createGame", [{ ...rules, access: "link", hints: false, players: [{ name, symbol }, other] }]);
  }
  if (read("mode") === "friend") {
    const [access, rated] = /** @type {const} */ ([read("listed") ? "public" : "private", readRated(read)]);
    return change("createGame", [{ ...rules, access, rated, hints: false, players: [{ name: await signUp(name), symbol }] }]);
  }
  // An account lets the game follow to another device. Past the limit on new accounts, a token will do.
  const own = await signUp(name).catch((error) => (codeOf(error) === "rate_limited" ? name : Promise.reject(error)));
  const players = [{ name: own, symbol }, { strength: Number(read("strength")) }];
  return change("createGame", [{ ...rules, access: "private", players }]);
}
