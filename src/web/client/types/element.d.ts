export { MESSAGES };
/** Fires `change` and `finish` with the game as `detail`, and `problem` with a Problem. */
export class NoughtsGame extends HTMLElement {
    static observedAttributes: string[];
    set game(id: string);
    get game(): string;
    set url(url: string);
    get url(): string;
    /** One function in place of another is taken for the same user, since React makes a new one at each render. */
    set token(token: Token | undefined);
    get token(): Token | undefined;
    set messages(messages: Record<string, string | undefined>);
    get messages(): Record<string, string | undefined>;
    connectedCallback(): void;
    disconnectedCallback(): void;
    /**
     * @param {string} _name
     * @param {string | null} old
     * @param {string | null} now
     */
    attributeChangedCallback(_name: string, old: string | null, now: string | null): void;
    #private;
}
import { MESSAGES } from "./view/messages.js";
import type { Token } from "./noughts.js";
declare global { interface HTMLElementTagNameMap { "noughts-game": NoughtsGame } }
