// The reader's tournaments, the public ones, and a form for a new one.

/** @import { NewTournament, Tournament } from "../client/api.js" */
/** @import { ReadField } from "../ui/form.js" */

import { goTo } from "../lib/address.js";
import { keepDrawn, until } from "../lib/redraw.js";
import { account } from "../state/account.js";
import { may } from "../state/capabilities.js";
import { change, signUp } from "../state/changes.js";
import { awaited } from "../state/outbox.js";
import { noughts } from "../state/server.js";
import { drawList, find, setText, showIf } from "../ui/dom.js";
import { onSubmit, remember } from "../ui/form.js";
import { showScreen } from "../ui/frame.js";
import { showPages } from "../ui/pages.js";
import { readRated, readRules } from "../ui/rules.js";
import { describeRules } from "../ui/words.js";
import { describeState } from "./words.js";

const PAGE = 8;
const REFRESH_MS = 5000;

/** @param {AbortSignal} signal */
export function showTournaments(signal) {
  const screen = showScreen("tournaments-screen");
  showList(find("#own-tournaments", HTMLElement, screen), noughts.listMyTournaments, account, signal);
  showList(find("#public-tournaments", HTMLElement, screen), noughts.listTournaments, may.browse, signal);

  const form = find("form", HTMLFormElement, screen);
  // Without a clock, one absent player would hold up every round.
  find("option[value='']", HTMLOptionElement, form).remove();
  find("[name=clock]", HTMLSelectElement, form).value = "180+2";
  remember(form, "tournament");
  const drawFormat = () => showIf(form, ".rounds", new FormData(form).get("format") === "swiss");
  form.addEventListener("change", drawFormat);
  drawFormat();
  onSubmit(form, {
    underWay: awaited("createTournament"),
    async submit(read) {
      const setup = readSetup(read);
      await signUp();
      return change("createTournament", [setup]);
    },
    done: (/** @type {Tournament} */ { id }) => goTo(`#/tournaments/${id}`, signal),
  });
}

/** @type {(read: ReadField) => NewTournament} */
const readSetup = (read) => ({
  name: read("name") ?? "",
  ...readRules(read),
  rated: readRated(read),
  access: read("listed") ? "public" : "private",
  format: read("format"),
  rounds: (read("format") === "swiss" && Number(read("rounds"))) || undefined,
  games_per_pair: Number(read("games_per_pair")),
});

/**
 * @param {HTMLElement} box
 * @param {typeof noughts.listTournaments} list
 * @param {() => unknown} isOpen
 * @param {AbortSignal} signal
 */
async function showList(box, list, isOpen, signal) {
  keepDrawn(() => (box.hidden = !isOpen()), signal);
  await until(isOpen, signal);
  showPages(box, signal, {
    read: (cursor, options) => list({ limit: PAGE, cursor }, options),
    draw(pages) {
      const tournaments = pages.flatMap((page) => page.tournaments);
      showIf(box, ".empty", !tournaments.length);
      drawList(find("ul", HTMLElement, box), "tournament-entry", tournaments, ({ id }) => id, (entry, tournament) => {
        setText(entry, "a", tournament.name);
        setText(entry, ".state", describeState(tournament));
        setText(entry, ".quiet", describeRules(tournament));
        find("a", HTMLAnchorElement, entry).href = `#/tournaments/${tournament.id}`;
      });
    },
    everyMs: REFRESH_MS,
  });
}
