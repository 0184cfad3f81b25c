// Works the web client as a person would: by roles and labels.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";

export const MODES = { computer: "Against the computer", friend: "With a friend", local: "Two at this screen" };

export const PHONE = { viewport: { width: 375, height: 553 }, isMobile: true, hasTouch: true };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const cell = (page, row, column) => page.getByLabel(`Row ${row}, column ${column}:`);
export const heading = (page) => page.getByRole("heading", { level: 1 });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const alert = (page) => page.getByRole("alert").filter({ hasText: /./ });
export const warning = (page) => page.getByText("Reconnecting");
export const yourGames = (page) => page.locator("#your-games").getByRole("listitem");
export const goHome = (page) => page.getByRole("link", { name: /^Games/ }).click();
export const gameId = (page) => page.url().split("/").at(-1);

/** A name as it stands in a sentence, between the marks that isolate its direction. */
export const named = (name) => `\u2068${name}\u2069`;

export async function fillIn(page, fields) {
  for (const [label, value] of Object.entries(fields)) {
    const field = page.getByLabel(label).filter({ visible: true });
    if (value === true) await field.check();
    else if (await field.evaluate((element) => element.matches("select"))) await field.selectOption(value);
    else await field.fill(value);
  }
}

export async function startGame(page, mode, fields = {}) {
  await fillIn(page, { [mode]: true, ...fields });
  await button(page, "Start game").click();
  await expect(cell(page, 1, 1)).toBeVisible();
}

export async function join(page, fields) {
  await expect(button(page, "Join game")).toBeVisible();
  await fillIn(page, fields);
  await button(page, "Join game").click();
  await expect(button(page, "Resign")).toBeVisible();
}

/** Adam (X) invites Ali (O), each in a browser of their own. */
export async function seatFriends(visit, url, fields = {}) {
  const adam = await visit(`${url}/`);
  await startGame(adam, MODES.friend, { "Your name": "Adam", ...fields });
  const ali = await visit(await adam.getByLabel("Invitation link").inputValue());
  await join(ali, { "Your name": "Ali" });
  return [adam, ali];
}

/** Makes a private game for two tokens, and opens it at `url` in the first one's seat. */
export async function openSeat({ visit, api }, url, setup = {}, options = {}) {
  const game = await api("POST", "/games", { access: "private", players: [{ name: "Adam" }, { name: "Ali" }], ...setup });
  const page = await visit(`${url}/#/games/${game.id}`, { stored: { [`seat.${game.id}`]: game.tokens[0] }, ...options });
  await expect(button(page, "Resign")).toBeEnabled();
  const path = `/games/${game.id}`;
  /** Acts for that player from outside the browser. */
  const actor = (number) => (action, body, method = "POST") =>
    api(method, `${path}/${action}`, body, game.tokens[number - 1].token);
  return { page, path, game, adam: actor(1), ali: actor(2) };
}

/** Stops the page's timers while `steps` run, so that presses are as quick as a double tap on any machine. */
export async function inOneInstant(page, steps) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  await steps();
  await page.clock.resume();
}

/** For `visit`, where a test uses `inOneInstant`. */
export const STOPPABLE = { prepare: (page) => page.clock.install() };

/** Waits for the cell to be playable, plays it, and waits for the server to confirm. */
export async function play(page, row, column) {
  await cell(page, row, column).click();
  await expect(cell(page, row, column)).not.toBeEmpty();
}

/** The first page's player takes the top row. The two pages may be the same. */
export async function winTopRow(first, second) {
  for (const column of [1, 2]) {
    await play(first, 1, column);
    await play(second, 2, column);
  }
  await play(first, 1, 3);
}

/** `rows` are like `"XO_"`. */
export async function expectBoard(page, ...rows) {
  const symbols = [...rows.join("")].map((symbol) => symbol.replace("_", ""));
  await expect(page.getByRole("grid").getByRole("button")).toHaveText(symbols);
}

/** Opens that page of the client as that account. */
export const openAs = (visit, url, { id, name, key }, address = "", options = {}) =>
  visit(`${url}/#/${address}`, { stored: { account: { id, name, key } }, ...options });

/** A second tab of the same browser. */
export async function anotherTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

export const heldAccount = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("noughts.account")));

/** Headless tabs are never hidden, so the page is told that it is. */
export const setHidden = (page, isHidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, isHidden);

/** Presses the button, and gives the name and the text of the file that it saves. */
export async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}
