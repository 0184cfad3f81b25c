// Shows the screen that the address names. A game's id sits in the fragment, so no server needs to route it.

import { showGame } from "./game.js";
import { showHome } from "./home.js";

let screen = new AbortController();

function route() {
  screen.abort();
  screen = new AbortController();
  const id = /^#\/games\/([\w-]+)/.exec(location.hash)?.[1];
  if (id) showGame(id.toLowerCase(), screen.signal);
  else showHome(screen.signal);
}

addEventListener("hashchange", route);
route();
