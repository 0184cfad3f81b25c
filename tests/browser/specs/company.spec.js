// Finding, meeting and avoiding other players.

import { alert, button, fillIn, heading, link, named, openAs } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("a name plate says when its player is away", async ({ visit, server, match }) => {
  const { id, adam, ali } = await match();
  const page = await openAs(visit, server.url, adam, `games/${id}`);
  await expect(page.locator(".player").last()).toContainText("away");
  await openAs(visit, server.url, ali, `games/${id}`);
  await expect(page.locator(".player").last()).not.toContainText("away");
});

test("what somebody is waiting to play is shown, and can be taken up", async ({ visit, server, api }) => {
  const page = await visit(server.url);
  const sought = api("POST", "/seeks", { name: "Ali", size: 9, win_length: 5, turn_seconds: 30, opening: "balanced" });
  await page.getByRole("button", { name: /^Play 9×9 · 5 in a row · 30\ss\sa\smove · balanced\sopening/ }).click();
  await expect(page).toHaveURL(new RegExp((await sought).id));
  await expect(button(page, "Abort")).toBeVisible();
});

test("a player is found by name, blocked and unblocked", async ({ visit, server, api, signUp }) => {
  const [adam, ali] = [await signUp("Adam"), await signUp("Ali")];
  const page = await openAs(visit, server.url, adam, "leaderboard");
  await fillIn(page, { "Their name": "Al" });
  await button(page, "Find").click();
  await expect(alert(page)).toContainText("Nobody has that name");
  await fillIn(page, { "Their name": " ali " });
  await button(page, "Find").click();
  await expect(heading(page)).toHaveText("Ali");

  await button(page, "Block").click();
  await expect(button(page, "Send challenge")).toBeHidden();
  expect((await api("GET", "/me/blocks", undefined, adam.key)).blocks).toMatchObject([{ account: ali.id }]);
  await link(page, "Account").click();
  await button(page, `Unblock ${named("Ali")}`).click();
  await expect(page.getByText("Nobody.", { exact: true })).toBeVisible();
});

test("the leaderboard offers the boards that have ratings", async ({ visit, server, api, match }) => {
  for (const size of [7, 7, 4]) {
    const { adam, ali } = await match({ size, rated: true, turn_seconds: 600 });
    await adam.act("moves", { cell: 1 });
    await ali.act("moves", { cell: 2 });
    await (size === 7 ? ali : adam).act("resign");
  }
  await expect.poll(async () => (await api("GET", "/leaderboards")).boards.length).toBe(2);
  const page = await visit(`${server.url}/#/leaderboard`);
  await expect(page.getByRole("option")).toHaveText(["7×7 · 4 in a row", "4×4 · 3 in a row"]);
  await expect(page.getByRole("rowheader")).toHaveText([/Adam/, /Ali/]);
  await page.getByRole("combobox").selectOption({ index: 1 });
  await expect(page.getByRole("rowheader")).toHaveText([/Ali/, /Adam/]);
});
