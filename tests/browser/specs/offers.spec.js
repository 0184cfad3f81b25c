import { button, expectBoard, heading, named, play, seatFriends, winTopRow } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("offers are declined, withdrawn and accepted", async ({ visit, server }) => {
  const [adam, ali] = await seatFriends(visit, server.url);
  await button(adam, "Offer draw").click();
  await button(ali, "Decline").click();
  await expect(button(ali, "Decline")).toHaveCount(0);
  await button(adam, "Offer draw").click();
  await expect(adam.getByRole("alert")).toContainText("already");

  await play(adam, 2, 2);
  await button(adam, "Undo").click();
  await expect(ali.getByText(`${named("Adam")} has asked to take back a move.`)).toBeVisible();
  await button(ali, "Accept").click();
  await expectBoard(adam, "___", "___", "___");

  await play(adam, 1, 1);
  await button(adam, "Offer draw").click();
  await expect(button(ali, "Accept")).toBeVisible();
  await button(adam, "Withdraw").click();
  await button(ali, "Offer draw").click();
  await button(adam, "Accept").click();
  for (const page of [adam, ali]) await expect(heading(page)).toHaveText("A draw by agreement");
});

test("accepting an offer that has just gone does not make a new one", async ({ visit, server }) => {
  const [adam, ali] = await seatFriends(visit, server.url);
  await button(adam, "Offer draw").click();
  await ali.route("**/draw", async (route) => {
    await button(adam, "Withdraw").click();
    await expect(button(adam, "Offer draw")).toBeVisible();
    await route.continue();
  });
  await button(ali, "Accept").click();
  await expect(ali.getByRole("alert")).toContainText("The game changed");
  await expect(button(ali, "Offer draw")).toBeVisible();
});

test("a rematch takes both players and the watcher to the new game", async ({ visit, server }) => {
  const [adam, ali] = await seatFriends(visit, server.url);
  const watcher = await visit(adam.url());
  await winTopRow(adam, ali);
  await button(ali, "Rematch").click();
  await button(adam, "Accept").click();

  await expect(heading(ali)).toHaveText("Your turn");
  await play(ali, 3, 3);
  await expectBoard(adam, "___", "___", "__O");
  await play(adam, 1, 1);
  await expectBoard(watcher, "X__", "___", "__O");

  await watcher.goBack();
  await expectBoard(watcher, "XXX", "OO_", "___");
  await button(watcher, "Go to the rematch").click();
  await expectBoard(watcher, "X__", "___", "__O");
});
