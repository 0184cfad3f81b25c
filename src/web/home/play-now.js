// Pairs the reader with whoever else wants the same game. There are few presets, so that people meet.

/** @import { Seek, WantedGame } from "../client/api.js" */

import { codeOf } from "../client/net/problem.js";
import { pause, whileVisible, within } from "../client/net/signals.js";
import { goTo } from "../lib/address.js";
import { keepDrawn, redraw, until } from "../lib/redraw.js";
import { load, save } from "../lib/storage.js";
import { account } from "../state/account.js";
import { may } from "../state/capabilities.js";
import { signUp } from "../state/changes.js";
import { publish } from "../state/games.js";
import { quietly } from "../state/reads.js";
import { ask, keyOf, noughts } from "../state/server.js";
import { drawList, find, setText, showIf } from "../ui/dom.js";
import { describeError, describeRules } from "../ui/words.js";

/** @type {(side: number, line: number, seconds: number, increment: number) => Omit<WantedGame, "count" | "rated">} */
function terms(side, line, seconds, increment) {
  const clock = { turn_seconds: null, clock_seconds: seconds, increment_seconds: increment, start_seconds: null };
  return { rows: side, columns: side, win_length: line, opening: null, ...clock };
}
const PRESETS = [
  { name: "Classic", detail: "3×3 · 1 min", terms: terms(3, 3, 60, 0) },
  { name: "Four in a row", detail: "7×7 · 3 min", terms: terms(7, 4, 180, 2) },
  { name: "Five in a row", detail: "15×15 · 5 min", terms: terms(15, 5, 300, 3) },
];
const WANTED_SHOWN = 5;
const REFRESH_MS = 3000;

/**
 * @param {HTMLElement} box
 * @param {AbortSignal} signal
 */
export function showPlayNow(box, signal) {
  const rated = find("[name=rated]", HTMLInputElement, box);
  /** @type {{ rules: string, controller: AbortController, as?: string } | undefined} */
  let seeking;
  /** @type {WantedGame[]} */
  let wanted = [];

  /**
   * A seek is not in the outbox: it must end when its page does.
   * @param {Omit<WantedGame, "count">} game
   */
  async function start(game) {
    if (seeking?.rules === describeRules(game)) return;
    end("");
    const controller = within(signal);
    seeking = { rules: describeRules(game), controller };
    redraw();
    try {
      const name = await ask(controller.signal, () => signUp(load("name")?.trim() || undefined));
      const as = (seeking.as = account()?.id);
      const seek = /** @type {Seek} */ ({ ...game, count: undefined, name });
      const made = await ask(controller.signal, (options) => noughts.seek(seek, { ...options, token: as ? keyOf(as) : null }));
      publish(made);
      goTo(`#/games/${made.id}`, signal);
    } catch (error) {
      end(codeOf(error) === "name_taken" ? "Somebody already has the name that is under New game." : describeError(error));
    }
  }

  /** @param {string} error */
  function end(error) {
    seeking?.controller.abort();
    seeking = undefined;
    setText(box, ".error", error);
  }

  function draw() {
    if (seeking?.as && seeking.as !== account()?.id) end("You have been signed out, so the search has stopped.");
    drawList(find(".presets", HTMLElement, box), "preset", PRESETS, ({ name }) => name, (button, preset) => {
      const game = { ...preset.terms, rated: rated.checked && may.haveAccount() };
      setText(button, "strong", preset.name);
      setText(button, "span", preset.detail);
      button.ariaPressed = String(seeking?.rules === describeRules(game));
      button.onclick = () => start(game);
    });
    const others = wanted.filter((game) => describeRules(game) !== seeking?.rules && (!game.rated || may.haveAccount()));
    const keyFor = (/** @type {WantedGame} */ game) => `${describeRules(game)} ${game.start_seconds}`;
    drawList(find("ul", HTMLElement, box), "wanted-entry", others.slice(0, WANTED_SHOWN), keyFor, (entry, game) => {
      setText(entry, "strong", describeRules(game));
      setText(entry, ".quiet", `${game.count} waiting`);
      Object.assign(find("button", HTMLElement, entry), { ariaLabel: `Play ${describeRules(game)}`, onclick: () => start(game) });
    });
    rated.disabled = Boolean(seeking);
    setText(box, ".seeking", seeking ? "Looking for an opponent…" : "");
    showIf(box, ".stop", seeking);
  }

  /** @param {AbortSignal} shown */
  async function readWanted(shown) {
    await until(may.browse, shown);
    for (; !shown.aborted; await pause(REFRESH_MS, shown)) {
      await quietly(ask(shown, (options) => noughts.listSeeks(options)).then(({ seeks }) => (wanted = seeks)));
      redraw();
    }
  }

  rated.checked = Boolean(load("rated"));
  rated.onchange = () => {
    save("rated", rated.checked);
    redraw();
  };
  find(".stop", HTMLElement, box).onclick = () => {
    find(".presets button", HTMLElement, box).focus();
    wanted = wanted.filter((game) => describeRules(game) !== seeking?.rules);
    end("");
    redraw();
  };
  keepDrawn(draw, signal);
  whileVisible(signal, readWanted);
}
