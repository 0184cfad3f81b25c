// The client offers only what the server allows.

import { button, fillIn, goHome, heading, link, MODES, play, seatFriends, startGame } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test.describe("with no sign-up and no analysis", () => {
  test.use({ serverFlags: { "--sign-up": "false", "--analysis": "false" } });

  test("guests play by tokens, with no ratings, hints or judgements", async ({ visit, server }) => {
    const [adam, ali] = await seatFriends(visit, server.url);
    await play(adam, 1, 1);
    await play(ali, 2, 2);
    await goHome(adam);
    await expect(adam.getByLabel("For a rating")).toBeHidden();
    await startGame(adam, MODES.computer);
    await play(adam, 1, 1);
    await expect(button(adam, "Hint")).toHaveCount(0);
    await button(adam, "Resign").click();
    await button(adam, "Review").click();
    await expect(button(adam, "Save as SGF")).toBeVisible();
    await expect(adam.getByText(/judging|Expected score/).filter({ visible: true })).toHaveCount(0);
    await link(adam, "Tournaments").click();
    await expect(heading(adam)).toHaveText("Tournaments");
    await expect(button(adam, "Create tournament")).toBeHidden();
  });
});

test.describe("on a closed server", () => {
  test.use({ serverFlags: { "--sign-up": "false", "--guests": "false", "--admin-key": "admin" } });

  test("an outsider is asked for a key, and with one sees everything", async ({ visit, server, api }) => {
    const { key } = await api("POST", "/accounts", { name: "Adam" }, "admin");
    const page = await visit(server.url);
    await link(page, "Enter your key").waitFor();
    for (const hidden of [button(page, "Start game"), link(page, "Leaders"), page.getByText("Open seats")]) await expect(hidden).toBeHidden();
    await link(page, "Enter your key").click();
    await expect(button(page, "Save name")).toBeHidden();
    await fillIn(page, { "Key from another device": key });
    await button(page, "Use this key").click();
    await expect(link(page, "Leaders")).toBeVisible();
    await goHome(page);
    await expect(page.getByText("No public games")).toBeVisible();
    await startGame(page, MODES.computer);
    await button(page, "Hint").click();
    await expect(page.getByText("Try row")).toBeVisible();
  });
});

test.describe("with sign-up but no guests", () => {
  test.use({ serverFlags: { "--guests": "false" } });

  test("a newcomer's first press makes an account and does its job", async ({ visit, server }) => {
    for (const mode of [MODES.computer, MODES.local]) {
      const page = await visit(server.url);
      await expect(link(page, "Leaders")).toBeHidden();
      await startGame(page, mode);
    }
    const pages = [await visit(server.url), await visit(server.url)];
    for (const page of pages) await page.getByRole("button", { name: /^Classic/ }).click();
    for (const page of pages) await expect(button(page, "Resign")).toBeVisible();
  });
});
