import { alert, button, cell, expectBoard, fillIn, heading, link, named, saved } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("a finished game is stepped through, with its blunder and the better move @firefox", async ({
  visit,
  server,
  api,
}) => {
  // Only the centre answers an opening in the corner.
  const { id } = await api("POST", "/games", { players: ["Adam", "Ali"], moves: [1, 2, 5, 9, 7, 4, 3] });
  const page = await visit(`${server.url}/#/games/${id}`);
  await button(page, "Review").click();
  await expect(page.getByText(`Expected score for ${named("Adam")}: 100%`)).toBeVisible();
  await expect(page.getByText("The game turned here.")).toBeVisible();
  await expectBoard(page, "XO_", "___", "___");
  await button(page, "Next move").click();

  await button(page, `Move 2: blunder by ${named("Ali")}`).click();
  await expectBoard(page, "XO_", "___", "___");
  await expect(page.getByText("a blunder. Better was row 2, column 2.")).toBeVisible();
  await expect(cell(page, 2, 2)).toHaveAccessibleName(/suggested/);
  await expect(page.getByText(": 100%")).toBeVisible();
  await expect(page.locator("path[data-judgement=blunder]")).toHaveAttribute("d", /^M28\.5\d*,0 h0$/);

  await button(page, "Previous move").click();
  await expect(page.getByText(": 50%")).toBeVisible();
  await expect(page.getByLabel("suggested")).toHaveCount(0);
  await page.getByRole("slider").press("End");
  await expect(page.getByLabel("winning line")).toHaveCount(3);
  await link(page, "Back to the game").click();
  await expect(heading(page)).toHaveText(`${named("Adam")} wins`);
});

test("the arrow keys step from anywhere, and a reload keeps the step", async ({ visit, server, api }) => {
  const { id } = await api("POST", "/games", { moves: [1, 2, 5, 9, 7, 4, 3] });
  const page = await visit(`${server.url}/#/games/${id}/review`);
  await expect(page.getByRole("slider")).toHaveValue("2");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("slider")).toHaveValue("3");
  await button(page, "Next move").click();
  await page.keyboard.press("ArrowRight");
  await page.getByRole("slider").press("ArrowLeft");
  await expect(page).toHaveURL(/review\/4$/);
  await page.reload();
  await expect(page.getByText("Expected score")).toBeVisible();
  await expectBoard(page, "XO_", "_X_", "__O");
});

test("a record is imported, reviewed and saved again", async ({ visit, server }) => {
  const page = await visit(server.url);
  await link(page, "Import a game").click();
  const game = "(;GM[4]SZ[15]PB[李]PW[Ali];B[hh];W[aa];B[hi];W[ac];B[hj];W[ae];B[hk];W[ag];B[hl])";
  const choose = (text) => page.getByLabel("An SGF or PSQ file").setInputFiles({ name: "a.sgf", mimeType: "", buffer: Buffer.from(text) });
  await choose(game + game);
  await button(page, "Import and review").click();
  await expect(alert(page)).toContainText("Which of its games");
  await fillIn(page, { "Which of its games": "2" });
  await button(page, "Import and review").click();

  await expect(page.getByText(`${named("李")} wins`)).toBeVisible();
  await expect(page.getByRole("columnheader")).toHaveCount(15);
  expect(await saved(page, "Save as SGF")).toEqual({ name: expect.stringMatching(/^game-[\da-f]{8}\.sgf$/), text: expect.stringContaining("PB[李]") });
  expect((await saved(page, "Save as PSQ")).text).toMatch(/^Piskvorky 15x15/);
});
