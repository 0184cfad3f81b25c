import { test as base, expect } from "@playwright/test";
import { startRelay } from "./relay.js";
import { serve, startNoughts } from "./server.js";

export { expect };

/** Runs in the page. */
function storeOnce(stored) {
  if (!location.protocol.startsWith("http") || localStorage.getItem("prepared")) return;
  localStorage.setItem("prepared", "yes");
  for (const [name, value] of Object.entries(stored)) localStorage.setItem(`noughts.${name}`, JSON.stringify(value));
}

export const test = base.extend({
  serverFlags: [{ "--think-ms": "50" }, { option: true }],

  /** Each test has a server of its own, so it knows what the lobby holds. */
  async server({ serverFlags }, use) {
    const server = await startNoughts(serverFlags);
    await use(server);
    await server.stop();
  },

  async relay({ server }, use) {
    const relay = await startRelay(server.url);
    await use(relay);
    relay.stop();
    expect(relay.strays).toEqual([]);
  },

  /** Calls the API from outside the browser, and expects success. */
  async api({ server }, use) {
    await use(async (method, path, body, token) => {
      const headers = token ? { Authorization: `Bearer ${token}` } : {};
      const response = await fetch(server.url + path, { method, headers, body: JSON.stringify(body) });
      expect(response.ok, `${method} ${path} gave ${response.status}`).toBe(true);
      return response.status === 204 ? undefined : response.json();
    });
  },

  /** Makes an account of that name. */
  async signUp({ api }, use) {
    await use((name) => api("POST", "/accounts", { name }));
  },

  /** Seats two new accounts, Adam and Ali, and gives each a way to act in the game from outside the browser. */
  async match({ api, signUp }, use) {
    let accounts;
    await use(async (setup = {}) => {
      accounts ??= [await signUp("Adam"), await signUp("Ali")];
      const { id } = await api("POST", "/games", setup, accounts[0].key);
      await api("POST", `/games/${id}/players`, {}, accounts[1].key);
      const [adam, ali] = accounts.map((account) => ({
        ...account,
        act: (action, body, method = "POST") => api(method, `/games/${id}/${action}`, body, account.key),
      }));
      return { id, adam, ali };
    });
  },

  /** Makes a tournament that those accounts have entered, and returns its path. */
  async organise({ api }, use) {
    await use(async (owner, entrants, setup = {}) => {
      const path = `/tournaments/${(await api("POST", "/tournaments", setup, owner.key)).id}`;
      for (const { key } of entrants) await api("POST", `${path}/players`, {}, key);
      return path;
    });
  },

  /** Puts a page on an origin other than the server's, and returns its URL. */
  async hostElsewhere({ server }, use) {
    let page, headers;
    const site = await serve((_, response) => response.writeHead(200, { "Content-Type": "text/html", ...headers }).end(page));
    expect(site.url).not.toBe(server.url);
    await use((html, more) => {
      [page, headers] = [html, more];
      return site.url;
    });
    site.stop();
  },

  /**
   * Opens a URL as a new visitor, with storage of their own. The test fails if any page throws, calls `alert`,
   * breaks its Content-Security-Policy or asks anything of an origin besides its own, the server's and `others`.
   * `stored` is what the client finds in storage at first, such as `{ account }`. The page's `questions` are those
   * that it has asked with `confirm`, and they are agreed to while its `agrees` is true.
   */
  async visit({ browser, server }, use) {
    const contexts = [];
    const faults = [];
    await use(async (url, { prepare, stored = {}, others = [], ...options } = {}) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      const origins = [url, server.url, ...others].map((address) => new URL(address).origin);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("request", (request) => {
        const { origin, protocol } = new URL(request.url());
        if (!["data:", "blob:"].includes(protocol) && !origins.includes(origin)) faults.push(`Outside request: ${request.url()}`);
      });
      context.on("console", (message) => {
        if (/Content.Security.Policy|Trusted ?(Type|HTML|Script)/i.test(message.text())) faults.push(message.text());
      });
      context.on("dialog", (dialog) => {
        if (dialog.type() !== "confirm") faults.push(`Unexpected ${dialog.type()}: ${dialog.message()}`);
        page.questions.push(dialog.message());
        return page.agrees ? dialog.accept() : dialog.dismiss();
      });
      const page = Object.assign(await context.newPage(), { questions: [], agrees: true });
      if (Object.keys(stored).length) await page.addInitScript(storeOnce, stored);
      await prepare?.(page);
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});
