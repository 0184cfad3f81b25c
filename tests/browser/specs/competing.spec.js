import { button, cell, fillIn, gameId, heading, link, named, play, winTopRow } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

/** Whoever is to move, and then the other. */
async function inTurn(pages) {
  for (const page of pages) await expect(heading(page)).toContainText("turn");
  return (await heading(pages[0]).textContent()) === "Your turn" ? pages : pages.toReversed();
}

test("two seekers play a rated game, which reaches the leaderboard", async ({ visit, server, api }) => {
  const pages = [await visit(server.url), await visit(server.url)];
  for (const page of pages) {
    await fillIn(page, { "For a rating": true });
    await page.getByRole("button", { name: /^Classic/ }).click();
  }
  const [winner, loser] = await inTurn(pages);
  for (const label of ["Hint", "Undo"]) await expect(button(winner, label)).toHaveCount(0);
  await winTopRow(winner, loser);
  // Glicko-2 for two new accounts.
  for (const page of pages) {
    for (const change of ["1500 +162", "1500 −162"]) await expect(page.getByText(change)).toBeVisible();
  }

  const { name } = (await api("GET", `/games/${gameId(loser)}`)).winner;
  await link(loser, "Leaders").click();
  await expect(loser.getByRole("row")).toHaveText([/Rating/, /1662\?\s+1–0–0/, /1338\?\s+0–0–1/]);
  await link(loser, name).click();
  await expect(loser.getByText("you have won 0, drawn 0 and lost 1")).toBeVisible();
});

test("a seek that is stopped or left is withdrawn", async ({ visit, server }) => {
  const page = await visit(server.url);
  for (const leave of [button(page, "Stop looking"), link(page, "Leaders")]) {
    const isSeek = (request) => request.url().endsWith("/seeks");
    await Promise.all([page.waitForRequest(isSeek), page.getByRole("button", { name: /^Classic/ }).click()]);
    await expect(page.getByText("Looking for an opponent")).toBeVisible();
    await Promise.all([page.waitForEvent("requestfailed", isSeek), leave.click()]);
    await expect(page.getByText("Looking for an opponent")).toHaveCount(0);
  }
});

test("a time bank waits for each first move, and runs for the player to move", async ({ visit, server, api }) => {
  const { id } = await api("POST", "/games", { clock_seconds: 600, increment_seconds: 1200, start_seconds: 300 });
  const page = await visit(`${server.url}/#/games/${id}`);
  await expect(page.getByRole("timer")).toHaveText([/^4:\d\d$/, "10:00"]);
  await play(page, 1, 1);
  await play(page, 2, 2);
  await expect(page.getByRole("timer")).toHaveText([/^9:\d\d$/, "10:00"]);
  await play(page, 3, 3);
  await expect(page.getByRole("timer")).toHaveText([/^29:\d\d$/, /^9:\d\d$/]);
});

test("a tournament is made, entered and played, with live standings", async ({ visit, server, signUp, api }) => {
  const adam = await visit(`${server.url}/#/tournaments`, { stored: { account: await signUp("Adam") } });
  await fillIn(adam, { "Its name": "<i>Cup</i>", Clock: "15 min + 10 s" });
  await button(adam, "Create tournament").click();
  await button(adam, "Enter tournament").click();
  const address = await adam.getByLabel("Invitation link").inputValue();
  expect((await api("GET", address.split("#")[1])).start_seconds).toBe(300);
  const [ali, watcher] = [await visit(address), await visit(address)];
  await expect(heading(ali)).toHaveText("<i>Cup</i>");
  await fillIn(ali, { "Your name": "Ali" });
  await button(ali, "Enter tournament").click();
  await button(adam, "Start tournament").click();

  for (const page of [adam, ali]) await expect(cell(page, 1, 1)).toBeVisible();
  for (const label of ["Abort", "Undo", "Hint"]) await expect(button(adam, label)).toHaveCount(0);
  await button(ali, "Resign").click();
  await expect(heading(ali)).toHaveText(`${named("Adam")} wins by resignation`);
  await link(adam, "Go to the game").click();
  await button(adam, "Offer draw").click();
  await expect(watcher.getByText("Round 2 of 2")).toBeVisible();
  await link(ali, "Go to the game").click();
  await button(ali, "Accept").click();

  await button(ali, "Standings").click();
  for (const page of [ali, watcher]) {
    const rows = [/Points/, /Adam\s+Sonneborn–Berger 0.75\s+1½\s+1–1–0/, /Ali\s+Sonneborn–Berger 0.75\s+½\s+0–1–1/];
    await expect(page.getByRole("row")).toHaveText(rows, { useInnerText: true });
  }
  await expect(ali.getByRole("link", { name: /^View/ })).toHaveCount(2);
  await button(adam, "Standings").click();
  await button(adam, "Delete").click();
  await expect(heading(adam)).toHaveText("Tournaments");
  await expect(heading(watcher)).toHaveText("This tournament is not here");
});

test("an entrant who withdraws is marked, and is not offered it again", async ({ visit, server, api, signUp, organise }) => {
  const [adam, ...others] = [await signUp("Adam"), await signUp("Ali"), await signUp("Åsa")];
  const path = await organise(adam, [adam, ...others], { name: "Cup" });
  await api("POST", `${path}/start`, {}, adam.key);
  const { games } = await api("GET", `${path}/games`, undefined, adam.key);
  const resting = [adam, ...others].find(({ id }) => games[0].players.every((player) => player.account !== id));

  const page = await visit(`${server.url}/#${path}`, { stored: { account: resting } });
  await button(page, "Withdraw").click();
  await expect(page.getByRole("row", { name: resting.name }).getByText("withdrawn")).toBeVisible();
  await expect(button(page, "Withdraw")).toHaveCount(0);
  await expect(page.getByText("Stay on this page")).toBeHidden();
});
