// Submits a form to the API, and shows a refusal beside the field at fault.

import { find, setText } from "./dom.js";
import { ApiError } from "./request.js";
import { describeError } from "./words.js";

/** @typedef {(name: string) => string | undefined} ReadField Blank is undefined, which leaves it to the server. */

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} fieldAt The form's field for each JSON pointer in the request.
 * @param {(read: ReadField) => Promise<void>} submit
 */
export function onSubmit(form, fieldAt, submit) {
  const button = find("button", HTMLButtonElement, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    setText(form, ".error", "");
    for (const field of form.elements) field.ariaInvalid = null;
    const values = new FormData(form);
    try {
      await submit((name) => String(values.get(name) ?? "").trim() || undefined);
    } catch (error) {
      setText(form, ".error", describeError(error));
      const fault = error instanceof ApiError ? error.problem?.errors?.[0] : undefined;
      if (fault && fieldAt[fault.pointer]) blame(form, fieldAt[fault.pointer], fault.detail);
    } finally {
      button.ariaDisabled = null;
    }
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string} detail
 */
function blame(form, name, detail) {
  const field = find(`[name=${name}]`, HTMLInputElement, form);
  setText(form, ".error", `${field.labels?.[0].textContent.trim()}: ${detail}`);
  field.ariaInvalid = "true";
  field.focus();
}
