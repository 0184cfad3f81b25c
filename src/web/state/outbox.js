// Changes that the server has not answered yet. Each is stored with its Idempotency-Key before it is first sent,
// and repeated until there is a firm answer: through an outage, a change of screen or a reload.

/** @import { Act } from "../client/view/scene.js" */

import { randomKey } from "../client/net/request.js";
import { perform } from "../client/view/scene.js";
import { Channel } from "../lib/channel.js";
import { redraw } from "../lib/redraw.js";
import { load, namesAfter, save } from "../lib/storage.js";
import { account, amendAccount, keepAccount, keepNewKey, lastAccount } from "./account.js";
import { publish } from "./games.js";
import { keepSeat } from "./seats.js";
import { keyOf, noughts } from "./server.js";

/**
 * @typedef {object} Sender
 * @property {string} [subject] The id of its game, tournament or other account.
 * @property {string} [as] The account whose change it is. It goes with that account's key of the moment.
 * @property {string} [token] Otherwise, what it goes with.
 * @property {number} [version]
 */
/** @typedef {Act & Sender} Change */
/** @typedef {Change & { key: string, madeAt: number }} StoredChange */

/** The server repeats an account's key for a day, and by then nobody expects an old press to act. */
const KEPT_MS = 24 * 3600 * 1000;

/** @type {Map<Change, Promise<any>>} */
const answers = new Map();

/** @type {Channel<{ change: Change, answer?: any, error?: unknown }>} */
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
    if (Date.now() - change?.madeAt < KEPT_MS) track(change.url ? fromRequest(change) : change);
    else save(`pending.${key}`, undefined);
  }
}

/**
 * An earlier release's page stored the request itself.
 * @param {StoredChange & { method: string, url: string, body?: object }} change
 * @returns {StoredChange}
 */
function fromRequest({ method, url, body, ...rest }) {
  if (rest.kind === "account") return { ...rest, kind: "createAccount", args: [body] };
  if (rest.kind === "key") return { ...rest, kind: "replaceMyKey", args: [] };
  return { ...rest, kind: "request", args: [method, url, body ?? {}] };
}

/** @param {StoredChange} change */
function track(change) {
  const delivery = deliver(change);
  const finish = (/** @type {{ answer?: unknown, error?: unknown }} */ outcome) => {
    save(`pending.${change.key}`, undefined);
    answers.delete(change);
    changeAnswered.emit({ change, ...outcome });
    redraw();
  };
  delivery.then((answer) => finish({ answer }), (error) => finish({ error }));
  answers.set(change, delivery);
  redraw();
  return delivery;
}

/** @param {StoredChange} change */
async function deliver(change) {
  const { kind, as, token, key, version } = change;
  const answer = await perform(noughts, change, { idempotencyKey: key, version, token: as ? keyOf(as) : (token ?? null) });

  // Tokens and keys are kept here, as the screen that asked for them may be long gone.
  if (kind === "createAccount" && !account()) keepAccount(answer);
  if (kind === "replaceMyKey") keepNewKey(token, answer.key);
  if (kind === "renameMe") amendAccount({ id: answer.id }, { name: answer.name });
  if (kind === "deleteMe" && lastAccount()?.key === token) keepAccount(undefined);
  if (answer?.access === "link" && (kind === "createGame" || kind === "joinGame")) keepSeat(answer.id, {});
  if (answer?.board) publish(answer);
  return answer;
}
