// The set phrases that two people can say to each other, and what has been said.

/** @import { Game, Phrase } from "../client/api.js" */

import { positionOf } from "../client/net/premise.js";
import { codeOf } from "../client/net/problem.js";
import { createButtons } from "../client/view/buttons.js";
import { act, isOver } from "../client/view/scene.js";
import { changeGame } from "../state/changes.js";
import { awaited, changeAnswered } from "../state/outbox.js";
import { hasRemoteOpponent, yourNumber } from "../state/seats.js";
import { drawList, find, setText } from "../ui/dom.js";
import { nameOf } from "../ui/words.js";

/** @type {Phrase[]} */
const DURING = ["hello", "good_luck", "well_played", "oops", "thanks"];
/** @type {Phrase[]} */
const AFTER = ["good_game", "well_played", "thanks"];

/** @param {string} phrase Such as `good_luck`. */
const describePhrase = (phrase) => phrase[0].toUpperCase() + phrase.slice(1).replaceAll("_", " ");

/**
 * After an undo, a phrase's `ply` no longer says when it was said. So this goes by what it has seen arrive.
 * @param {HTMLElement} box
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {(game: Game) => string} Draws a version of the game, and gives the phrase that is news, if one is.
 */
export function createPhrases(box, id, signal) {
  const drawButtons = createButtons(find(".actions", HTMLElement, box));
  /** @type {Game | undefined} */
  let shown;
  let hasSpoken = false;
  /** @type {Game["messages"][number] | undefined} */
  let heard;

  changeAnswered.on(({ change, answer, error }) => {
    if (change.kind !== "say" || change.subject !== id || !shown) return;
    hasSpoken ||= answer ? positionOf(answer) === positionOf(shown) : codeOf(error) === "said_already";
  }, signal);

  return (game) => {
    const { messages, moves } = game;
    const last = messages.at(-1);
    if (shown && positionOf(shown) !== positionOf(game)) hasSpoken = false;
    if (heard && (moves.length < (shown?.moves.length ?? 0) || moves.length > heard.ply + 1)) heard = undefined;
    if (shown && JSON.stringify(shown.messages) !== JSON.stringify(messages)) heard = last;
    shown = game;

    const canSpeak = hasRemoteOpponent(game) && game.players.length === 2;
    const isOff = hasSpoken || Boolean(awaited("say", id));
    const phrases = canSpeak ? (isOver(game) ? AFTER : DURING) : [];
    box.hidden = !canSpeak && !last;
    drawButtons(phrases.map((one) => ({ label: describePhrase(one), run: () => changeGame(game, act("say", game, one)), isOff })));
    drawList(find("ul", HTMLElement, box), "phrase-entry", messages, (_, index) => index, (entry, said) => {
      setText(entry, "span", `${nameOf(game.players[said.player - 1])}: ${describePhrase(said.phrase)}`);
    });
    if (!heard || heard.player === yourNumber(game)) return "";
    return `${nameOf(game.players[heard.player - 1])} says “${describePhrase(heard.phrase)}”.`;
  };
}
