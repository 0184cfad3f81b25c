// A player is told what has happened, whichever page they are on.

import { button, cell, fillIn, heading, link, MODES, named, openAs, openSeat, play } from "../support/client.js";
import { startGame, STOPPABLE } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

const notices = (page) => page.getByRole("complementary");

/** Moves the page's clock on. Any answer would tell it the server's real time. */
async function skip(page, relay, ms) {
  relay.cut();
  await page.clock.fastForward(ms);
}

test("a challenge that is declined says by whom", async ({ visit, server, api, signUp }) => {
  const [adam, ali] = [await signUp("Adam"), await signUp("Ali")];
  const { id } = await api("POST", "/games", { opponent: ali.id }, adam.key);
  const page = await openAs(visit, server.url, adam, `games/${id}`);
  await expect(heading(page)).toHaveText(`Waiting for ${named("Ali")} to answer`);
  await api("POST", `/games/${id}/abort`, {}, ali.key);
  await expect(heading(page)).toHaveText(`${named("Ali")} declined your challenge`);
});

test("a missed first move says whose it was", async ({ visit, server, match }) => {
  const { id, ali } = await match({ turn_seconds: 60, start_seconds: 1 });
  const page = await openAs(visit, server.url, ali, `games/${id}`);
  await expect(heading(page)).toHaveText(`Game aborted: ${named("Adam")} made no first move`);
});

test("an offer of a rematch reaches another page, for an account or a token", async ({ visit, server, api, match }) => {
  const { id, adam, ali } = await match();
  const seat = await openSeat({ visit, api }, server.url);
  for (const [page, act] of [[await openAs(visit, server.url, adam, `games/${id}`), ali.act], [seat.page, seat.ali]]) {
    await act("resign");
    await expect(heading(page)).toContainText("You win");
    await link(page, "Leaders").click();
    await act("rematch");
    await expect(notices(page)).toContainText(`${named("Ali")} has offered a rematch.`);
    await link(page, "See it").click();
    await expect(button(page, "Accept")).toBeVisible();
    await expect(link(page, "See it")).toBeHidden();
  }
});

test("an offer that is declined after its maker has left is reported", async ({ visit, server, match }) => {
  const { id, adam, ali } = await match();
  const page = await openAs(visit, server.url, adam, `games/${id}`);
  await button(page, "Offer draw").click();
  await expect(button(page, "Withdraw")).toBeVisible();
  await link(page, "Leaders").click();
  await ali.act("offer", undefined, "DELETE");
  await expect(notices(page)).toContainText(`${named("Ali")} declined the draw.`);
  await button(page, "Dismiss").click();
  await expect(link(page, "See it")).toBeHidden();
  await adam.act("moves", { cell: 1 });
  await adam.act("draw");
  await page.goto(`${server.url}/#/games/${id}`);
  await expect(button(page, "Withdraw")).toBeVisible();
  await link(page, "Leaders").click();
  await expect(heading(page)).toHaveText("Leaderboard");
  await ali.act("moves", { cell: 2 });
  await expect(notices(page)).toContainText(`${named("Ali")} played on`);
});

test("an offer that is withdrawn, or ended by the reader's move, leaves a word", async ({ visit, server, api }) => {
  const { page, ali } = await openSeat({ visit, api }, server.url, { first_player: 2 });
  await ali("draw");
  await expect(button(page, "Accept")).toBeVisible();
  await ali("offer", undefined, "DELETE");
  await expect(page.getByText(`${named("Ali")} withdrew the offer.`)).toBeVisible();
  await ali("moves", { cell: 5 });
  await ali("draw");
  await expect(button(page, "Accept")).toBeVisible();
  await play(page, 1, 1);
  await expect(page.getByText("Your move has ended the offer.")).toBeVisible();
});

test("a forfeit in a tournament is reported in another game", async ({ visit, server, api, match, organise }) => {
  const { id, adam } = await match();
  const page = await openAs(visit, server.url, adam, `games/${id}`);
  await expect(cell(page, 1, 1)).toBeEnabled();
  const path = await organise(adam, [], { games_per_pair: 1, start_seconds: 3 });
  for (const entrant of [{}, { computer: "easy" }]) await api("POST", `${path}/players`, entrant, adam.key);
  await api("POST", `${path}/start`, {}, adam.key);
  await expect(notices(page)).toContainText(`${named("Computer")} wins: ${named("Adam")} made no first move`);
});

test("time alone brings the call to a clock, and word that a game has left the lobby", async ({ visit, relay, api, match }) => {
  const { adam } = await match({ turn_seconds: 3900 });
  const { id } = await api("POST", "/games", { access: "public" }, adam.key);
  const page = await openAs(visit, relay.url, adam, `games/${id}`, STOPPABLE);
  await expect(page).toHaveTitle(/^\(1\) Waiting for a player/);
  await expect(link(page, "Go to the game")).toBeHidden();
  await skip(page, relay, 3_660_000);
  await expect(heading(page)).toHaveText("Waiting, but no longer in the lobby");
  await expect(link(page, "Go to the game")).toBeVisible();
});

test("the page works without AbortSignal.any", async ({ visit, server }) => {
  const page = await visit(server.url, { prepare: (blank) => blank.addInitScript(() => delete AbortSignal.any) });
  expect(await page.evaluate(() => AbortSignal.any)).toBeUndefined();
  await fillIn(page, { "Your name": "Adam" });
  await startGame(page, MODES.computer);
  await play(page, 2, 2);
  await button(page, "Hint").click();
  await expect(page.getByText("Try row")).toBeVisible();
});
