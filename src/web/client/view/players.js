// The players' name plates, with their ratings and clocks.

/** @import { Game, Player } from "../api.js" */
/** @import { Say } from "./messages.js" */
/** @import { Host, Scene } from "./scene.js" */

import { drawEntries, make, write } from "./dom.js";
import { isOver, youIn } from "./scene.js";

const URGENT_SECONDS = 10;

/** @param {number} change */
export const describeChange = (change) => `${Math.round(change) < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;

/**
 * Each side's first move has a time of its own, off the clock.
 * @param {Game} game
 */
const isOpening = (game) => Boolean(game.start_seconds) && game.moves.length < game.opening_plies + 2;

function createPlate() {
  const symbol = make("span", { class: "symbol" });
  const clock = make("span", { class: "countdown", part: "clock", role: "timer" });
  const name = make("bdi", {}, make("a"));
  return make("li", { class: "player", part: "player" }, symbol, name, make("span", { class: "role" }), clock);
}

/** @type {(list: HTMLElement, scene: Scene, host: Host) => void} */
export function drawPlayers(list, scene, { say, now, linkTo }) {
  const { game } = scene;
  drawEntries(list, createPlate, game.players, ({ number }) => number, (plate, player) => {
    const [symbol, { children: [link] }, role, clock] = plate.children;
    plate.dataset.player = `${player.number}`;
    plate.ariaCurrent = String(player.number === game.turn?.number);
    plate.classList.toggle("winner", player.number === game.winner?.number);
    plate.classList.toggle("rated", player.rating_change !== null);
    write(symbol, player.symbol);
    write(link, player.name);
    write(role, describeRole(say, scene, player));
    // While the game runs, a stray tap must not lead away from it.
    if (linkTo && player.account && isOver(game)) link.setAttribute("href", linkTo(player.account));
    else link.removeAttribute("href");

    // At zero a clock only waits: the server ends the game.
    const banked = player.remaining_ms === null ? undefined : Math.ceil(player.remaining_ms / 1000);
    const deadline = player.number === game.turn?.number && game.deadline;
    const most = (isOpening(game) ? game.start_seconds : (banked ?? game.turn_seconds)) ?? Infinity;
    const seconds = deadline ? Math.min(Math.max(0, Math.ceil((Date.parse(deadline) - now()) / 1000)), most) : banked;
    clock.toggleAttribute("hidden", seconds === undefined);
    clock.classList.toggle("urgent", Boolean(deadline) && Number(seconds) <= Math.min(URGENT_SECONDS, most / 2));
    write(clock, describeTimeLeft(say, seconds ?? 0));
  });
}

/** @type {(say: Say, scene: Scene, player: Player) => string} */
function describeRole(say, scene, { number, strength, account, rating, rating_change: change }) {
  const { game, presence } = scene;
  const isYou = number === youIn(scene);
  const isAway = game.turn && !isYou && presence?.players.find((one) => one.number === number)?.present === false;
  const isGuest = !account && !strength && !isYou && game.access !== "link";
  const standing = rating && `${rating}${change === null ? "" : ` ${describeChange(change)}`}`;
  const usual = standing || (strength ? say("strength", { strength }) : isYou && say("you"));
  const role = isOpening(game) && number === game.turn?.number ? say("to_start") : usual;
  return [isAway && say("away"), isGuest && say("guest"), role].filter(Boolean).join(" · ");
}

/** @type {(say: Say, seconds: number) => string} */
function describeTimeLeft(say, seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit));
  if (seconds > 86400) return say("days", { days, hours: hours % 24 });
  return hours ? say("hours", { hours, minutes: minutes % 60 }) : `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
}
