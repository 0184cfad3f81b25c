// A tournament's page: entering, starting, live standings and its games.

/** @import { GameSummary, Tournament } from "../client/api.js" */
/** @import { Action } from "../client/view/buttons.js" */

import { codeOf } from "../client/net/problem.js";
import { pause, whileVisible } from "../client/net/signals.js";
import { createButtons } from "../client/view/buttons.js";
import { READING_MS } from "../client/view/words.js";
import { goForGood, goTo, isLeft } from "../lib/address.js";
import { keepDrawn, redraw } from "../lib/redraw.js";
import { Recent } from "../lib/storage.js";
import { account } from "../state/account.js";
import { change, signUp } from "../state/changes.js";
import { ownGames } from "../state/games.js";
import { awaited, changeAnswered, pendingFor } from "../state/outbox.js";
import { quietly } from "../state/reads.js";
import { ask, noughts } from "../state/server.js";
import { enableCopy } from "../ui/copy.js";
import { find, setText, showIf } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { onSubmit, showPlayingName } from "../ui/form.js";
import { setTitle, showMissing, showScreen } from "../ui/frame.js";
import { drawGames } from "../ui/game-list.js";
import { showPages } from "../ui/pages.js";
import { drawStandings } from "../ui/standings.js";
import { describeError, describeRules, nameOf } from "../ui/words.js";
import { createTools, isOwner, isTooLate, takesEntries } from "./owner.js";
import { describeFormat, describePoints, describeStanding, describeState } from "./words.js";

/** The changes that have a button. The others have a form, which shows its own refusals for as long as it is there. */
const PRESSED = /^(start|leave|finish|delete)Tournament$/;
/** @type {Record<string, string | undefined>} */
const RULINGS = { first: "a win for the first player", second: "a win for the second player", draw: "a draw", void: "void" };

const GAMES_REFRESH_MS = 5000;

/**
 * The games that this page has led the reader to. It does so once, so that Back can return here.
 * @type {Recent<true>}
 */
const opened = new Recent("opened", 50);

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export function showTournament(signal, id) {
  const screen = showScreen("tournament-screen");
  const form = find("#enter", HTMLFormElement, screen);
  const gamesBox = find("#tournament-games", HTMLElement, screen);
  const [drawActions, drawExports] = ["#doing", "#exports"].map((row) => createButtons(find(row, HTMLElement, screen)));
  const drawTools = createTools(find("#tools", HTMLElement, screen), id);
  /** @type {Tournament | undefined} */
  let tournament;
  /** @type {GameSummary[]} */
  let games = [];
  /** @type {(() => void) | undefined} */
  let refreshGames;
  // A tournament does not show that it has been told to finish, until it has.
  let isFinishing = false;
  let freshRefusals = 0;

  /** @param {unknown} error */
  function refuse(error) {
    if (codeOf(error) !== "tournament_not_found") setText(screen, "#refusal", describeError(error));
    else if (screen.isConnected) showMissing("tournament");
  }

  /**
   * The change that caused it may be still to come, and must not wipe it. A tournament, unlike a game, does not say
   * when it changed, so it is read afresh.
   * @param {unknown} error
   */
  async function refusePress(error) {
    refuse(error);
    freshRefusals++;
    await Promise.all([quietly(ask(signal, (options) => noughts.getTournament(id, options)).then(receive)), pause(READING_MS)]);
    freshRefusals--;
  }

  /** @param {Tournament} next */
  function receive(next) {
    if (tournament && next.version <= tournament.version) return;
    tournament = next;
    if (!freshRefusals) setText(screen, "#refusal", "");
    refreshGames?.();
    redraw();
  }

  /** @param {AbortSignal} shown */
  async function follow(shown) {
    for await (const next of noughts.followTournament(id, { signal: shown })) receive(next);
  }

  const showGames = () =>
    showPages(gamesBox, signal, {
      read: (cursor, options) => noughts.listTournamentGames(id, { cursor }, options),
      draw(pages) {
        games = pages.flatMap((page) => page.games);
        redraw();
      },
      // A move is no change to the tournament.
      everyMs: GAMES_REFRESH_MS,
      mayChange: () => tournament?.status === "in_progress",
    });

  /** @type {(table: "standings" | "games") => Action} */
  const exporting = (table) => ({
    label: `Save ${table} as CSV`,
    run: () => noughts.exportTournament(id, table).then((text) => download(`${table}.csv`, text), refusePress),
  });

  /** @param {Tournament} now */
  function draw(now) {
    const maySeeGames = now.status !== "waiting" && (now.access === "public" || isEntered(now) || isOwner(now));
    setTitle(nameOf(now));
    setText(screen, "h1", now.name);
    setText(screen, "#rules", `${describeFormat(now)} · ${describeRules(now)}`);
    setText(screen, "#state", describeState(now) + (isFinishing && now.status !== "finished" ? ". No more games will be made." : ""));
    showIf(screen, "#invitation", takesEntries(now));
    showIf(screen, "#stay", isPlaying(now));
    form.hidden = !takesEntries(now) || isEntered(now);
    drawStandings(screen, "Points", now.standings, ({ points }) => describePoints(points), (row) => describeStanding(now, row));
    drawActions(actionsIn(now));
    drawExports(now.status === "waiting" ? [] : [exporting("standings"), ...(maySeeGames ? [exporting("games")] : [])]);
    drawTools(now, games);
    gamesBox.hidden = !maySeeGames;
    if (maySeeGames) refreshGames ??= showGames();
    const rulings = new Map(now.corrections.map(({ game, result }) => [game, `counted as ${RULINGS[result] ?? result}`]));
    drawGames(find("ul", HTMLElement, gamesBox), games, undefined, (game) => rulings.get(game.id));
    openOnce(ownGames().find((game) => game.tournament_id === id && game.turn), signal);
  }

  screen.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && setText(screen, "#refusal", ""));
  showPlayingName(form, signal);
  enableCopy(find("#invitation", HTMLElement, screen)).value = location.href;
  onSubmit(form, {
    underWay: awaited("enterTournament", id),
    closes: isTooLate,
    submit: (read) => signUp(read("name")).then(() => change("enterTournament", [id, {}], id)),
  });
  changeAnswered.on(({ change: { kind, subject }, answer, error }) => {
    if (subject !== id) return;
    isFinishing ||= kind === "finishTournament" && !error;
    if (answer) receive(answer);
    else if (!error) goForGood("#/tournaments", signal);
    else if (PRESSED.test(kind) || isTooLate(error)) refusePress(error);
  }, signal);
  keepDrawn(() => tournament && screen.isConnected && draw(tournament), signal);
  whileVisible(signal, (shown) => follow(shown).catch(refuse));
}

/** @param {Tournament} tournament */
const isEntered = ({ standings }) => standings.some((entrant) => entrant.account === account()?.id);

/** @param {Tournament} tournament */
const isPlaying = ({ status, standings }) =>
  status !== "finished" && standings.some((entrant) => entrant.account === account()?.id && !entrant.withdrawn);

/**
 * Missing a first move loses the game.
 * @param {GameSummary | undefined} game
 * @param {AbortSignal} signal
 */
function openOnce(game, signal) {
  if (!game || isLeft(signal) || opened.get(game.id)) return;
  opened.set(game.id, true);
  goTo(`#/games/${game.id}`, signal);
}

/** @type {(tournament: Tournament) => Action[]} */
function actionsIn(tournament) {
  const { id, status, standings } = tournament;
  const isOff = pendingFor(id).length > 0;
  /** @type {Action[]} */
  const actions = [];
  if (isOwner(tournament) && status === "waiting") {
    const run = () => change("startTournament", [id], id);
    actions.push({ label: "Start tournament", run, isPrimary: true, isOff: isOff || standings.length < 2 });
  }
  if (isPlaying(tournament)) {
    const question = status === "waiting" ? undefined : "Withdraw? You lose the games that are still to come.";
    actions.push({ label: "Withdraw", question, run: () => change("leaveTournament", [id], id), isOff });
  }
  if (isOwner(tournament) && status === "in_progress") {
    const question = "Make no more games? It finishes when the running ones have.";
    actions.push({ label: "Finish early", question, run: () => change("finishTournament", [id], id), isOff });
  }
  if (isOwner(tournament)) {
    const question = "Delete this tournament and its standings? Its running games are aborted, unless they are rated and under way.";
    actions.push({ label: "Delete", question, run: () => change("deleteTournament", [id], id), isOff });
  }
  return actions;
}
