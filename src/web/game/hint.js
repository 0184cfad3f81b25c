// The computer's advice, which lapses with the position that it was asked in.

/** @import { Analysis, Game } from "../client/api.js" */
/** @import { Action } from "../client/view/buttons.js" */
/** @import { Act, Scene } from "../client/view/scene.js" */

import { positionOf } from "../client/net/premise.js";
import { within } from "../client/net/signals.js";
import { redraw } from "../lib/redraw.js";
import { may } from "../state/capabilities.js";
import { ask, noughts } from "../state/server.js";
import { describeCell } from "../ui/words.js";

/**
 * @param {(error: unknown) => void} refuse
 * @param {AbortSignal} signal
 * @returns {(game: Game, own: number[], pending: Act[]) => { hint: Scene["hint"], offered: Action[] }}
 */
export function createHint(refuse, signal) {
  /** @type {{ position: string, controller: AbortController, analysis?: Analysis } | undefined} */
  let asked;

  function forget() {
    asked?.controller.abort();
    asked = undefined;
  }

  /** @param {Game} game */
  async function askIn(game) {
    const controller = within(signal);
    asked = { position: positionOf(game), controller };
    redraw();
    try {
      asked.analysis = await ask(controller.signal, (options) => noughts.analyseGame(game.id, {}, options));
    } catch (error) {
      forget();
      refuse(error);
    }
    redraw();
  }

  return (game, own, pending) => {
    const isMoving = pending.some(({ kind, args }) => kind === "move" && positionOf(args[0]) === positionOf(game));
    if (isMoving || asked?.position !== positionOf(game)) forget();
    const isOff = Boolean(asked) || isMoving || !own.includes(game.turn?.number ?? 0);
    const isOffered = game.hints && game.turn && !game.offer && own.length && may.analyse();
    const analysis = asked?.analysis;
    return {
      hint: asked && { analysis, text: analysis ? describeHint(analysis) : "Looking for a good move…" },
      offered: isOffered ? [{ label: "Hint", run: () => askIn(game), isOff }] : [],
    };
  };
}

/** @param {Analysis} analysis */
function describeHint({ best, outcome, plies }) {
  const ownMoves = Math.ceil((plies ?? 0) / 2);
  const wins = ownMoves === 1 ? "It wins at once." : `It forces a win${ownMoves ? ` in ${ownMoves} moves` : ""}.`;
  const prospects = {
    win: wins,
    draw: "With best play, it is a draw.",
    loss: "Every move loses against best play.",
    unknown: "It looks best, but nothing is proved.",
  };
  return `Try ${describeCell(best)}. ${prospects[outcome]}`;
}
