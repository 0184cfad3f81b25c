// A page shows what is so now, and not its own old copy.

import { alert, button, heading, link, MODES, named, openAs, openSeat, play, startGame } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("round 2 shows the ratings after round 1", async ({ visit, server, api, signUp, organise }) => {
  const [adam, ali] = [await signUp("Adam"), await signUp("Ali")];
  const path = await organise(adam, [adam, ali], { rated: true, start_seconds: 600 });
  await api("POST", `${path}/start`, {}, adam.key);
  const [{ id, turn }] = (await api("GET", "/me/games", undefined, adam.key)).games;
  const order = turn.account === adam.id ? [adam, ali] : [ali, adam];
  for (const [index, { key }] of order.entries()) await api("POST", `/games/${id}/moves`, { cell: index + 1 }, key);
  await api("POST", `/games/${id}/resign`, {}, ali.key);
  const page = await openAs(visit, server.url, adam, path.slice(1));
  await expect(page.locator(".player:not([aria-current=true])")).toContainText(/1662|1338/);

  // The tournament's page has opened that game, and does so only once.
  await page.reload();
  await page.goBack();
  const state = page.getByRole("listitem").filter({ hasText: "Round 2" }).locator(".state");
  const turnOf = (player) => (player === adam ? "Your turn" : `${named("Ali")}’s turn`);
  await expect(state).toHaveText(turnOf(order[1]));
  const [second] = (await api("GET", "/me/games?status=in_progress", undefined, adam.key)).games;
  await api("POST", `/games/${second.id}/moves`, { cell: 1 }, order[1].key);
  await expect(state).toHaveText(turnOf(order[0]));
});

test("a resignation stops the clock where it stood", async ({ visit, server, api }) => {
  const { page, adam, ali } = await openSeat({ visit, api }, server.url, { clock_seconds: 600 });
  await adam("moves", { cell: 1 });
  await ali("moves", { cell: 2 });
  await expect(page.getByRole("timer").first()).toHaveText(/^9:[0-5][0-8]$/);
  await button(page, "Resign").click();
  await expect(heading(page)).toContainText("wins");
  await expect(page.getByRole("timer").first()).toHaveText(/^9:\d\d$/);
});

test("a name that another device has changed is shown", async ({ visit, server, api, signUp }) => {
  const adam = await signUp("Adam");
  await api("PATCH", "/me", { name: "Eve" }, adam.key);
  const page = await openAs(visit, server.url, adam);
  await expect(page.getByText("Playing as").locator("..")).toContainText("Eve");
});

test("a hint that fails can be asked for again", async ({ visit, server }) => {
  const page = await visit(server.url);
  await startGame(page, MODES.computer);
  const refusal = { status: 409, contentType: "application/problem+json", body: '{"status":409,"code":"hints_off","detail":"No hints."}' };
  await page.route("**/analysis", (route) => route.fulfill(refusal), { times: 1 });
  await button(page, "Hint").click();
  await expect(alert(page)).toHaveText("No hints.");
  await expect(page.getByText("Looking for a good move")).toHaveCount(0);
  await button(page, "Hint").click();
  await expect(page.getByText("Try row")).toBeVisible();
});

test("after an undo, a phrase can be said again, and an old one is no news", async ({ visit, server, api }) => {
  const { page, adam, ali } = await openSeat({ visit, api }, server.url);
  await button(page, "Hello").click();
  await expect(page.getByText(`${named("Adam")}: Hello`)).toBeVisible();
  await ali("messages", { phrase: "well_played" });
  await expect(page.getByText("says “Well played”")).toBeVisible();
  await play(page, 1, 1);
  await adam("undo");
  await ali("undo");
  await expect(page.getByLabel(": empty")).toHaveCount(9);
  await expect(page.getByText("says “Well played”")).toHaveCount(0);
  await page.reload();
  await button(page, "Oops").click();
  await expect(page.getByText(`${named("Adam")}: Oops`)).toBeVisible();
  await expect(page.getByText("says “Well played”")).toHaveCount(0);
});

test("somebody who joins under an account's name is marked as a guest", async ({ visit, server, api, signUp }) => {
  const adam = await signUp("Adam");
  await signUp("Ali");
  const { id } = await api("POST", "/games", {}, adam.key);
  await api("POST", `/games/${id}/players`, { name: "Ali" });
  const page = await visit(`${server.url}/#/games/${id}`);
  await expect(page.locator(".player")).toHaveText([/Adam(?!.*guest)/, /Ali.*guest/]);
});

test("tournaments are listed as they are now, on any device", async ({ visit, server, api, signUp, organise }) => {
  const [adam, ali] = [await signUp("Adam"), await signUp("Ali")];
  const path = await organise(adam, [], { name: "Cup" });
  await api("POST", "/tournaments", { name: "Open", access: "public" }, ali.key);
  const page = await openAs(visit, server.url, adam, "tournaments");
  await expect(page.getByRole("listitem")).toHaveText([/Cup.*Waiting to start/s, /Open.*Waiting to start/s]);
  await api("POST", `${path}/players`, {}, ali.key);
  await api("POST", `${path}/players`, { computer: "easy" }, adam.key);
  await api("POST", `${path}/start`, {}, adam.key);
  await expect(page.getByRole("listitem").first()).toContainText("Round 1 of 2");
  await link(page, "Cup").click();
  await expect(heading(page)).toHaveText("Cup");
});
