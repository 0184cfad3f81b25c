// Shows the screen that the address names. Ids sit in the fragment, so no server needs to route them.

import { showAccount } from "./account/account.js";
import { showGame } from "./game/game.js";
import { showHome } from "./home/home.js";
import { showLeaderboard } from "./ratings/leaderboard.js";
import { showPlayer } from "./ratings/player.js";
import { showReview } from "./review/review.js";
import { resumeOutbox } from "./state/outbox.js";
import { showTournament } from "./tournaments/tournament.js";
import { showTournaments } from "./tournaments/tournaments.js";
import { startFrame } from "./ui/frame.js";

/**
 * A screen's signal is aborted on leaving it.
 * @type {[RegExp, (signal: AbortSignal, id: string) => void][]}
 */
const ROUTES = [
  [/^#\/games\/([\w-]+)\/review/, showReview],
  [/^#\/games\/([\w-]+)/, showGame],
  [/^#\/players\/([\w-]+)/, showPlayer],
  [/^#\/tournaments\/([\w-]+)/, showTournament],
  [/^#\/tournaments/, showTournaments],
  [/^#\/leaderboard/, showLeaderboard],
  [/^#\/account/, showAccount],
];

let screen = new AbortController();

function route() {
  screen.abort();
  screen = new AbortController();
  const address = location.hash.toLowerCase();
  const [pattern, show] = ROUTES.find(([candidate]) => candidate.test(address)) ?? [/^/, showHome];
  show(screen.signal, pattern.exec(address)?.[1] ?? "");
}

startFrame();
resumeOutbox();
addEventListener("hashchange", route);
route();
