import { READING_MS } from "../../../src/web/client/view/words.js";
import { alert, button, fillIn, openAs, saved, setHidden } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("an owner runs a Swiss through its mishaps, and saves its tables", async ({ visit, server, api, signUp }) => {
  const [owner, ali, bo, late] = await Promise.all(["Adam", "Ali", "Bo", "=Late"].map(signUp));
  const page = await openAs(visit, server.url, owner, "tournaments");
  await fillIn(page, { "Its name": "Cup", Format: "Swiss", Rounds: "3", "Games a pair": "One" });
  await button(page, "Create tournament").click();
  await page.getByText("The owner’s tools").click();
  const path = page.url().split("#")[1];
  for (const { key } of [ali, bo]) await api("POST", `${path}/players`, {}, key);
  await fillIn(page, { "The computer’s strength": "2" });
  await button(page, "Enter the computer").click();
  await expect(button(page, "Enter the computer")).toBeHidden();
  await button(page, "Start tournament").click();
  await expect(page.getByText("had a bye")).toHaveCount(1);

  const pupil = await openAs(visit, server.url, late, path.slice(1));
  await button(pupil, "Enter tournament").click();
  await page.getByLabel("A player to take out").selectOption(late.id);
  await button(page, "Take out").click();
  await expect(page.getByRole("row", { name: "=Late" })).toContainText("withdrawn");
  await expect(pupil.getByText("The owner’s tools")).toBeHidden();

  await button(page, "Finish early").click();
  await expect(page.getByText("No more games will be made.")).toBeVisible();
  const [game] = (await api("GET", `${path}/games`, undefined, owner.key)).games;
  await api("POST", `/games/${game.id}/resign`, {}, [ali, bo].find(({ id }) => game.players.some(({ account }) => account === id)).key);
  await expect(page.getByText("Finished", { exact: true })).toBeVisible();
  await expect(button(page, "Correct the result")).toBeVisible();
  await fillIn(page, { "Counts as": "A draw" });
  await button(page, "Correct the result").click();
  await expect(page.getByRole("listitem")).toContainText(/counted as a draw\s*Round 1/);
  await expect(page.getByRole("cell", { name: "½" })).toHaveCount(2);

  expect((await saved(page, "Save standings as CSV")).text).toMatch(/^\ufeffrank,.*'=Late/s);
  expect(await saved(page, "Save games as CSV")).toEqual({ name: "games.csv", text: expect.stringContaining(game.id) });
});

test("a refusal on a tournament's page outlasts the change that caused it", async ({ visit, relay, api, signUp, organise }) => {
  const [adam, ali] = await Promise.all(["Adam", "Ali"].map(signUp));
  const path = await organise(adam, [adam, ali]);
  const page = await openAs(visit, relay.url, adam, path.slice(1));
  await expect(page.getByText("with 2 entered")).toBeVisible();
  const held = relay.holdAnswers(/^GET \/tournaments/);
  await api("DELETE", `${path}/players/me`, undefined, ali.key);
  await button(page, "Start tournament").click();
  await expect(alert(page)).toBeVisible();
  held.release();
  await expect(page.getByText("with 1 entered")).toBeVisible();
  await page.waitForTimeout(READING_MS + 1000);
  await expect(alert(page)).toHaveText("A tournament needs two players to start.");
  await api("POST", `${path}/players`, {}, ali.key);
  await expect(alert(page)).toHaveCount(0);
});

test("whoever enters too late is told, though the form goes", async ({ visit, relay, api, signUp, organise }) => {
  const [adam, ali, late] = await Promise.all(["Adam", "Ali", "Late"].map(signUp));
  const path = await organise(adam, [adam, ali]);
  const page = await openAs(visit, relay.url, late, path.slice(1));
  const held = relay.holdRequests(/players$/);
  await button(page, "Enter tournament").click();
  await held.reached;
  await api("POST", `${path}/start`, {}, adam.key);
  await expect(page.locator("#enter")).toBeHidden();
  held.release();
  await expect(alert(page)).toHaveText("The tournament has started already.");
  await button(page, "Save standings as CSV").click();
  await expect(alert(page)).toHaveCount(0);
});

test("a tournament's page waits for a change, and not while it is hidden", async ({ visit, server, api, signUp, organise }) => {
  const adam = await signUp("Adam");
  const path = await organise(adam, []);
  const asked = [];
  const prepare = (blank) => blank.on("request", (request) => request.url().includes(path) && asked.push(new URL(request.url()).search));
  const page = await visit(`${server.url}/#${path}`, { prepare });
  await expect(page.getByText("with 0 entered")).toBeVisible();
  await api("POST", `${path}/players`, {}, adam.key);
  await expect.poll(() => asked).toEqual(["", "?after=1&wait=55", "?after=2&wait=55"]);
  await Promise.all([page.waitForEvent("requestfailed"), setHidden(page, true)]);
  await api("DELETE", `${path}/players/me`, undefined, adam.key);
  expect(asked).toHaveLength(3);
  await setHidden(page, false);
  await expect(page.getByText("with 0 entered")).toBeVisible();
});
