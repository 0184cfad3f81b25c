// Shows the screen that the address names. Ids sit in the fragment, so no server needs to route them.

import { showAccount } from "./account/account.js";
import { showGame } from "./game/game.js";
import { showHome } from "./home/home.js";
import { followAddress } from "./lib/address.js";
import { redraw } from "./lib/redraw.js";
import { showLeaderboard } from "./ratings/leaderboard.js";
import { showPlayer } from "./ratings/player.js";
import { showImport } from "./review/import.js";
import { showReview } from "./review/review.js";
import { readCapabilities } from "./state/capabilities.js";
import { startFollowing } from "./state/follow.js";
import { resumeOutbox } from "./state/outbox.js";
import { quietly } from "./state/reads.js";
import { showTournament } from "./tournaments/tournament.js";
import { showTournaments } from "./tournaments/tournaments.js";
import { showMissing, startFrame } from "./ui/frame.js";

/** @type {[RegExp, (signal: AbortSignal, ...parts: string[]) => void][]} */
const ROUTES = [
  [/^#\/games\/([\w-]+)\/review\/?(\d*)/, showReview],
  [/^#\/games\/([\w-]+)/, showGame],
  [/^#\/players\/([\w-]+)/, showPlayer],
  [/^#\/tournaments\/([\w-]+)/, showTournament],
  // What follows the slash cannot be an id.
  [/^#\/games\/./, () => showMissing("game")],
  [/^#\/players\/./, () => showMissing("player")],
  [/^#\/tournaments\/./, () => showMissing("tournament")],
  [/^#\/tournaments/, showTournaments],
  [/^#\/leaderboard/, showLeaderboard],
  [/^#\/account/, showAccount],
  [/^#\/import/, showImport],
];

/** @type {(typed: string, signal: AbortSignal) => void} */
function route(typed, signal) {
  const address = typed.toLowerCase();
  const [pattern, show] = ROUTES.find(([candidate]) => candidate.test(address)) ?? [/^/, showHome];
  show(signal, ...(pattern.exec(address)?.slice(1) ?? []));
  redraw();
}

startFrame();
resumeOutbox();
startFollowing();
followAddress(route);
quietly(readCapabilities().then(redraw));
