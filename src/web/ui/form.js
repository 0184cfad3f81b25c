// Submits a form to the API, and shows a refusal beside the field at fault until the reader changes something.

import { codeOf, Problem } from "../client/net/problem.js";
import { keepDrawn, redraw } from "../lib/redraw.js";
import { load, save } from "../lib/storage.js";
import { account } from "../state/account.js";
import { find, setText, showIf } from "./dom.js";
import { describeError, nameOf } from "./words.js";

/** @typedef {(name: string) => string | undefined} ReadField Blank is undefined, which leaves it to the server. */

/** The field for each JSON pointer or error code that is not simply a field's name. */
const FIELD_AT = new Map([
  ["/players/0/name", "name"],
  ["/players/0/symbol", "symbol"],
  ["/players/1/name", "other_name"],
  ["/players/1/symbol", "other_symbol"],
  ["name_taken", "name"],
  ["symbol_taken", "symbol"],
]);

/** A fault that the client finds in a field by itself. */
export class FieldError extends Error {
  /**
   * @param {string} name
   * @param {string} detail
   */
  constructor(name, detail) {
    super(detail);
    this.fault = { pointer: `/${name}`, detail };
  }
}

/**
 * @template Answer
 * @param {HTMLFormElement} form
 * @param {object} steps
 * @param {(read: ReadField) => Promise<Answer>} steps.submit
 * @param {(answer: Answer) => void} [steps.done]
 * @param {Promise<Answer>} [steps.underWay] An earlier submission that is still in the outbox.
 * @param {(error: unknown) => boolean} [steps.closes] Whether a refusal's cause takes the form away, so the screen must say it.
 */
export function onSubmit(form, { submit, done, underWay, closes }) {
  const button = find("button:not([type=button])", HTMLButtonElement, form);
  const label = button.textContent;

  function clearError() {
    setText(form, ".error", "");
    for (const field of form.elements) field.ariaInvalid = null;
  }

  /** @param {Promise<Answer>} answer */
  async function wait(answer) {
    Object.assign(button, { ariaDisabled: "true", textContent: button.dataset.busy });
    try {
      const value = await answer;
      done?.(value);
    } catch (error) {
      if (!closes?.(error)) showError(form, error);
    } finally {
      Object.assign(button, { ariaDisabled: null, textContent: label });
    }
  }

  form.addEventListener("input", clearError);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    clearError();
    const values = new FormData(form);
    wait(submit((name) => String(values.get(name) ?? "").trim() || undefined));
  });
  if (underWay) wait(underWay);
}

/**
 * @param {HTMLFormElement} form
 * @param {unknown} error
 */
function showError(form, error) {
  const refused = error instanceof Problem ? error.errors[0] : undefined;
  const fault = error instanceof FieldError ? error.fault : refused;
  const place = fault?.pointer ?? codeOf(error) ?? "";
  const field = form.elements.namedItem(FIELD_AT.get(place) ?? place.replace(/^\//, ""));
  const detail = fault?.detail ?? describeError(error);
  if (!(field instanceof HTMLInputElement) || !field.offsetParent) return setText(form, ".error", detail);
  setText(form, ".error", `${field.labels?.[0].textContent.trim()}: ${detail}`);
  field.ariaInvalid = "true";
  field.focus();
}

/**
 * Fills the form in as it was last left.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function remember(form, name) {
  /** @type {Record<string, string> | undefined} */
  const values = load(`form.${name}`);
  for (const field of form.querySelectorAll("input")) {
    if (!values) break;
    if (field.type === "radio" || field.type === "checkbox") field.checked = values[field.name] === field.value;
    else field.value = values[field.name] ?? field.value;
  }
  for (const field of form.querySelectorAll("select")) {
    for (const option of field.options) if (option.value === values?.[field.name]) option.selected = true;
  }
  form.addEventListener("input", () => save(`form.${name}`, Object.fromEntries(new FormData(form))));
}

/**
 * An account plays under its own name, so where there is one, that takes the place of the field for a name.
 * @param {HTMLFormElement} form Holds the template `name-field`.
 * @param {AbortSignal} signal
 * @param {() => boolean} usesAccount
 */
export function showPlayingName(form, signal, usesAccount = () => true) {
  const field = find("[name=name]", HTMLInputElement, form);
  field.value = load("name") ?? "";
  field.addEventListener("input", () => save("name", field.value));

  form.addEventListener("change", redraw);
  keepDrawn(() => {
    const held = usesAccount() ? account() : undefined;
    showIf(form, ".own-name label", !held);
    showIf(form, ".own-name p", held);
    setText(form, ".own-name a", held ? nameOf(held) : "");
  }, signal);
}
