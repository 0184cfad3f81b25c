import { button, expectBoard, gameId, heading, MODES, play, seatFriends, startGame } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

async function openThroughProxy({ visit, gateway, api }) {
  const { id } = await api("POST", "/games");
  const page = await visit(`${gateway.url}/#/games/${id}`);
  await expect.poll(gateway.openStreams).toBe(1);
  return { page, path: `/games/${id}` };
}

test("a reload keeps both seats, under a path prefix", async ({ visit, gateway }) => {
  const [adam, ali] = await seatFriends(visit, gateway.url);
  expect(ali.url()).toContain(gateway.url);
  await play(adam, 1, 1);
  await Promise.all([adam.reload(), ali.reload()]);
  await play(ali, 2, 2);
  await play(adam, 3, 3);
  await expectBoard(ali, "X__", "_O_", "__X");
});

for (const [status, what, paths] of [
  [502, "everything", /./],
  [503, "the stream", /events$/],
]) {
  test(`the stream comes back after ${status} for ${what}`, async ({ visit, gateway, api }) => {
    const { page, path } = await openThroughProxy({ visit, gateway, api });
    gateway.failWith(status, paths);
    await expect(page.getByText("Reconnecting")).toBeVisible();
    await expect.poll(() => gateway.refusals).toBeGreaterThan(1);
    await api("POST", `${path}/moves`, { cell: 1 });

    gateway.recover();
    await expect(page.getByText("Reconnecting")).toHaveCount(0);
    await expectBoard(page, "X__", "___", "___");
    await api("POST", `${path}/moves`, { cell: 2 });
    await expectBoard(page, "XO_", "___", "___");
    expect(gateway.openStreams()).toBe(1);
  });
}

test("a change whose answer is lost is repeated with its key, and made once", async ({ visit, gateway, api }) => {
  const page = await visit(`${gateway.url}/`);
  const keys = [];
  page.on("request", (request) => request.method() === "POST" && keys.push(request.headers()["idempotency-key"]));
  gateway.loseNextAnswer();
  await startGame(page, MODES.friend, { "List it in the lobby": true });
  expect((await api("GET", "/games")).games).toMatchObject([{ id: gameId(page) }]);

  await api("POST", `/games/${gameId(page)}/players`);
  await play(page, 1, 1);
  expect(keys).toHaveLength(3);
  expect(keys[1]).toBe(keys[0]);
  expect(keys[2]).not.toBe(keys[0]);
});

test("a move that cannot be delivered is reported, and can be made again", async ({ visit, gateway, api }) => {
  const { page } = await openThroughProxy({ visit, gateway, api });
  gateway.failWith(502, /moves$/);
  await page.getByLabel("Row 1, column 1:").click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  gateway.recover();
  await play(page, 2, 2);
  await expectBoard(page, "___", "_X_", "___");
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a cancelled game is reported to its guest", async ({ visit, server }) => {
  const host = await visit(server.url);
  await startGame(host, MODES.friend);
  const guest = await visit(host.url());
  await expect(button(guest, "Join game")).toBeVisible();
  await button(host, "Cancel game").click();
  await expect(button(host, "Start game")).toBeVisible();
  await expect(heading(guest)).toHaveText("This game is not here");
});

test("a game removed during an outage is reported", async ({ visit, gateway, api }) => {
  const { page, path } = await openThroughProxy({ visit, gateway, api });
  gateway.failWith(502);
  await api("DELETE", path);
  gateway.recover();
  await expect(heading(page)).toHaveText("This game is not here");
});

test("a hidden tab keeps up without a stream, and leaving a game closes it", async ({ visit, gateway, api }) => {
  const { page, path } = await openThroughProxy({ visit, gateway, api });
  // Headless tabs are never hidden, so the page is told that it is.
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await page.evaluate(setHidden, true);
  await expect.poll(gateway.openStreams).toBe(0);
  await api("POST", `${path}/moves`, { cell: 5 });
  await expect(page).toHaveTitle(/Player 2.*turn/);

  await page.evaluate(setHidden, false);
  await expect.poll(gateway.openStreams).toBe(1);
  await page.getByRole("link", { name: "New game" }).click();
  await expect.poll(gateway.openStreams).toBe(0);
});

test("a plain-HTTP origin can start a game and copy its invitation", async ({ visit, server }) => {
  const page = await visit(server.url.replace("127.0.0.1", "plain.test"));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await startGame(page, MODES.friend);
  const invitation = page.url();
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();

  await page.getByRole("link", { name: "New game" }).click();
  await expect(button(page, "Start game")).toBeVisible();
  await page.getByLabel("Your name").press("ControlOrMeta+v");
  await expect(page.getByLabel("Your name")).toHaveValue(invitation);
});

test("a seat is held even where storage is refused", async ({ visit, server }) => {
  const refuseStorage = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  };
  const page = await visit(server.url, { prepare: (blank) => blank.addInitScript(refuseStorage) });
  await startGame(page, MODES.computer);
  await play(page, 2, 2);
  await expect(page.getByLabel(": empty")).toHaveCount(7);
});
