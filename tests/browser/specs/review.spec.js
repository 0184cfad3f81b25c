import { button, cell, expectBoard, heading, link, named } from "../support/client.js";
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
