// An account's page: its ratings, the reader's record against it, and ways to challenge or block it.

/** @import { Account, Game } from "../client/api.js" */

import { codeOf } from "../client/net/problem.js";
import { createButtons } from "../client/view/buttons.js";
import { goTo } from "../lib/address.js";
import { account } from "../state/account.js";
import { change, signUp } from "../state/changes.js";
import { awaited } from "../state/outbox.js";
import { ask, noughts } from "../state/server.js";
import { followBlocks } from "../ui/blocks.js";
import { drawList, find, setText, showIf } from "../ui/dom.js";
import { onSubmit, remember, showPlayingName } from "../ui/form.js";
import { setTitle, showMissing, showScreen } from "../ui/frame.js";
import { readRated, readRules } from "../ui/rules.js";
import { describeBoard, describeError, describeRating, describeRecord, nameOf } from "../ui/words.js";

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function showPlayer(signal, id) {
  const screen = showScreen("player-screen");
  const me = account();
  try {
    const player = await ask(signal, (options) => noughts.getAccount(id, options));
    drawRatings(screen, player);
    if (id === me?.id) return;
    showChallenge(find("form", HTMLFormElement, screen), id, signal);
    showBlocking(screen, id, signal);
    if (!me) return;
    const { won, drawn, lost } = await ask(signal, (options) => noughts.getVersus(me.id, id, options));
    const record = `In rated games against them, you have won ${won}, drawn ${drawn} and lost ${lost}.`;
    setText(screen, "#versus", won + drawn + lost ? record : "");
  } catch (error) {
    if (codeOf(error) === "account_not_found") showMissing("player");
    else setText(screen, ".error", describeError(error));
  }
}

/**
 * @param {HTMLElement} screen
 * @param {Account} player
 */
function drawRatings(screen, player) {
  setText(screen, "h1", player.name);
  setTitle(nameOf(player));
  showIf(screen, "table", player.ratings.length);
  showIf(screen, ".empty", !player.ratings.length);
  drawList(find("tbody", HTMLElement, screen), "rating-entry", player.ratings, describeBoard, (entry, rating) => {
    setText(entry, "th", describeBoard(rating));
    setText(entry, ".score", describeRating(rating));
    setText(entry, ".record", describeRecord(rating));
  });
}

/**
 * @param {HTMLElement} screen
 * @param {string} id
 * @param {AbortSignal} signal
 */
function showBlocking(screen, id, signal) {
  const drawActions = createButtons(find(".actions", HTMLElement, screen));
  followBlocks(screen, signal, (blocks) => {
    const isBlocked = blocks.some((block) => block.account === id);
    const run = () => change(isBlocked ? "unblock" : "block", [id], id);
    setText(screen, "#blocked", isBlocked ? "You have blocked them: you are not paired, and cannot challenge each other." : "");
    showIf(screen, "form", !isBlocked);
    drawActions(account() ? [{ label: isBlocked ? "Unblock" : "Block", run }] : []);
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} opponent
 * @param {AbortSignal} signal
 */
function showChallenge(form, opponent, signal) {
  form.hidden = false;
  remember(form, "challenge");
  showPlayingName(form, signal);
  onSubmit(form, {
    underWay: awaited("createGame", opponent),
    async submit(read) {
      const terms = { ...readRules(read), rated: readRated(read), hints: false, opponent };
      await signUp(read("name"));
      return change("createGame", [{ ...terms, first_player: "random" }], opponent);
    },
    done: (/** @type {Game} */ game) => goTo(`#/games/${game.id}`, signal),
  });
}
