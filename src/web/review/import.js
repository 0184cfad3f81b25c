// Makes a game from a record, and opens its review.

import { goTo } from "../lib/address.js";
import { ask, noughts } from "../state/server.js";
import { find } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";
import { showScreen } from "../ui/frame.js";

/** @param {AbortSignal} signal */
export function showImport(signal) {
  const form = /** @type {HTMLFormElement} */ (showScreen("import-screen"));
  onSubmit(form, {
    // Not through the outbox: the reader still has the file.
    async submit(read) {
      const [file] = find("[type=file]", HTMLInputElement, form).files ?? [];
      const [game, win_length] = ["game", "win_length"].map((name) => Number(read(name)) || undefined);
      const query = { game, win_length, charset: read("charset") };
      const { id } = await ask(signal, (options) => noughts.importGame(file, query, options));
      goTo(`#/games/${id}/review`, signal);
    },
  });
}
