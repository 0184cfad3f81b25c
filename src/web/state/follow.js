// Follows the reader's games and the one on screen, whichever screen that is.

/** @import { Game } from "../client/api.js" */
/** @import { FollowOptions } from "../client/noughts.js" */

import { pause } from "../client/net/signals.js";
import { keepDrawn, redraw } from "../lib/redraw.js";
import { account } from "./account.js";
import { challengedNames, gameAdvanced, ownGames, presences, publish, publishGone, wholeGame } from "./games.js";
import { quietly, readMe, readMyGames, readSeatGames } from "./reads.js";
import { belongsToAccount, hasRemoteOpponent, isChallenged, seatIn } from "./seats.js";
import { noughts } from "./server.js";

const GAMES_PER_STREAM = 50;
/** For as long as this after its end, a game that is held by a token may still bring an offer of a rematch. */
const AFTERMATH_MS = 3600 * 1000;
const AFTER_REFUSAL_MS = 5000;

/** @type {string | undefined} */
let watched;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function watch(id, signal) {
  watched = id;
  signal.addEventListener("abort", () => (watched = undefined));
}

export function startFollowing() {
  keepFollowing(
    () => account()?.key,
    (options) => {
      // A stream starts with unfinished games, but a finished one may hold an offer.
      quietly(readMyGames({}, options.signal));
      return noughts.followMine(options);
    },
  );
  keepFollowing(
    () => otherGames().join(),
    (options) => noughts.follow(otherGames(), { ...options, token: seatIn(otherGames()[0])?.token ?? null }),
  );
  gameAdvanced.on(({ game }) => quietly(noteChallenged(game)));
  addEventListener("visibilitychange", () => document.hidden || quietly(readMe()));
  addEventListener("hashchange", () => quietly(readMe()));
  quietly(readMe());
  quietly(readSeatGames(0));
}

/** Those that the account's stream does not bring, the one on screen first. */
function otherGames() {
  const shown = watched && wholeGame(watched);
  const held = ownGames().filter((game) => {
    const { token, settledAt } = seatIn(game.id) ?? {};
    return token && hasRemoteOpponent(game) && !(settledAt && noughts.now() - Date.parse(settledAt) > AFTERMATH_MS);
  });
  const first = shown && !belongsToAccount(shown) ? [shown.id] : [];
  return [...new Set([...first, ...held.map(({ id }) => id).sort()])].slice(0, GAMES_PER_STREAM);
}

/**
 * @param {() => string | undefined} subject Following starts anew whenever this changes, unless it is empty.
 * @param {(options: FollowOptions) => AsyncIterable<Game>} follow
 */
function keepFollowing(subject, follow) {
  let following = new AbortController();
  /** @type {string | undefined} */
  let current;

  /** @param {AbortSignal} signal */
  async function run(signal) {
    /** @type {FollowOptions["onPresence"]} */
    const onPresence = (presence) => {
      presences.set(presence.id, presence);
      redraw();
    };
    for await (const game of follow({ signal, onPresence, onGone: publishGone })) publish(game);
  }

  keepDrawn(async () => {
    if (subject() === current) return;
    following.abort();
    [following, current] = [new AbortController(), subject()];
    for (const { signal } = following; current && !signal.aborted; await pause(AFTER_REFUSAL_MS, signal)) await quietly(run(signal));
  });
}

/** @param {Game} game */
async function noteChallenged(game) {
  if (!game.opponent || isChallenged(game) || !belongsToAccount(game) || challengedNames.get(game.id)) return;
  challengedNames.set(game.id, (await noughts.getAccount(game.opponent)).name);
  redraw();
}
