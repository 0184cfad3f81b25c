// What a player needs is within reach.

import { button, cell, fillIn, heading, link, MODES, openAs, openSeat, PHONE, startGame } from "../support/client.js";
import { yourGames } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("thirty unseen results can all be reached, and do not push a new game away", async ({ visit, server, match }) => {
  let adam;
  for (let count = 0; count < 30; count++) await ({ adam } = await match()).ali.act("resign");
  const page = await openAs(visit, server.url, adam, "", { ...PHONE, viewport: { width: 360, height: 740 } });
  await expect(yourGames(page)).toHaveCount(3);
  await expect(page.getByRole("button", { name: /^Classic/ })).toBeInViewport();
  for (const count of [23, 30]) {
    await button(page, "Show more").click();
    await expect(yourGames(page).getByText("New")).toHaveCount(count);
  }
  await expect(button(page, "Show more")).toBeHidden();
});

test("Play now uses the name that was typed", async ({ visit, server, api }) => {
  const page = await visit(server.url);
  await fillIn(page, { "Your name": "Adam" });
  await page.getByRole("button", { name: /^Classic/ }).click();
  expect((await api("POST", "/seeks", { clock_seconds: 60 })).players.map(({ name }) => name)).toContain("Adam");
});

test("a large board has coordinates, and aiming leaves a hint's words", async ({ visit, server }) => {
  const page = await visit(server.url, PHONE);
  await startGame(page, MODES.computer, { Rows: "15", Columns: "15", Strength: "7", "Balanced opening": true });
  const numbers = Array.from({ length: 15 }, (_, index) => `${index + 1}`);
  for (const role of ["rowheader", "columnheader"]) await expect(page.getByRole(role)).toHaveText(numbers);
  await expect(page.getByText("strength 7")).toBeVisible();
  await expect(page.getByLabel("last move")).toHaveCount(1);
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Hint").tap();
  await page.getByLabel("suggested").tap();
  await expect(page.getByText(/^Try row.*Tap the cell again/)).toBeVisible();
});

test("a finished game leads to a new one", async ({ visit, server }) => {
  const page = await visit(server.url, PHONE);
  await startGame(page, MODES.computer);
  await button(page, "Resign").tap();
  await button(page, "New game").tap();
  await expect(page.getByRole("heading", { name: "New game" })).toBeInViewport();
});

test("the focus never goes under the buttons or a notice", async ({ visit, server, api, match }) => {
  const { adam } = await match({ turn_seconds: 250 });
  const { id } = await api("POST", "/games", { rows: 20, columns: 5 });
  const page = await openAs(visit, server.url, adam, `games/${id}`, { viewport: { width: 400, height: 420 } });
  await expect(link(page, "Go to the game")).toBeVisible();
  const isInSight = () => {
    const { x, width, bottom } = document.activeElement.getBoundingClientRect();
    return document.activeElement.contains(document.elementFromPoint(x + width / 2, bottom - 3));
  };
  const walk = async (key, steps) => {
    for (let step = 0; step < steps; step++) {
      await page.keyboard.press(key);
      await expect.poll(() => page.evaluate(isInSight), `${key} ${step}`).toBe(true);
    }
  };
  await walk("Tab", 1);
  await walk("ArrowDown", 19);
  await expect(cell(page, 20, 1)).toBeFocused();
  await page.goto(`${server.url}/#/account`);
  await expect(heading(page)).toHaveText("Your account");
  await walk("Tab", 9);
});

test("the navigation wraps when text is large", async ({ visit, server, api }) => {
  const { page } = await openSeat({ visit, api }, server.url, {}, { viewport: { width: 360, height: 640 } });
  await page.evaluate(() => (document.documentElement.style.fontSize = "150%"));
  await expect(link(page, "Account")).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("an address with something that cannot be an id says that nothing is there", async ({ visit, server }) => {
  const page = await visit(server.url);
  for (const id of ["%", "é☃", "<b>"]) {
    for (const what of ["game", "player", "tournament"]) {
      await page.goto(`${server.url}/#/${what}s/${id}`);
      await expect(heading(page)).toHaveText(`This ${what} is not here`);
    }
  }
  await page.goto(`${server.url}/#/tournaments/`);
  await expect(heading(page)).toHaveText("Tournaments");
});
