export { MESSAGES };
/** Fires `change` and `finish` with the game as `detail`, and `problem` with a Problem. */
export class NoughtsGame extends HTMLElement {
    static observedAttributes: string[];
    /** @param {string | null | undefined} id */
    set game(id: string | null | undefined);
    /** @returns {string} */
    get game(): string;
    set url(url: string);
    get url(): string;
    set readonly(isOn: boolean);
    get readonly(): boolean;
    /** One function in place of another is taken for the same user, since React makes a new one at each render. */
    set token(token: Token | undefined);
    get token(): Token | undefined;
    set messages(messages: Record<string, string | undefined>);
    get messages(): Record<string, string | undefined>;
    connectedCallback(): void;
    disconnectedCallback(): void;
    /**
     * @param {string} name
     * @param {string | null} old
     * @param {string | null} now
     */
    attributeChangedCallback(name: string, old: string | null, now: string | null): void;
    #private;
}
import { MESSAGES } from "./view/messages.js";
import type { Token } from "./noughts.js";

// JSDoc has no way to say these.
export interface Events {
    change: CustomEvent<import("./api.js").Game>;
    finish: CustomEvent<import("./api.js").Game>;
    problem: CustomEvent<import("./noughts.js").Problem>;
}
export interface NoughtsGame {
    addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void, options?: AddEventListenerOptions): void;
    addEventListener(...given: Parameters<HTMLElement["addEventListener"]>): void;
}
declare global { interface HTMLElementTagNameMap { "noughts-game": NoughtsGame } }
