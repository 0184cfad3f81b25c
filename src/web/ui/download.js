import { make } from "../client/view/dom.js";

/** Long enough for a browser to ask where to put it. */
const KEPT_MS = 60_000;

/**
 * Saves text as a file. A plain link to the server could not carry a key.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
