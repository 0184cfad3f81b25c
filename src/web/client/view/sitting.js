// One reader at one game, for as long as the element shows it to them.

/** @import { Game, Presence } from "../api.js" */
/** @import { Token } from "../noughts.js" */
/** @import { Problem } from "../net/problem.js" */
/** @import { Parts } from "./game.js" */
/** @import { Say } from "./messages.js" */
/** @import { Act } from "./scene.js" */

import { codeOf } from "../net/problem.js";
import { Noughts } from "../noughts.js";
import { write } from "./dom.js";
import { createGameView } from "./game.js";
import { Offers } from "./offers.js";
import { perform, playersOf } from "./scene.js";
import { describeError } from "./words.js";

/**
 * @typedef {object} Place
 * @property {string | undefined} url
 * @property {string} id
 * @property {Token} token
 * @property {boolean} isReadOnly
 * @property {Parts & { root: HTMLElement, warning: HTMLElement }} parts
 * @property {Say} say
 * @property {(game: Game, before?: Game) => void} onGame
 * @property {(id: string) => void} open
 * @property {(problem: unknown) => void} onProblem
 */

/**
 * Elements of one server share a client, and so a connection.
 * @type {Map<string | undefined, { noughts: Noughts, trouble?: Problem }>}
 */
const servers = new Map();

/** @param {string | undefined} url */
function serverAt(url) {
  /** @type {{ noughts: Noughts, trouble?: Problem }} */
  const server = servers.get(url) ?? {
    noughts: new Noughts({ url, retrySeconds: Infinity, onTrouble: (problem) => (server.trouble = problem) }),
  };
  servers.set(url, server);
  return server;
}

/**
 * @param {Place} place
 * @param {AbortSignal} signal
 * @returns {() => void} Draws it again.
 */
export function sit({ url, id, token, isReadOnly, parts, say, onGame, open, onProblem }, signal) {
  const server = serverAt(url);
  const { noughts } = server;
  const offers = new Offers(new Map());
  /** @type {Set<Act>} */
  const pending = new Set();
  const view = createGameView(parts, { say, now: () => noughts.now(), offers, send, redraw: draw }, signal);
  /** @type {{ game?: Game, presence?: Presence, seat?: number, account?: string, failure?: unknown }} */
  const state = {};

  function draw() {
    if (signal.aborted) return;
    const { game, presence, seat, account, failure } = state;
    parts.root.classList.toggle("offline", Boolean(server.trouble));
    write(parts.warning, failure ? describeError(say, failure) : server.trouble ? say("reconnecting") : "");
    if (!game) return write(parts.status, failure ? "" : say("loading"));
    const own = isReadOnly || codeOf(failure) === "game_not_found" ? [] : playersOf(game, seat, account);
    const mayJoin = !isReadOnly && account && game.status === "waiting" && !own.length && (game.opponent ?? account) === account;
    const join = { label: say("join"), run: () => send({ kind: "joinGame", args: [id, {}] }), isPrimary: true };
    const next = game.rematch_id && { label: say("go_to_rematch"), run: () => open(`${game.rematch_id}`) };
    const actions = mayJoin ? [join] : next ? [next] : [];
    if (own.length === 1) offers.note(game, game, own[0]);
    view.draw({ game, own, presence, actions, pending: [...pending], isChallenged: Boolean(mayJoin && game.opponent) });
  }

  /** @param {Act} act */
  async function send(act) {
    pending.add(act);
    draw();
    try {
      // No signal: a move that has been made outlives its element.
      const answer = await perform(noughts, act, { token });
      if (answer) receive(answer);
    } catch (error) {
      if (!signal.aborted) view.refuse(error, act.kind);
      onProblem(error);
    }
    pending.delete(act);
    draw();
  }

  /** @param {Game} game */
  function receive(game) {
    const before = state.game;
    if (signal.aborted || (before && game.version <= before.version)) return;
    state.game = game;
    draw();
    onGame(game, before);
  }

  /** @param {unknown} error */
  function fail(error) {
    if (signal.aborted) return;
    state.failure = error;
    draw();
    onProblem(error);
  }

  async function identify() {
    const options = { token, signal };
    state.account = await noughts.getMe(options).then(
      (me) => me.id,
      // Only an account has a `/me`.
      async () => void (state.seat = await noughts.seatIn(id, options)),
    );
  }

  /** @param {Token} as */
  async function watch(as) {
    const onPresence = (/** @type {Presence} */ presence) => {
      state.presence = presence;
      draw();
    };
    for await (const game of noughts.follow(id, { token: as, signal, onPresence })) receive(game);
  }

  const ticker = setInterval(draw, 1000);
  signal.addEventListener("abort", () => clearInterval(ticker));
  // Whoever has a bad token is told so, and can still watch.
  (token ? identify() : Promise.resolve())
    .then(() => watch(token))
    .catch((error) => {
      fail(error);
      if (token) return watch(null);
    })
    .catch(fail);
  draw();
  return draw;
}
