// The owner's tools: entering the computer, taking a player out and correcting a result.

/** @import { GameSummary, Ruling, Tournament } from "../client/api.js" */

import { codeOf } from "../client/net/problem.js";
import { drawEntries } from "../client/view/dom.js";
import { isOver } from "../client/view/scene.js";
import { account } from "../state/account.js";
import { change } from "../state/changes.js";
import { find } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { describeStatus, nameOf } from "../ui/words.js";

/** @param {Tournament} tournament */
export const isOwner = ({ owner }) => owner === account()?.id;

/** @param {Tournament} tournament */
export const takesEntries = ({ status, format, round, rounds }) =>
  status === "waiting" || (status === "in_progress" && format === "swiss" && round < rounds);

/** @param {unknown} error */
export const isTooLate = (error) => codeOf(error) === "too_late";

/**
 * @param {HTMLElement} box
 * @param {string} id
 * @returns {(tournament: Tournament, games: GameSummary[]) => void} Draws them.
 */
export function createTools(box, id) {
  const [computer, takeOut, correct] = box.querySelectorAll("form");
  onSubmit(computer, {
    closes: isTooLate,
    submit: (read) => change("enterTournament", [id, { strength: Number(read("strength")) }], id),
  });
  onSubmit(takeOut, {
    async submit(read) {
      const name = find("option:checked", HTMLOptionElement, takeOut).text;
      if (confirm(`Take ${name} out for good?`)) await change("takePlayerOut", [id, read("account") ?? ""], id);
    },
  });
  onSubmit(correct, {
    submit: (read) => change("correctResult", [id, read("game") ?? "", /** @type {Ruling} */ (read("result"))], id),
  });

  return (tournament, games) => {
    const { status, standings } = tournament;
    box.hidden = !isOwner(tournament);
    computer.hidden = !takesEntries(tournament) || standings.some((entrant) => entrant.computer);
    const present = standings.filter((entrant) => entrant.account && !entrant.withdrawn && status !== "finished");
    drawChoices(takeOut, present.map((entrant) => [`${entrant.account}`, nameOf(entrant)]));
    const describe = (/** @type {GameSummary} */ game) =>
      `Round ${game.round}, ${game.players.map(nameOf).join(" v ")}: ${describeStatus(game)}`;
    drawChoices(correct, games.filter((game) => isOver(game) && !game.voided).map((game) => [game.id, describe(game)]));
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {[value: string, text: string][]} choices
 */
function drawChoices(form, choices) {
  form.hidden = !choices.length;
  drawEntries(find("select", HTMLElement, form), () => new Option(), choices, ([value]) => value, (option, [value, text]) => {
    if (option.textContent !== text) Object.assign(option, { value, textContent: text });
  });
}
