// Who sends each change that goes through the outbox.

/** @import { Game } from "../client/api.js" */
/** @import { Noughts } from "../client/noughts.js" */
/** @import { Act } from "../client/view/scene.js" */

import { account } from "./account.js";
import { may } from "./capabilities.js";
import { awaited, send } from "./outbox.js";
import { belongsToAccount, seatIn } from "./seats.js";

/**
 * @template {keyof Noughts} Kind
 * @typedef {Required<Parameters<Noughts[Kind]>> extends [...infer Args, unknown] ? Args : never} Arguments
 */

/**
 * Makes a change as the account, or as nobody if there is none.
 * @template {keyof Noughts} Kind
 * @param {Kind} kind
 * @param {Arguments<Kind>} args
 * @param {string} [subject]
 * @returns {Promise<Awaited<ReturnType<Noughts[Kind]>>>}
 */
export const change = (kind, args, subject) => send({ kind, args, subject, as: account()?.id });

/**
 * Makes an account if there is none and there can be one: a guest, unless it is given a name.
 * @param {string} [name]
 * @returns {Promise<string | undefined>} The name to play under, where there is no account to bring its own.
 */
export async function signUp(name) {
  if (!account() && may.haveAccount()) await (awaited("createAccount") ?? change("createAccount", [{ name }]));
  return account() ? undefined : name;
}

/**
 * These end the key, so a repeat must go with the same one.
 * @param {"replaceMyKey" | "deleteMe"} kind
 */
export const endKey = (kind) => send({ kind, args: [], token: account()?.key });

/** @type {(game: Game, act: Act) => void} */
export function changeGame(game, act) {
  const token = seatIn(game.id)?.token;
  send({ ...act, subject: game.id, token, as: !token && belongsToAccount(game) ? account()?.id : undefined });
}
