// The reader's account: its name, its key for another device, and its removal.

/** @import { Action } from "../client/view/buttons.js" */

import { codeOf } from "../client/net/problem.js";
import { createButtons } from "../client/view/buttons.js";
import { keepDrawn } from "../lib/redraw.js";
import { account, amendAccount, keepAccount, replacementOf } from "../state/account.js";
import { change, endKey, signUp } from "../state/changes.js";
import { awaited } from "../state/outbox.js";
import { heldSeats } from "../state/seats.js";
import { ask, noughts } from "../state/server.js";
import { enableCopy } from "../ui/copy.js";
import { find, setText, showIf } from "../ui/dom.js";
import { FieldError, onSubmit } from "../ui/form.js";
import { showScreen } from "../ui/frame.js";
import { describeError, nameOf } from "../ui/words.js";
import { showBlocks } from "./blocks.js";

/** A key, among whatever was copied with it. */
const KEY = /nk_[\w-]+/;

/** @param {AbortSignal} signal */
export function showAccount(signal) {
  const screen = showScreen("account-screen");
  const naming = find("#naming", HTMLFormElement, screen);
  const keyBox = find("#own-key", HTMLElement, screen);
  const keyField = enableCopy(keyBox);
  const drawActions = createButtons(find("#account-actions", HTMLElement, screen));
  let shownName = "";

  /** @param {Promise<unknown>} answer */
  async function report(answer) {
    setText(keyBox, ".error", "");
    setText(keyBox, ".error", await answer.then(() => "", describeError));
  }

  function draw() {
    const held = account();
    setText(screen, "#standing", held ? `You play as ${nameOf(held)}.` : "You have no account yet.");
    showIf(screen, "#own-page", held);
    keyBox.hidden = !held;
    keyField.value = held?.key ?? "";
    find("#own-page", HTMLAnchorElement, screen).href = `#/players/${held?.id}`;
    // What the reader is typing is left alone.
    if (shownName !== (held?.name ?? "")) find("input", HTMLInputElement, naming).value = shownName = held?.name ?? "";
    drawActions(held ? actionsFor(report) : []);
    showIf(keyBox, ".local", heldSeats().some(({ settledAt }) => !settledAt));
  }

  onSubmit(naming, {
    underWay: awaited("renameMe") ?? awaited("createAccount"),
    submit: async (read) => (account() ? change("renameMe", [read("name") ?? ""]) : signUp(read("name"))),
  });
  enableSignIn(find("#sign-in", HTMLFormElement, screen), signal);
  // Whoever has opened the key has had the chance to copy it.
  find("details", HTMLElement, keyBox).ontoggle = () => amendAccount({}, { isSaved: true });
  showBlocks(find("#blocks", HTMLElement, screen), signal);
  keepDrawn(draw, signal);
}

/**
 * @param {(change: Promise<unknown>) => void} report
 * @returns {Action[]}
 */
function actionsFor(report) {
  const isOff = Boolean(replacementOf() ?? awaited("deleteMe"));
  return [
    {
      label: "Replace key",
      question: "Replace the key? Other devices will need the new one.",
      run: () => report(endKey("replaceMyKey")),
      isOff,
    },
    {
      label: "Sign out",
      question: "Sign out on this device? Without a copy of the key, you cannot come back to this account.",
      run: () => keepAccount(undefined),
      isOff,
    },
    {
      label: "Remove account",
      question: "Remove this account for good? Its running games are resigned, and its ratings are lost.",
      run: () => report(endKey("deleteMe")),
      isOff,
    },
  ];
}

/**
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
function enableSignIn(form, signal) {
  /** @param {string} detail */
  const refusal = (detail) => new FieldError("key", detail);

  onSubmit(form, {
    async submit(read) {
      const key = KEY.exec(read("key") ?? "")?.[0];
      if (!key) throw refusal("A key starts with nk_. Copy it from this page on your other device.");
      const owner = await ask(signal, (options) => noughts.getMe({ ...options, token: key })).catch((error) => {
        throw codeOf(error) === "invalid_token" ? refusal("No account has this key. It may have been replaced.") : error;
      });
      if (replacementOf()) throw refusal("The present account’s new key has not come yet. Save that first.");
      const held = account();
      const question = held && `Leave ${nameOf(held)} for ${nameOf(owner)}? You will need its key to come back.`;
      if (question && held.id !== owner.id && !confirm(question)) return;
      keepAccount({ ...owner, key, isSaved: true });
      form.reset();
    },
  });
}
