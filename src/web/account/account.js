// The reader's account: its name, its key for another device, and its removal.

/** @import { HeldAccount } from "../state/account.js" */
/** @import { Action } from "../ui/buttons.js" */

import { codeOf } from "../net/request.js";
import { account, accountChanged, keepAccount } from "../state/account.js";
import { ensureKey, removeAccount, renameAccount, replaceKey } from "../state/changes.js";
import { follow } from "../state/follow.js";
import { awaited, outboxChanged } from "../state/outbox.js";
import { readMe, readOwnerOf } from "../state/reads.js";
import { createButtons } from "../ui/buttons.js";
import { enableCopy } from "../ui/copy.js";
import { find, setText, showIf } from "../ui/dom.js";
import { FieldError, onSubmit } from "../ui/form.js";
import { showScreen } from "../ui/frame.js";
import { describeError, nameOf } from "../ui/words.js";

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

  /** @param {Promise<unknown>} change */
  async function report(change) {
    setText(keyBox, ".error", "");
    setText(keyBox, ".error", await change.then(() => "", describeError));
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
    drawActions(held ? actionsFor(held, report) : []);
  }

  onSubmit(naming, {
    underWay: awaited("rename") ?? awaited("account"),
    submit(read) {
      const [held, name] = [account(), read("name")];
      return held ? renameAccount(held, name ?? "") : ensureKey(name);
    },
  });
  enableSignIn(find("#sign-in", HTMLFormElement, screen), signal);
  for (const channel of [accountChanged, outboxChanged]) channel.on(draw, signal);
  follow(signal, { read: async (wanted) => account() && readMe(wanted) });
  draw();
}

/**
 * @param {HeldAccount} held
 * @param {(change: Promise<unknown>) => void} report
 * @returns {Action[]}
 */
function actionsFor(held, report) {
  const isOff = Boolean(awaited("key") ?? awaited("leave"));
  return [
    {
      label: "Replace key",
      question: "Replace the key? Other devices will need the new one.",
      run: () => report(replaceKey(held)),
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
      run: () => report(removeAccount(held)),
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
      const owner = await readOwnerOf(key, signal).catch((error) => {
        throw codeOf(error) === "invalid_token" ? refusal("No account has this key. It may have been replaced.") : error;
      });
      const held = account();
      const question = held && `Leave ${nameOf(held)} for ${nameOf(owner)}? You will need its key to come back.`;
      if (question && held.id !== owner.id && !confirm(question)) return;
      keepAccount({ ...owner, key });
      form.reset();
    },
  });
}
