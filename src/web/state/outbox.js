// Changes that the server has not answered yet. Each is stored with its Idempotency-Key before it is first sent,
// and repeated until there is a firm answer: through an outage, a change of screen or a reload.

/** @import { Game } from "noughts-api" */
/** @import { Call } from "../net/request.js" */
/** @import { HeldAccount } from "./account.js" */

import { Channel } from "../lib/channel.js";
import { load, namesAfter, save } from "../lib/storage.js";
import { insist } from "../net/connection.js";
import { codeOf, randomKey, request } from "../net/request.js";
import { account, keepAccount } from "./account.js";
import { publish } from "./games.js";
import { readGame } from "./reads.js";

/**
 * @typedef {object} Intent
 * @property {string} kind What screens know it by, such as `move`.
 * @property {string} [subject] The id of its game or tournament.
 * @property {Partial<Game>} [premise] What must still be so in the game. The call's `version` enforces it.
 * @property {string} [doneIf] The code with which a repeat of this DELETE is refused.
 * @property {Partial<HeldAccount>} [account] With the answer, this makes up the account to hold.
 */
/** @typedef {Call & Intent} Change */
/** @typedef {Change & { key: string, madeAt: number }} StoredChange */

/** The server repeats an account's key for a day, and by then nobody expects an old press to act. */
const KEPT_MS = 24 * 3600 * 1000;

/** @type {Map<Change, Promise<any>>} */
const answers = new Map();

export const outboxChanged = new Channel();
/** @type {Channel<{ change: Change, error?: unknown }>} */
export const changeAnswered = new Channel();

/** @param {string} subject */
export const pendingFor = (subject) => [...answers.keys()].filter((change) => change.subject === subject);

/**
 * The answer to come, if such a change is under way.
 * @param {string} kind
 * @param {string} [subject]
 */
export const awaited = (kind, subject) =>
  [...answers].find(([change]) => change.kind === kind && change.subject === subject)?.[1];

/**
 * @param {Change} change
 * @param {Game} game
 */
export const stillApplies = ({ premise = {} }, game) =>
  Object.entries(premise).every(([field, value]) => JSON.stringify(Reflect.get(game, field)) === JSON.stringify(value));

/**
 * @param {Change} change
 * @returns {Promise<any>} Need not be awaited: `changeAnswered` tells of a refusal too.
 */
export function send(change) {
  const stored = { ...change, key: randomKey(), madeAt: Date.now() };
  save(`pending.${stored.key}`, stored);
  return track(stored);
}

/** Takes up what earlier pages left. If another tab is still sending one, the key makes that harmless. */
export function resumeOutbox() {
  for (const key of namesAfter("pending.")) {
    const change = load(`pending.${key}`);
    if (Date.now() - change?.madeAt < KEPT_MS) track(change);
    else save(`pending.${key}`, undefined);
  }
}

/** @param {StoredChange} change */
function track(change) {
  const answer = deliver(change);
  const finish = (/** @type {unknown} */ error) => {
    save(`pending.${change.key}`, undefined);
    answers.delete(change);
    changeAnswered.emit({ change, error });
    outboxChanged.emit(undefined);
  };
  answer.then(() => finish(undefined), finish);
  answers.set(change, answer);
  outboxChanged.emit(undefined);
  return answer;
}

/** @param {StoredChange} change */
async function deliver(change) {
  const call = { ...change, key: change.method === "POST" ? change.key : undefined };
  for (;;) {
    try {
      const answer = await insist((signal) => request(call, signal));
      // Tokens and keys are kept here, as the screen that asked for them may be long gone.
      if (answer?.board) publish(answer);
      if (change.account) keepAccount({ ...account(), ...change.account, ...answer });
      return answer;
    } catch (error) {
      if (change.subject && codeOf(error) === "version_mismatch") {
        // A phrase or a corrected clock also makes a new version, and is no reason to drop a move.
        const game = await readGame(change.subject);
        if (game && game.version !== call.version && stillApplies(change, game)) {
          call.version = game.version;
          continue;
        }
      }
      if (!change.doneIf || codeOf(error) !== change.doneIf) throw error;
      return undefined;
    }
  }
}
