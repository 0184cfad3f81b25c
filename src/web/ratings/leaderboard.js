// The best-rated accounts on one of the boards that have any, and a search for a player.

/** @import { PlayedBoard } from "../client/api.js" */

import { within } from "../client/net/signals.js";
import { goTo } from "../lib/address.js";
import { until } from "../lib/redraw.js";
import { load, save } from "../lib/storage.js";
import { may } from "../state/capabilities.js";
import { ask, noughts } from "../state/server.js";
import { find, setText, showIf } from "../ui/dom.js";
import { FieldError, onSubmit } from "../ui/form.js";
import { showScreen } from "../ui/frame.js";
import { showPages } from "../ui/pages.js";
import { drawStandings } from "../ui/standings.js";
import { describeBoard, describeError, describeRating } from "../ui/words.js";

const REFRESH_MS = 10_000;

/** @param {AbortSignal} signal */
export async function showLeaderboard(signal) {
  const screen = showScreen("leaderboard-screen");
  const box = find("#leaders", HTMLElement, screen);
  const choice = find("select", HTMLSelectElement, box);
  let showing = new AbortController();

  /** @param {PlayedBoard} board */
  function show({ rows, columns, win_length }) {
    showing.abort();
    showing = within(signal);
    drawStandings(box, "Rating", [], String);
    showPages(box, showing.signal, {
      read: (cursor, options) => noughts.getLeaderboard({ rows, columns, win_length, cursor }, options),
      draw: (pages) => drawStandings(box, "Rating", pages.flatMap((page) => page.entries), describeRating),
      everyMs: REFRESH_MS,
    });
  }

  onSubmit(find("form", HTMLFormElement, screen), {
    async submit(read) {
      const { accounts } = await ask(signal, (options) => noughts.findAccounts({ name: read("name") ?? "" }, options));
      if (!accounts.length) throw new FieldError("name", "Nobody has that name. It must be whole, but may be in any case.");
      goTo(`#/players/${accounts[0].id}`, signal);
    },
  });
  await until(may.browse, signal);
  try {
    const { boards } = await ask(signal, (options) => noughts.listLeaderboards(options));
    const names = boards.map(describeBoard);
    choice.replaceChildren(...names.map((name) => new Option(name, name, false, name === load("leaderboard"))));
    choice.onchange = () => {
      save("leaderboard", choice.value);
      show(boards[choice.selectedIndex]);
    };
    showIf(box, "label", boards.length);
    showIf(box, ".empty", !boards.length);
    if (boards.length) show(boards[choice.selectedIndex]);
  } catch (error) {
    setText(box, ".error", describeError(error));
  }
}
