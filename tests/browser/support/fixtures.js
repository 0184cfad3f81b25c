import { test as base, expect } from "@playwright/test";
import { startProxy } from "./proxy.js";
import { serve, startNoughts } from "./server.js";

export { expect };

export const test = base.extend({
  serverFlags: [["--think-ms", "50"], { option: true }],

  /** Each test has a server of its own, so it knows what the lobby holds. */
  async server({ serverFlags }, use) {
    const server = await startNoughts(...serverFlags);
    await use(server);
    await server.stop();
  },

  /** Playwright has a fixture of its own called `proxy`. */
  async gateway({ server }, use) {
    const proxy = await startProxy(server.url);
    await use(proxy);
    proxy.stop();
    expect(proxy.strays).toEqual([]);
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

  /** Puts a page on an origin other than the server's, and returns its URL. */
  async hostElsewhere({ server }, use) {
    let page;
    const site = await serve((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(page));
    expect(site.url).not.toBe(server.url);
    await use((html) => {
      page = html;
      return site.url;
    });
    site.stop();
  },

  /**
   * Opens a URL as a new visitor, with storage of their own. The test fails if any page throws, calls `alert`,
   * breaks its Content-Security-Policy or asks anything of an origin besides its own and the server's.
   */
  async visit({ browser, server }, use) {
    const contexts = [];
    const faults = [];
    await use(async (url, { prepare, ...options } = {}) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      const origins = [new URL(url).origin, server.url];
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("request", (request) => {
        const { origin, protocol } = new URL(request.url());
        if (protocol !== "data:" && !origins.includes(origin)) faults.push(`Outside request: ${request.url()}`);
      });
      context.on("console", (message) => {
        if (/Content.Security.Policy|Trusted ?(Type|HTML|Script)/i.test(message.text())) faults.push(message.text());
      });
      context.on("dialog", (dialog) => {
        if (dialog.type() !== "confirm") faults.push(`Unexpected ${dialog.type()}: ${dialog.message()}`);
        return dialog.accept();
      });
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});
