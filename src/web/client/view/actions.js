// What the reader can do in a game besides moving. Nothing is offered that the server is known to refuse.

/** @import { Action } from "./buttons.js" */
/** @import { Host, Scene } from "./scene.js" */

import { isolate } from "./dom.js";
import { act, isOver, isRemote } from "./scene.js";

/** @type {(scene: Scene, host: Host) => Action[]} */
export function actionsIn(scene, { say, send, offers, now }) {
  const { game, own, pending, isChallenged, actions: extra = [] } = scene;
  const { offer, players, moves } = game;
  const chosen = moves.slice(game.opening_plies);

  /** @type {(label: string, kind: string, more?: Partial<Action>) => Action} */
  const action = (label, kind, more) => ({
    label: say(label),
    question: say(`${label}_question`),
    run: () => send(act(kind, game)),
    ...more,
    isOff: more?.isOff || pending.length > 0 || offers.mayMake(game, kind, now()) !== "now",
  });

  function answers() {
    if (!offer) return;
    if (!own.includes(offer.player)) {
      const accept = { ...action("accept", offer.kind), isPrimary: true, isOff: pending.length > 0 };
      return [accept, action("decline", "clearOffer")];
    }
    const run = () => {
      offers.amend(game, offer.kind, { isWithdrawn: true });
      send(act("clearOffer", game));
    };
    return [action("withdraw", "clearOffer", { run })];
  }

  function proposals() {
    const undo = action("undo", "undo", { isOff: !chosen.some((move) => own.includes(move.player)) });
    return [
      ...(game.rated || game.tournament_id ? [] : [undo]),
      ...(isRemote(scene) ? [action("draw", "draw")] : []),
      ...(own.length === 2 ? [action("shared_draw", "draw")] : []),
    ];
  }

  if (isChallenged) return [...extra, action("decline", "abort")];
  if (!own.length) return extra;
  if (game.status === "waiting") return [action("cancel", "deleteGame"), ...extra];
  if (isOver(game)) {
    if (game.rematch_id || game.tournament_id || players.length < 2) return extra;
    return [...(answers() ?? [action("rematch", "rematch", { isPrimary: true })]), ...extra];
  }

  const player = own.length === 2 && game.turn ? game.turn.number : own[0];
  const [loser, winner] = [player - 1, 2 - player].map((index) => isolate(players[index].name));
  const question = say(own.length === 2 ? "shared_resign_question" : "resign_question", { loser, winner });
  const endings = [action("resign", "resign", { question, run: () => send({ ...act("resign", game), player }) })];
  if (chosen.length < 2 && !game.tournament_id && !offer && isRemote(scene)) endings.push(action("abort", "abort"));
  // Giving up does not wait for a move that is still on its way.
  const isOff = pending.some(({ kind }) => kind === "resign" || kind === "abort");
  return [...(answers() ?? proposals()), ...extra, ...endings.map((ending) => ({ ...ending, isOff }))];
}
