// The first player's expected score after each move, as a graph with the mistakes marked.

/** @import { Game, ReviewedMove } from "../client/api.js" */

import { find, setText } from "../ui/dom.js";
import { nameOf } from "../ui/words.js";

/** @param {ReviewedMove} move */
export const isFault = ({ judgement }) => ["inaccuracy", "mistake", "blunder"].includes(judgement);

/**
 * A move's `chance` is its own player's.
 * @param {ReviewedMove} move
 */
const firstPlayersChance = ({ player, chance }) => (player === 1 ? chance : 1 - chance);

/**
 * @param {HTMLElement} figure
 * @param {Game} game
 * @param {(ply: number) => void} go
 * @returns {(moves: ReviewedMove[], ply: number) => void} Draws it, with a cursor at `ply`.
 */
export function createGraph(figure, game, go) {
  const picture = find("svg", SVGSVGElement, figure);
  picture.onclick = ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    go(Math.round(((clientX - left) / width) * game.moves.length));
  };

  return (moves, ply) => {
    figure.hidden = moves.length === 0;
    if (figure.hidden) return;
    // The picture is 100 by 100, and stretched to fit.
    const x = (/** @type {number} */ at) => (100 * at) / game.moves.length;
    const y = (/** @type {ReviewedMove} */ move) => 100 - 100 * firstPlayersChance(move);
    const point = (/** @type {ReviewedMove} */ move) => `${x(move.ply)},${y(move)}`;
    /** @type {(selector: string, steps: string) => void} */
    const trace = (selector, steps) => find(selector, SVGPathElement, picture).setAttribute("d", steps);

    const line = `M0,${y(moves[0])} L${moves.map(point).join(" ")}`;
    trace(".line", line);
    trace(".share", `${line} V100 H0 Z`);
    trace(".cursor", `M${x(ply)},0 V100`);
    for (const kind of ["inaccuracy", "mistake", "blunder"]) {
      // A stroke of no length with round ends is a dot that stretching leaves round.
      const dots = moves.filter((move) => move.judgement === kind).map((move) => `M${point(move)} h0`);
      trace(`[data-judgement=${kind}]`, dots.join(" "));
    }
    const percent = ply ? `: ${Math.round(100 * firstPlayersChance(moves[ply - 1]))}%` : "";
    setText(figure, "figcaption", `Expected score for ${nameOf(game.players[0])}${percent}`);
  };
}
