// <noughts-game>: its attributes, properties and events.

/** @import { Game } from "./api.js" */
/** @import { Token } from "./noughts.js" */

import { idOf } from "./net/arguments.js";
import { make } from "./view/dom.js";
import { MESSAGES, speaking } from "./view/messages.js";
import { isOver } from "./view/scene.js";
import { sit } from "./view/sitting.js";
import { ELEMENT_STYLES, GAME_STYLES, styleSheet } from "./view/styles.js";

export { MESSAGES };

// A page that is rendered on a server imports this too.
const Base = /** @type {typeof HTMLElement} */ (globalThis.HTMLElement ?? Object);

/** Fires `change` and `finish` with the game as `detail`, and `problem` with a Problem. */
export class NoughtsGame extends Base {
  static observedAttributes = ["game", "url", "readonly", "token"];

  /** @type {Token | undefined} */
  #token;
  /** @type {Record<string, string | undefined>} */
  #messages = {};
  #shown = new AbortController();
  #draw = () => {};
  #root = this.attachShadow({ mode: "open" });

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [styleSheet(GAME_STYLES + ELEMENT_STYLES)];
    // A property that was set before the element was defined hides the accessor.
    for (const [name, value] of Object.entries(this)) {
      if (name in NoughtsGame.prototype && Reflect.deleteProperty(this, name)) Reflect.set(this, name, value);
    }
  }

  /** @returns {string} */
  get game() {
    return this.getAttribute("game") ?? "";
  }

  /** @param {string | null | undefined} id */
  set game(id) {
    this.setAttribute("game", id ? idOf(id) : "");
  }

  get url() {
    return this.getAttribute("url") ?? "";
  }

  set url(url) {
    this.setAttribute("url", url ?? "");
  }

  get readonly() {
    return this.hasAttribute("readonly");
  }

  set readonly(isOn) {
    this.toggleAttribute("readonly", Boolean(isOn));
  }

  get token() {
    return this.#token;
  }

  /** One function in place of another is taken for the same user, since React makes a new one at each render. */
  set token(token) {
    const isSame = token === this.#token || (typeof token === "function" && typeof this.#token === "function");
    this.#token = token;
    if (!isSame) this.#show();
  }

  get messages() {
    return this.#messages;
  }

  set messages(messages) {
    this.#messages = messages ?? {};
    this.#draw();
  }

  connectedCallback() {
    this.#show();
  }

  disconnectedCallback() {
    this.#shown.abort();
  }

  /**
   * @param {string} name
   * @param {string | null} old
   * @param {string | null} now
   */
  attributeChangedCallback(name, old, now) {
    if (name === "token") this.token = now;
    else if (old !== now) this.#show();
  }

  async #show() {
    this.#shown.abort();
    const { signal } = (this.#shown = new AbortController());
    // Properties that are set together make one change.
    await undefined;
    if (signal.aborted) return;
    this.#root.replaceChildren();
    if (!this.isConnected || !this.game) return;

    const parts = createParts();
    this.#root.append(parts.root);
    /** @type {(type: string, detail: unknown) => boolean} */
    const fire = (type, detail) => this.dispatchEvent(new CustomEvent(type, { detail }));
    const open = (/** @type {string} */ id) => (this.game = id);
    /** @type {(game: Game, before?: Game) => void} */
    function onGame(game, before) {
      fire("change", game);
      if (before && !isOver(before) && isOver(game)) fire("finish", game);
      if (before && !before.rematch_id && game.rematch_id) open(game.rematch_id);
    }
    const given = this.#token || null;
    /** @type {Token} */
    const token = typeof given === "function" ? (refused) => (typeof this.#token === "function" ? this.#token : given)(refused) : given;
    const place = { url: this.url || undefined, id: this.game, token, isReadOnly: this.readonly, parts };
    const say = speaking(() => this.#messages);
    try {
      this.#draw = sit({ ...place, say, onGame, open, onProblem: (problem) => fire("problem", problem) }, signal);
    } catch (error) {
      parts.warning.textContent = `${error}`;
      fire("problem", error);
    }
  }
}

function createParts() {
  const status = make("p", { part: "status", tabindex: "-1", "aria-live": "polite" });
  const lastMove = make("p", { class: "unseen", "aria-live": "polite" });
  const players = make("ul", { class: "players", part: "players" });
  const frame = make("div", { class: "board-frame" });
  const [warning, remark] = [0, 1].map(() => make("p", { part: "error", role: "alert" }));
  const news = make("p", { part: "news", role: "status" });
  const actions = make("div", { part: "actions" });
  const messages = make("div", { part: "messages" }, warning, remark, news);
  const root = make("div", { class: "game", part: "game" }, status, lastMove, players, frame, messages, actions);
  return { root, status, lastMove, players, frame, warning, remark, news, actions };
}

if (globalThis.customElements && !customElements.get("noughts-game")) customElements.define("noughts-game", NoughtsGame);
