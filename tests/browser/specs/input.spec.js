import { alert, button, cell, expectBoard, heading, inOneInstant, MODES, named, openSeat } from "../support/client.js";
import { PHONE, play, startGame, STOPPABLE } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("a game is set up and won by keyboard alone", async ({ visit, server }) => {
  const page = await visit(server.url);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await expect(heading(page)).toBeFocused();
  // Past "Play now", which has a box to tick and three presets.
  await press("Tab", "Tab", "Tab", "Tab");
  await press("Tab", "ArrowDown", "ArrowDown", "Tab", "A", "Enter");
  await expect(cell(page, 1, 1)).toBeEnabled();

  const moves = [
    [["Tab", "ArrowUp", "Enter"], 1, 1],
    [["ArrowDown", "Space"], 2, 1],
    [["ArrowRight", "Enter"], 2, 2],
    [["End", "ArrowRight", "Enter"], 2, 3],
    [["PageDown", "Enter"], 3, 3],
  ];
  for (const [keys, row, column] of moves) {
    await press(...keys);
    await expect(cell(page, row, column)).toHaveAccessibleName(/: [XO], last move/);
    await expect(cell(page, row, column)).toBeFocused();
    await expect(heading(page)).not.toContainText("Sending");
  }
  await expectBoard(page, "X__", "OXO", "__X");
  await expect(page.locator("[aria-live]").filter({ hasText: /\bwins|played/ })).toHaveText([
    `${named("A")} wins`,
    `${named("A")} played row 3, column 3.`,
  ]);

  await press("Home", "PageUp", "Tab");
  await expect(button(page, "Rematch")).toBeFocused();
});

test("19×19 fits a phone, where the first tap aims and the second plays", async ({ visit, server }) => {
  const page = await visit(server.url, PHONE);
  await startGame(page, MODES.local, { "Your name": "W".repeat(64), Rows: "19", Columns: "19" });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await expect(cell(page, 19, 19)).toBeInViewport({ ratio: 1 });

  await cell(page, 10, 9).tap();
  await expect(page.getByText("Tap the cell again")).toBeInViewport({ ratio: 1 });
  await cell(page, 10, 10).tap();
  await cell(page, 10, 10).tap();
  await expect(cell(page, 10, 10)).toHaveText("X");
  await expect(page.getByLabel(": empty")).toHaveCount(360);
});

test("a click, a tap or Enter on a cell that cannot be played says why", async ({ visit, server, api }) => {
  const { page, ali } = await openSeat({ visit, api }, server.url, {}, PHONE);
  await play(page, 1, 1);
  await expect(heading(page)).toHaveText(`${named("Ali")}’s turn`);
  await cell(page, 3, 3).tap({ force: true });
  await expect(alert(page)).toHaveText(`Wait for ${named("Ali")} to move.`);
  await ali("moves", { cell: 5 });
  await expect(alert(page)).toHaveCount(0);

  const taken = `That cell is taken by ${named("Ali")} (${named("O")}).`;
  await cell(page, 2, 2).click({ force: true });
  await expect(alert(page)).toHaveText(taken);
  await cell(page, 1, 1).tap({ force: true });
  await expect(alert(page)).toHaveText("You have that cell already.");
  await cell(page, 2, 2).press("Enter");
  await expect(alert(page)).toHaveText(taken);
  await play(page, 3, 3);
  await expect(alert(page)).toHaveCount(0);
});

test("the second tap of a double tap does nothing", async ({ visit, server }) => {
  const page = await visit(server.url, STOPPABLE);
  await startGame(page, MODES.local);
  // A slow change is sent a second time, with the same key.
  const posts = new Map();
  const note = (request) => posts.set(request.headers()["idempotency-key"], request.url().split("/").at(-1));
  page.on("request", (request) => request.method() === "POST" && note(request));
  await play(page, 1, 1);
  await play(page, 2, 2);
  await expect(button(page, "Undo")).toBeEnabled();
  await inOneInstant(page, async () => {
    await button(page, "Undo").click();
    await expectBoard(page, "X__", "___", "___");
    await button(page, "Undo").click({ force: true });
  });

  await button(page, "Resign").click();
  await expect(button(page, "Rematch")).toBeEnabled();
  await inOneInstant(page, async () => {
    await button(page, "Rematch").click();
    await button(page, "Resign").click({ force: true });
    await cell(page, 1, 1).click({ force: true });
  });
  await play(page, 3, 3);
  expect([...posts.values()]).toEqual(["moves", "moves", "undo", "resign", "rematch", "moves"]);
  expect(page.questions).toEqual([`Resign for ${named("Player 2")}? ${named("Player 1")} will win.`]);
});

test("on a small phone, what matters is above the fold, and long names give way", async ({ visit, server, api }) => {
  const players = [{ name: "Maximilian" }, { name: "W".repeat(64) }];
  const setup = { players, size: 19, turn_seconds: 86400, first_player: 2 };
  const { page, ali } = await openSeat({ visit, api }, server.url, setup, PHONE);
  const isWhole = (element) => element.scrollWidth <= element.clientWidth;
  await expect(page.getByText("1 day a move")).toBeVisible();
  expect(await heading(page).evaluate(isWhole)).toBe(true);

  await ali("moves", { cell: 1 });
  await expect(heading(page)).toHaveText("Your turn");
  await expect(page.getByRole("timer")).toHaveText(/^2[34]h \d+m$/);
  expect(await page.locator(".player bdi").first().evaluate(isWhole)).toBe(true);
  await button(page, "Hint").click();
  await expect(page.getByText("Try row")).toBeInViewport({ ratio: 1 });
  await ali("draw");
  for (const part of [page.getByText("has offered a draw"), button(page, "Accept"), button(page, "Decline")]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  const [corner, offer] = [await cell(page, 19, 19).boundingBox(), await page.getByText("has offered").boundingBox()];
  expect(corner.y + corner.height).toBeLessThanOrEqual(offer.y);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});
