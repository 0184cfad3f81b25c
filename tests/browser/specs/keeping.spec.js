// What must not be lost: an account, a seat or a move.

import { alert, anotherTab, button, cell, expectBoard, fillIn, gameId, goHome, heading, heldAccount } from "../support/client.js";
import { link, MODES, named, openAs, openSeat, play, startGame, warning, yourGames } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

const classic = (page) => page.getByRole("button", { name: /^Classic/ });
const seeks = (api) => async () => (await api("GET", "/seeks")).seeks.length;

for (const leg of ["holdAnswers", "holdRequests"]) {
  test(`a rename that is overtaken by a new key keeps that key: ${leg}`, async ({ visit, relay, api, signUp }) => {
    const adam = await signUp("Adam");
    const page = await openAs(visit, relay.url, adam, "account");
    const held = relay[leg](/^PATCH \/me$/);
    await fillIn(page, { "Your name": "Eve" });
    await button(page, "Save name").click();
    await held.reached;
    await button(page, "Replace key").click();
    await expect.poll(async () => (await heldAccount(page)).key).not.toBe(adam.key);
    held.release();
    await expect(page.getByText(`You play as ${named("Eve")}.`)).toBeVisible();
    expect(await api("GET", "/me", undefined, (await heldAccount(page)).key)).toMatchObject({ name: "Eve" });
  });
}

test("while a new key is on its way, no tab gives up the account or makes another", async ({ visit, relay, api, signUp }) => {
  const adam = await signUp("Adam");
  const page = await openAs(visit, relay.url, adam, "account");
  const tab = await anotherTab(page, `${relay.url}/`);
  const held = relay.holdAnswers(/^POST \/me\/key$/);
  await Promise.all([tab.waitForResponse((response) => response.status() === 401), button(page, "Replace key").click()]);
  await button(tab, "Start game").click();
  await expect(tab.getByText("no longer works")).toBeHidden();
  await page.close();
  held.release();
  await play(tab, 2, 2);
  expect((await api("GET", `/games/${gameId(tab)}`)).players[0].account).toBe(adam.id);
});

test("a change that waited does not undo a sign-out", async ({ visit, relay, signUp }) => {
  const page = await openAs(visit, relay.url, await signUp("Adam"), "account");
  await fillIn(page, { "Your name": "Eve" });
  relay.cut();
  await button(page, "Save name").click();
  await button(page, "Sign out").click();
  relay.recover();
  await expect(alert(page)).toContainText("no longer signed in");
  expect(await heldAccount(page)).toBeNull();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("nk_");
});

test("a change that an earlier release left waiting is sent", async ({ visit, server, api }) => {
  const { id, tokens } = await api("POST", "/games", { access: "private" });
  const [key, token] = ["0123456789abcdef", tokens[0].token];
  const move = { kind: "move", subject: id, method: "POST", url: `games/${id}/moves`, body: { cell: 5 }, version: 1 };
  const stored = { [`seat.${id}`]: tokens[0], [`pending.${key}`]: { ...move, token, key, madeAt: Date.now() } };
  await expectBoard(await visit(`${server.url}/#/games/${id}`, { stored }), "___", "_X_", "___");
});

test("a move on a connection that has died is sent again, with no word from the stream", async ({ visit, relay, api }) => {
  // Neither the stream's watchdog nor the request's timeout can ever fire.
  const withoutLongTimers = () => {
    const { setTimeout } = globalThis;
    globalThis.setInterval = () => 0;
    globalThis.setTimeout = (run, ms) => (ms > 3000 ? 0 : setTimeout(run, ms));
  };
  const { page, path } = await openSeat({ visit, api }, relay.url, {}, { prepare: (blank) => blank.addInitScript(withoutLongTimers) });
  await expect.poll(relay.openStreams).toBe(1);
  relay.swallow();
  relay.recover();
  await play(page, 2, 2);
  expect((await api("GET", path)).moves).toHaveLength(1);
});

test("a move waits out a proxy's own 404, 403 and 500", async ({ visit, relay, api }) => {
  const { page } = await openSeat({ visit, api }, relay.url);
  relay.failWith(404, /moves$/);
  await cell(page, 2, 2).click();
  for (const status of [404, 403, 500]) {
    relay.failWith(status, /moves$/);
    await expect.poll(() => relay.refusals).toBeGreaterThan(relay.refusals + 1);
  }
  await expect(warning(page)).toBeVisible();
  relay.recover();
  await expectBoard(page, "___", "_X_", "___");
  await expect(alert(page)).toHaveCount(0);
});

test("a seek goes on with a key that another tab has replaced, and ends with a sign-out", async ({ visit, server, api, signUp }) => {
  const page = await openAs(visit, server.url, await signUp("Adam"));
  const tab = await anotherTab(page, `${server.url}/#/account`);
  await classic(page).click();
  await expect.poll(seeks(api)).toBe(1);
  await Promise.all([page.waitForRequest((request) => request.method() === "POST"), button(tab, "Replace key").click()]);
  await api("POST", "/seeks", { clock_seconds: 60 });
  await expect(button(page, "Resign")).toBeVisible();

  await goHome(page);
  await classic(page).click();
  await expect.poll(seeks(api)).toBe(1);
  await button(tab, "Sign out").click();
  await expect(alert(page)).toContainText("signed out");
  await expect.poll(seeks(api)).toBe(0);
});

test("a seek ends when another device replaces the key", async ({ visit, server, api, signUp }) => {
  const adam = await signUp("Adam");
  const page = await openAs(visit, server.url, adam);
  await classic(page).click();
  await expect.poll(seeks(api)).toBe(1);
  await api("POST", "/me/key", {}, adam.key);
  await expect(page.getByText("Your key no longer works")).toBeVisible();
  await expect(page.getByText("Looking for an opponent")).toHaveCount(0);
  await expect.poll(seeks(api)).toBe(0);
});

test("a game against the computer follows the key, which its owner is reminded to save", async ({ visit, server }) => {
  const phone = await visit(server.url);
  await startGame(phone, MODES.computer);
  const id = gameId(phone);
  await goHome(phone);
  await expect(phone.getByText("Safari forgets it after 7 days")).toBeVisible();
  await link(phone, "Save a copy").click();
  await phone.getByText("Show the key").click();

  const laptop = await visit(`${server.url}/#/account`);
  await fillIn(laptop, { "Key from another device": await phone.getByLabel("Your key").inputValue() });
  await button(laptop, "Use this key").click();
  await expect(laptop.getByText("You play as")).toBeVisible();
  await goHome(laptop);
  await laptop.getByRole("link", { name: /^Resume/ }).click();
  await play(laptop, 2, 2);
  expect(gameId(laptop)).toBe(id);
  await expect(heading(laptop)).toHaveText("Your turn");

  await goHome(phone);
  await expect(yourGames(phone)).toHaveCount(1);
  await expect(phone.getByText("Safari forgets")).toBeHidden();
});
