import { alert, button, expectBoard, goHome, heading, MODES, named, openSeat, play } from "../support/client.js";
import { seatFriends, setHidden, startGame, warning, yourGames } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";
import { withReplicas } from "../support/replicas.js";

async function openThroughRelay({ visit, relay, api }) {
  const { id } = await api("POST", "/games");
  const page = await visit(`${relay.url}/#/games/${id}`);
  await expect.poll(relay.openStreams).toBe(1);
  return { page, path: `/games/${id}` };
}

test("a reload keeps both seats, under a path prefix", async ({ visit, relay }) => {
  const [adam, ali] = await seatFriends(visit, relay.url);
  expect(ali.url()).toContain(relay.url);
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
  test(`the stream comes back after ${status} for ${what}`, async ({ visit, relay, api }) => {
    const { page, path } = await openThroughRelay({ visit, relay, api });
    relay.failWith(status, paths);
    await expect(warning(page)).toBeVisible();
    await expect.poll(() => relay.refusals).toBeGreaterThan(1);
    await api("POST", `${path}/moves`, { cell: 1 });

    relay.recover();
    await expect(warning(page)).toHaveCount(0);
    await expectBoard(page, "X__", "___", "___");
    await api("POST", `${path}/moves`, { cell: 2 });
    await expectBoard(page, "XO_", "___", "___");
    await expect.poll(relay.openStreams).toBe(1);
  });
}

test("a stream that dies in silence is noticed and replaced @firefox", async ({ visit, relay, api }) => {
  const { page, ali } = await openSeat({ visit, api }, relay.url, { first_player: 2, clock_seconds: 600 });
  await expect.poll(relay.openStreams).toBe(1);
  relay.swallow();
  await ali("moves", { cell: 5 });
  await expect(warning(page)).toBeVisible();
  relay.recover();
  await expect(heading(page)).toHaveText("Your turn");
  await expect(warning(page)).toHaveCount(0);
  await play(page, 1, 1);
});

test("an account's game that ends during an outage is brought up to date", async ({ visit, relay, api, signUp }) => {
  const [adam, ali] = [await signUp("Adam"), await signUp("Ali")];
  const { id } = await api("POST", "/games", {}, adam.key);
  await api("POST", `/games/${id}/players`, {}, ali.key);
  const page = await visit(`${relay.url}/`, { stored: { account: adam } });
  await expect(yourGames(page)).toHaveText([/Your turn/]);
  relay.cut();
  await expect(warning(page)).toBeVisible();
  await api("POST", `/games/${id}/resign`, {}, ali.key);
  relay.recover();
  await expect(yourGames(page)).toHaveText([/You win by resignation/]);
  await expect(warning(page)).toHaveCount(0);
  await expect(alert(page)).toHaveCount(0);
});

test("after Back, the countdown does not go by a cached answer", async ({ visit, server, api }) => {
  const { page } = await openSeat({ visit, api }, server.url, { turn_seconds: 600 });
  const secondsLeft = async () => {
    const [minutes, seconds] = (await page.getByRole("timer").textContent()).split(":");
    return 60 * minutes + Number(seconds);
  };
  await expect.poll(secondsLeft).toBeLessThan(596);
  // No ping gets through to put the clock right, and Playwright's own routing would turn the cache off.
  await page.addInitScript(() => {
    const { fetch } = globalThis;
    globalThis.fetch = (url, init) => (url.includes("events") ? new Promise(() => {}) : fetch(url, init));
  });
  await page.goto(`${server.url}/healthz`);
  await page.goBack();
  expect(await secondsLeft()).toBeLessThan(597);
});

test("a game is played behind a proxy that asks for a password", async ({ visit, relay }) => {
  relay.askForPassword("school", "secret");
  const knowingIt = (url) => visit(url, { httpCredentials: { username: "school", password: "secret" } });
  const [adam, ali] = await seatFriends(knowingIt, relay.url);
  await play(adam, 1, 1);
  await expectBoard(ali, "X__", "___", "___");
});

test("a game goes on behind nginx while each of two replicas is killed", async ({ visit }) => {
  await withReplicas(async ({ url, kill, restart }) => {
    const [adam, ali] = await seatFriends(visit, url, { Clock: "15 min + 10 s" });
    for (const replica of [0, 1]) {
      await play(adam, 1, replica + 1);
      await kill(replica);
      await play(ali, 2, replica + 1);
      await restart(replica);
    }
    await play(adam, 1, 3);
    await expect(heading(ali)).toHaveText(`${named("Adam")} wins`);
    for (const page of [adam, ali]) await expect(warning(page)).toHaveCount(0);
  });
});

test("cancelling asks first, and is reported to the guest", async ({ visit, server }) => {
  const host = await visit(server.url);
  await startGame(host, MODES.friend);
  const guest = await visit(host.url());
  await expect(button(guest, "Join game")).toBeVisible();
  host.agrees = false;
  await button(host, "Cancel game").click();
  expect(host.questions).toEqual([expect.stringContaining("Cancel this game?")]);
  host.agrees = true;
  await button(host, "Cancel game").click();
  await expect(button(host, "Start game")).toBeVisible();
  await expect(heading(guest)).toHaveText("This game is not here");
});

test("a game removed during an outage is reported", async ({ visit, relay, api }) => {
  const { page, path } = await openThroughRelay({ visit, relay, api });
  relay.failWith(502);
  await api("DELETE", path);
  relay.recover();
  await expect(heading(page)).toHaveText("This game is not here");
});

test("a hidden tab keeps up without a stream, and leaving a game closes it", async ({ visit, relay, api }) => {
  const { page, path } = await openThroughRelay({ visit, relay, api });
  await setHidden(page, true);
  await expect.poll(relay.openStreams).toBe(0);
  await api("POST", `${path}/moves`, { cell: 5 });
  await expect(page).toHaveTitle(/Player 2.*turn/);

  await setHidden(page, false);
  await expect.poll(relay.openStreams).toBe(1);
  await goHome(page);
  await expect.poll(relay.openStreams).toBe(0);
});

test("a plain-HTTP origin can start a game and copy its invitation", async ({ visit, server }) => {
  const page = await visit(server.url.replace("127.0.0.1", "plain.test"));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await startGame(page, MODES.friend);
  const invitation = page.url();
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();

  await goHome(page);
  await expect(button(page, "Start game")).toBeVisible();
  await page.getByLabel("Your symbol").press("ControlOrMeta+v");
  await expect(page.getByLabel("Your symbol")).toHaveValue(invitation);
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
