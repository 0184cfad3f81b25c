// What becomes of a press whose request or answer is lost, late or overtaken.

import { READING_MS } from "../../../src/web/client/view/words.js";
import { alert, button, cell, expectBoard, fillIn, gameId, heading, MODES } from "../support/client.js";
import { named, openSeat, play, startGame, warning } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("a change whose answer is lost is repeated with its key, and made once", async ({ visit, relay, api }) => {
  const page = await visit(`${relay.url}/`);
  const keys = [];
  page.on("request", (request) => request.method() === "POST" && keys.push(request.headers()["idempotency-key"]));
  relay.loseAnswer(/^POST \/games$/);
  await startGame(page, MODES.friend, { "List it in the lobby": true });
  expect((await api("GET", "/games")).games).toMatchObject([{ id: gameId(page) }]);

  await api("POST", `/games/${gameId(page)}/players`);
  await play(page, 1, 1);
  const [account, start, repeat, move] = keys;
  expect(repeat).toBe(start);
  expect(new Set([account, start, move]).size).toBe(3);
});

test("a reload just after Start finds the game, and its token @firefox", async ({ visit, relay }) => {
  const page = await visit(`${relay.url}/`);
  const held = relay.holdAnswers(/^POST \/games$/);
  await button(page, "Start game").click();
  await held.reached;
  await page.reload();
  await expect(button(page, "Starting…")).toBeDisabled();
  held.release();
  await play(page, 2, 2);
});

for (const [step, pattern] of [
  ["its account", /^POST \/accounts$/],
  ["its seat", /players$/],
]) {
  test(`a reload just after Join keeps ${step}`, async ({ visit, relay, api }) => {
    const { id } = await api("POST", "/games", { access: "private", players: [{}], first_player: 2 });
    const page = await visit(`${relay.url}/#/games/${id}`);
    await expect(button(page, "Join game")).toBeVisible();
    await fillIn(page, { "Your name": "Ali" });
    const held = relay.holdAnswers(pattern);
    await button(page, "Join game").click();
    await held.reached;
    await page.reload();
    held.release();
    if (step === "its account") await button(page, "Join game").click();
    await play(page, 2, 2);
    expect((await api("GET", `/games/${id}`)).players[1].name).toBe("Ali");
  });
}

test("the loser of a race to join is told", async ({ visit, relay, api }) => {
  const { id } = await api("POST", "/games", { access: "public" });
  const page = await visit(`${relay.url}/#/games/${id}`);
  const held = relay.holdRequests(/players$/);
  await button(page, "Join game").click();
  await held.reached;
  await api("POST", `/games/${id}/players`);
  await expect(heading(page)).toHaveText("Joining…");
  held.release();
  await expect(alert(page)).toHaveText("Somebody else took the seat first. You are watching.");
});

test("whoever joins a game that has just been aborted is told once, and still is when the form goes", async ({ visit, relay, api }) => {
  const { id, tokens } = await api("POST", "/games", { access: "public" });
  const page = await visit(`${relay.url}/#/games/${id}`);
  await expect(button(page, "Join game")).toBeVisible();
  relay.cut(/^GET/);
  await api("POST", `/games/${id}/abort`, {}, tokens[0].token);
  await button(page, "Join game").click();
  await expect(page.getByText("The game is over.")).toHaveCount(1);
  relay.recover();
  await expect(button(page, "Join game")).toBeHidden();
  await expect(alert(page)).toHaveText("The game is over.");
});

test("a move waits out an outage, though the game's version moves on @firefox", async ({ visit, relay, api }) => {
  const { page, ali } = await openSeat({ visit, api }, relay.url);
  let attempts = 0;
  page.on("request", (request) => (attempts += request.url().endsWith("/moves")));
  relay.failWith(502);
  await cell(page, 2, 2).click();
  await ali("messages", { phrase: "hello" });
  await expect.poll(() => attempts).toBeGreaterThan(5);
  await expect(heading(page)).toHaveText("Sending your move…");
  await expect(warning(page)).toBeVisible();

  relay.recover();
  await expectBoard(page, "___", "_X_", "___");
  await expect(warning(page)).toHaveCount(0);
  await expect(alert(page)).toHaveCount(0);
});

test("a move that waited is not made in another position", async ({ visit, relay, api }) => {
  const { page, adam, ali } = await openSeat({ visit, api }, relay.url);
  relay.cut();
  await cell(page, 2, 2).click();
  await adam("moves", { cell: 1 });
  await ali("moves", { cell: 2 });
  relay.recover();
  await expect(alert(page)).toContainText("The game changed");
  await expectBoard(page, "XO_", "___", "___");
  await play(page, 3, 3);
  await expect(alert(page)).toHaveCount(0);
});

test("a dropped move is told of while the stream is down, until play has moved on", async ({ visit, relay, api }) => {
  const { page, adam, ali } = await openSeat({ visit, api }, relay.url);
  relay.cut(/^GET/);
  await adam("moves", { cell: 1 });
  await ali("moves", { cell: 2 });
  await cell(page, 2, 2).click();
  relay.cut(/events$/);
  await expectBoard(page, "XO_", "___", "___");
  await expect(alert(page)).toContainText("The game changed");

  relay.recover();
  await page.waitForTimeout(READING_MS + 1000);
  await expect(alert(page)).toContainText("The game changed");
  await adam("moves", { cell: 3 });
  await expect(alert(page)).toHaveCount(0);
});

test("a refusal is told of after the change that caused it has come", async ({ visit, relay, api }) => {
  const { page, ali } = await openSeat({ visit, api }, relay.url);
  relay.cut(/^GET/);
  await ali("resign");
  await button(page, "Resign").click();
  await expect(page.locator("#remark")).toHaveText("The game is over.");
  relay.recover();
  await expect(heading(page)).toHaveText("You win by resignation");
  await expect(page.locator("#remark")).toHaveText("The game is over.");
  await button(page, "Rematch").click();
  await expect(alert(page)).toHaveCount(0);
});

test("a lost answer does not hold up the next move", async ({ visit, relay, api }) => {
  const { page, ali } = await openSeat({ visit, api }, relay.url);
  relay.holdAnswers(/moves$/);
  await play(page, 1, 1);
  await ali("moves", { cell: 2 });
  await play(page, 1, 3);
  await expect(heading(page)).toHaveText(`${named("Ali")}’s turn`);
});

test("while the computer is awaited the page says so, and Resign still counts", async ({ visit, relay }) => {
  const page = await visit(`${relay.url}/`);
  await startGame(page, MODES.computer);
  relay.holdRequests(/moves$/);
  await cell(page, 2, 2).click();
  await expect(heading(page)).toHaveText("Waiting for the computer…");
  await button(page, "Resign").click();
  await expect(heading(page)).toHaveText(`${named("Computer")} wins by resignation`);
});
