import {
  alert,
  button,
  cell,
  expectBoard,
  fillIn,
  gameId,
  goHome,
  heading,
  join,
  MODES,
  named,
  play,
  seatFriends,
  startGame,
  winTopRow,
} from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("two friends play through an invitation while a third watches @firefox", async ({ visit, server }) => {
  const [adam, ali] = await seatFriends(visit, server.url);
  const watcher = await visit(adam.url());
  await expect(watcher.getByText("You are watching")).toBeVisible();
  await expect(heading(adam)).toHaveText("Your turn");
  for (const page of [ali, watcher]) {
    await expect(heading(page)).toHaveText(`${named("Adam")}’s turn`);
    await expect(cell(page, 1, 1)).toBeDisabled();
  }
  await expect(button(watcher, "Resign")).toHaveCount(0);
  await expect(button(adam, "Hint")).toHaveCount(0);

  await winTopRow(adam, ali);

  await expect(heading(adam)).toHaveText("You win");
  await expect(heading(watcher)).toHaveText(`${named("Adam")} wins`);
  for (const page of [adam, ali, watcher]) {
    await expectBoard(page, "XXX", "OO_", "___");
    await expect(page.getByLabel(/^Row 1, .*winning line/)).toHaveCount(3);
    await expect(page.getByLabel("winning line")).toHaveCount(3);
  }
});

test("following the hints draws with the hard computer @firefox", async ({ visit, server }) => {
  const page = await visit(server.url);
  await startGame(page, MODES.computer, { Strength: "10 · Hard" });
  for (let turn = 0; turn < 5; turn++) {
    await expect(page.getByLabel(": empty")).toHaveCount(9 - 2 * turn);
    await button(page, "Hint").click();
    await expect(page.getByText("With best play, it is a draw.")).toBeVisible();
    await page.getByLabel("suggested").click();
  }
  await expect(heading(page)).toHaveText("A draw");

  await button(page, "Rematch").click();
  await expect(heading(page)).toHaveText("Your turn");
  await expect(page.getByLabel(": O, last move")).toHaveCount(1);
});

test("the computer grants an undo, and takes a resignation", async ({ visit, server }) => {
  const page = await visit(server.url);
  await startGame(page, MODES.computer);
  await play(page, 2, 2);
  await button(page, "Undo").click();
  await expectBoard(page, "___", "___", "___");
  await button(page, "Resign").click();
  await expect(heading(page)).toHaveText(`${named("Computer")} wins by resignation`);
});

test("the form's choices make the game", async ({ visit, server, api }) => {
  const page = await visit(server.url);
  await startGame(page, MODES.local, {
    "Your name": "Adam",
    "Your symbol": "👨‍🎨",
    "Their name": "علي",
    "Their symbol": "Ω",
    Rows: "4",
    Columns: "6",
    "Line to win": "5",
    Clock: "5 min a move",
    "First move": "Your opponent",
  });
  await play(page, 4, 6);
  await play(page, 1, 2);
  const game = await api("GET", `/games/${gameId(page)}`);
  expect(game).toMatchObject({ rows: 4, columns: 6, win_length: 5, turn_seconds: 300, first_player: 2, hints: false });
  expect(game.players.map((player) => player.name)).toEqual(["Adam", "علي"]);
  await expect(cell(page, 4, 6)).toHaveText("Ω");
  await expect(cell(page, 1, 2)).toHaveText("👨‍🎨");
});

test("a refusal is explained at the field at fault", async ({ visit, server }) => {
  const adam = await visit(server.url);
  await fillIn(adam, { "Your symbol": "xx" });
  await button(adam, "Start game").click();
  await expect(alert(adam)).toHaveText(/^Your symbol: .*one character/);
  await expect(adam.getByLabel("Your symbol")).toBeFocused();

  await startGame(adam, MODES.friend, { "Your symbol": "x" });
  const ali = await visit(adam.url());
  await fillIn(ali, { "Your symbol": "X" });
  await button(ali, "Join game").click();
  await expect(ali.getByRole("alert").filter({ hasText: "symbol is taken" })).toBeVisible();
  await fillIn(ali, { "Your symbol": "o" });
  await expect(alert(ali)).toHaveCount(0);
  await join(ali, {});
});

test("the lobby offers listed games to join and then to watch", async ({ visit, server, api }) => {
  await api("POST", "/games", { access: "private", players: [{ name: "Unlisted" }] });
  const [ali, watcher, adam] = [await visit(server.url), await visit(server.url), await visit(server.url)];
  await expect(ali.getByText("No public games")).toBeVisible();

  await startGame(adam, MODES.friend, { "Your name": "Adam", "List it in the lobby": true });
  await ali.getByRole("link", { name: `Join ${named("Adam")}` }).click();
  await join(ali, { "Your name": "Ali" });
  await watcher.getByRole("link", { name: `Watch ${named("Adam")} v ${named("Ali")}` }).click();
  await play(adam, 3, 1);
  await expectBoard(watcher, "___", "___", "X__");

  await goHome(adam);
  await expect(adam.locator("#lobby").getByRole("link")).toHaveText(["Resume"]);
});

test("the countdown follows the server's clock, and runs out", async ({ visit, server, api }) => {
  const prepare = (page) => page.clock.install({ time: Date.now() + 3_600_000 });
  const page = await visit(server.url, { prepare });
  await startGame(page, MODES.local, { Clock: "5 min a move" });
  await expect(page.getByRole("timer")).toHaveText(/^4:\d\d$/);
  const shown = await page.getByRole("timer").textContent();
  await expect(page.getByRole("timer")).not.toHaveText(shown);

  const { id } = await api("POST", "/games", { turn_seconds: 2 });
  await page.goto(`${server.url}/#/games/${id}`);
  await expect(heading(page)).toHaveText(`${named("Player 2")} wins on time`);
  await expect(page.getByRole("timer")).toHaveCount(0);
});

test("a name that looks like markup shows literally", async ({ visit, server }) => {
  const name = "<img src=x onerror=alert(1)>";
  const host = await visit(server.url);
  await startGame(host, MODES.friend, { "Your name": name, "Your symbol": "<", "List it in the lobby": true });
  const guest = await visit(server.url);
  await expect(guest.getByRole("listitem")).toContainText(name);
  await guest.getByRole("link", { name: "Join" }).click();
  await join(guest, { "Your symbol": "&" });
  await play(host, 1, 1);
  await play(guest, 1, 2);
  await button(host, "Offer draw").click();

  await expect(heading(guest)).toHaveText(`${named(name)}’s turn`);
  await expect(guest.getByText(`${named(name)} has offered a draw.`)).toBeVisible();
  for (const page of [host, guest]) {
    await expect(page.getByText(name, { exact: true })).toBeVisible();
    await expectBoard(page, "<&_", "___", "___");
    await expect(page.locator("main img")).toHaveCount(0);
  }

  await guest.goto(`${server.url}/games/${gameId(host)}/board.svg`);
  await expect(guest.locator("text")).toHaveText(["<", "&"]);
  expect(await guest.locator("title").textContent()).toContain(name);
  await expect(guest.locator("img, parsererror")).toHaveCount(0);
});
