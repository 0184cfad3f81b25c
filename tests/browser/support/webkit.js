// Playwright drives only its own build of WebKit, so this drives Debian's, over WebDriver.

import { spawn } from "node:child_process";
import { expect } from "@playwright/test";
import { serve } from "./server.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** Runs in the page. The first match in sight, in the document or in the element, whose text or label has those words. */
function find(selector, words) {
  const roots = [document, document.querySelector("noughts-game")?.shadowRoot].filter(Boolean);
  const matches = (element) => element.getClientRects().length && `${element.textContent} ${element.ariaLabel}`.includes(words);
  return roots.flatMap((root) => [...root.querySelectorAll(selector)]).find(matches) ?? null;
}

export async function startWebKit() {
  // The driver does not say which port it was given, so it gets one that was free just now.
  const spare = await serve();
  spare.stop();
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${new URL(spare.url).port}`], { env, detached: true, stdio: "ignore" });
  const stop = () => process.kill(-driver.pid);

  async function call(path, body) {
    const response = await fetch(spare.url + path, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  let session;
  try {
    await expect(() => call("/status")).toPass({ timeout: 30_000 });
    session = `/session/${(await call("/session", { capabilities: { alwaysMatch: { unhandledPromptBehavior: "accept" } } })).sessionId}`;
  } catch (error) {
    stop();
    throw error;
  }
  const evaluate = (run, ...args) => call(`${session}/execute/sync`, { script: `return (${run})(...arguments)`, args });

  async function waitFor(selector, words = "") {
    let found;
    await expect.poll(async () => (found = await evaluate(find, selector, words)), `${selector}: ${words}`).not.toBeNull();
    return `${session}/element/${found[ELEMENT]}`;
  }

  return {
    stop,
    evaluate,
    waitFor,
    goto: (url) => call(`${session}/url`, { url }),
    reload: () => call(`${session}/refresh`, {}),
    press: async (words) => call(`${await waitFor(":is(button, a, label):not([aria-disabled=true])", words)}/click`, {}),
    type: async (selector, text) => call(`${await waitFor(selector)}/value`, { text }),
  };
}
