import { button, cell, expectBoard, heading, MODES, named, startGame } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("a game is set up and won by keyboard alone", async ({ visit, server }) => {
  const page = await visit(server.url);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await expect(heading(page)).toBeFocused();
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
  const page = await visit(server.url, { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true });
  await startGame(page, MODES.local, { "Your name": "W".repeat(64), Rows: "19", Columns: "19" });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expect(cell(page, 19, 19)).toBeInViewport({ ratio: 1 });

  await cell(page, 10, 9).tap();
  await expect(page.getByText("Tap the cell again")).toBeVisible();
  await cell(page, 10, 10).tap();
  await cell(page, 10, 10).tap();
  await expect(cell(page, 10, 10)).toHaveText("X");
  await expect(page.getByLabel(": empty")).toHaveCount(360);
});
