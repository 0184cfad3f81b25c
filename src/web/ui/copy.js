// A field with a button that copies it.

import { find } from "./dom.js";

const CONFIRMATION_MS = 3000;

/** @param {HTMLElement} box Holds the field, and a button of class `copy`. */
export function enableCopy(box) {
  const field = find("input[readonly]", HTMLInputElement, box);
  const button = find(".copy", HTMLButtonElement, box);
  const label = button.textContent;
  button.onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      // Browsers withhold `navigator.clipboard` from plain-HTTP origins other than localhost.
      button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    }
    setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
  };
  return field;
}
