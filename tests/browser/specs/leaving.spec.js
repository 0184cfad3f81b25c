import { button, fillIn, heading, link, MODES, openAs, openSeat, yourGames } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

/** Runs in the page, ahead of its own listeners. */
function interceptHashChanges() {
  addEventListener("hashchange", (event) => window.isLeaving && event.stopImmediatePropagation());
}

const LEAVING = { prepare: (page) => page.addInitScript(interceptHashChanges) };

/** Presses a link, and has `steps` fall between the change of the address and the `hashchange` that tells of it. */
async function expectToLeaveDuring(page, steps) {
  await page.evaluate(() => (window.isLeaving = true));
  await link(page, "Leaders").click();
  await expect(page).toHaveURL(/#\/leaderboard$/);
  await steps();
  await page.evaluate(() => {
    window.isLeaving = false;
    dispatchEvent(new HashChangeEvent("hashchange"));
  });
  await expect(heading(page)).toHaveText("Leaderboard");
}

test("a step of a review does not undo a link that was just pressed", async ({ visit, server, api }) => {
  const { id } = await api("POST", "/games", { moves: [1, 2, 5, 9, 7, 4, 3] });
  const page = await visit(`${server.url}/#/games/${id}/review/1`, LEAVING);
  await expect(page.getByText("Expected score")).toBeVisible();
  await expectToLeaveDuring(page, async () => {
    await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("slider")).toHaveValue("2");
  });
});

test("nor does a new game", async ({ visit, relay }) => {
  const page = await visit(`${relay.url}/`, LEAVING);
  const held = relay.holdAnswers(/POST \/games$/);
  await fillIn(page, { [MODES.local]: true });
  await button(page, "Start game").click();
  await held.reached;
  await expectToLeaveDuring(page, async () => {
    held.release();
    await expect(yourGames(page)).toHaveCount(1);
  });
});

test("nor does a rematch", async ({ visit, server, api }) => {
  const { page, ali } = await openSeat({ visit, api }, server.url, {}, LEAVING);
  await ali("resign");
  await button(page, "Rematch").click();
  await expect(button(page, "Withdraw")).toBeVisible();
  await expectToLeaveDuring(page, async () => {
    await ali("rematch");
    await expect(button(page, "Go to the rematch")).toBeVisible();
  });
});

test("nor does a tournament's game, which opens on the next visit instead", async ({ visit, server, api, signUp, organise }) => {
  const [adam, ali] = [await signUp("Adam"), await signUp("Ali")];
  const path = await organise(adam, [adam, ali]);
  const page = await openAs(visit, server.url, ali, path.slice(1), LEAVING);
  await expect(button(page, "Withdraw")).toBeVisible();
  await expectToLeaveDuring(page, async () => {
    await api("POST", `${path}/start`, {}, adam.key);
    const [{ id, turn }] = (await api("GET", "/me/games", undefined, ali.key)).games;
    // The title counts the games that await Ali, so it shows when the page has heard of this one.
    if (turn.name === "Adam") await api("POST", `/games/${id}/moves`, { cell: 1 }, adam.key);
    await expect(page).toHaveTitle(/^\(1\)/);
  });
  await page.goBack();
  await expect(heading(page)).toHaveText("Your turn");
});
