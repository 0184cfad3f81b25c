import { alert, button, fillIn, gameId, goHome, heading, join, link, MODES } from "../support/client.js";
import { named, play, startGame, yourGames } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

test("home shows turns, results and challenges from one stream @firefox", async ({ visit, relay, api, signUp }) => {
  const [adam, ali] = [await signUp("Adam"), await signUp("Ali")];
  const start = async (setup) => {
    const { id } = await api("POST", "/games", setup, adam.key);
    await api("POST", `/games/${id}/players`, {}, ali.key);
    return `/games/${id}`;
  };
  await api("POST", `${await start({})}/resign`, {}, ali.key);
  const running = await start({ first_player: 2 });
  const page = await visit(`${relay.url}/`, { stored: { account: adam } });
  await expect(yourGames(page)).toHaveText([/New\s+You win by resignation/, /Ali.’s turn/]);

  await api("POST", `${running}/moves`, { cell: 5 }, ali.key);
  await expect(yourGames(page).first()).toContainText("Your turn");
  await api("POST", "/games", { opponent: adam.id }, ali.key);
  await expect(yourGames(page)).toHaveText([/Challenges you/, /Your turn/, /New/]);
  await expect(page).toHaveTitle(/^\(2\) Your games/);
  await expect.poll(relay.openStreams).toBe(1);

  await page.getByRole("link", { name: /^View/ }).click();
  await expect(heading(page)).toHaveText("You win by resignation");
  await goHome(page);
  await expect(yourGames(page).last()).toContainText("You win");
  await expect(yourGames(page).last().getByText("New")).toBeHidden();
  await page.getByRole("link", { name: /^Answer/ }).click();
  await button(page, "Decline").click();
  await expect(button(page, "Decline")).toHaveCount(0);
  await goHome(page);
  await expect(yourGames(page)).toHaveText([/Your turn/, /You win/]);
  await expect.poll(relay.openStreams).toBe(1);
});

test("a seat that is held by a token is listed and played, with or without an account", async (
  { visit, server, api, signUp },
) => {
  for (const account of [undefined, await signUp("Adam")]) {
    const { id, tokens } = await api("POST", "/games", { access: "private", first_player: 2 });
    const page = await visit(server.url, { stored: { [`seat.${id}`]: tokens[0], ...(account && { account }) } });
    await expect(yourGames(page)).toHaveText([/Player 2.’s turn/]);
    await api("POST", `/games/${id}/moves`, { cell: 5 }, tokens[1].token);
    await expect(yourGames(page)).toHaveText([/Your turn/]);
    await page.getByRole("link", { name: /^Resume/ }).click();
    await play(page, 1, 1);
  }
});

test("a guest is renamed, carried to another device, and removed", async ({ visit, server, api, signUp }) => {
  await signUp("Ali");
  const phone = await visit(server.url);
  await startGame(phone, MODES.friend);
  await api("POST", `/games/${gameId(phone)}/players`);
  await link(phone, "Account").click();
  await fillIn(phone, { "Your name": "ali" });
  await button(phone, "Save name").click();
  await expect(alert(phone)).toHaveText("Your name: Somebody already has that name. Try another.");
  await fillIn(phone, { "Your name": "Adam" });
  await button(phone, "Save name").click();
  await expect(phone.getByText(`You play as ${named("Adam")}.`)).toBeVisible();
  await phone.getByText("Show the key").click();
  const key = phone.getByLabel("Your key");
  const first = await key.inputValue();

  const laptop = await visit(`${server.url}/#/account`);
  const enter = async (text) => {
    await fillIn(laptop, { "Key from another device": text });
    await button(laptop, "Use this key").click();
  };
  await enter("Adam");
  await expect(alert(laptop)).toContainText("A key starts with nk_");
  await enter(` “${first}” `);
  await expect(laptop.getByText(`You play as ${named("Adam")}.`)).toBeVisible();
  await goHome(laptop);
  await laptop.getByRole("link", { name: /^Resume/ }).click();
  await play(laptop, 2, 2);

  await button(phone, "Replace key").click();
  await expect(key).not.toHaveValue(first);
  await expect(laptop.getByText("Your key no longer works")).toBeVisible();
  await link(laptop, "Enter the new key").click();
  await enter(first);
  await expect(alert(laptop)).toContainText("No account has this key");
  await enter(await key.inputValue());
  await expect(laptop.getByText("Your key no longer works")).toBeHidden();

  await button(phone, "Remove account").click();
  await expect(phone.getByText("You have no account yet.")).toBeVisible();
  await expect(phone.getByText("Your key no longer works")).toBeHidden();
  await expect(laptop.getByText("Your key no longer works")).toBeVisible();
  await signUp("Adam");
});

test("the form remembers its last name and settings", async ({ visit, server }) => {
  const page = await visit(server.url);
  await startGame(page, MODES.computer, { "Your name": "Adam", Rows: "5", Clock: "3 min + 2 s", Strength: "1 · Easy" });
  await page.goto("about:blank");
  await page.goto(server.url);
  await expect(yourGames(page)).toHaveText([/Adam.*5×3 · 3 in a row · 3\smin\s\+\s2\ss/s]);
  for (const [label, value] of Object.entries({ "Your name": "Adam", Rows: "5", Clock: "180+2", Strength: "1" })) {
    await expect(page.getByLabel(label)).toHaveValue(value);
  }
});

test("the lobby has more pages", async ({ visit, server, api }) => {
  for (let count = 0; count < 10; count++) await api("POST", "/games", { access: "public" });
  const page = await visit(server.url);
  await expect(page.getByRole("link", { name: /^Join/ })).toHaveCount(8);
  await button(page, "Show more").click();
  await expect(page.getByRole("link", { name: /^Join/ })).toHaveCount(10);
  await expect(button(page, "Show more")).toBeHidden();
});

test("a challenge is sent from a player's page, and its clock calls its sender", async ({ visit, server, signUp }) => {
  const account = await signUp("Ali");
  const ali = await visit(server.url, { stored: { account } });
  const adam = await visit(`${server.url}/#/players/${account.id}`);
  await fillIn(adam, { "Your name": "Adam", Rated: true });
  await button(adam, "Send challenge").click();
  await expect(alert(adam)).toContainText("Choose a clock");
  await fillIn(adam, { Clock: "5 min + 3 s" });
  await button(adam, "Send challenge").click();
  await expect(heading(adam)).toHaveText(`Waiting for ${named("Ali")} to answer`);
  await link(adam, "Leaders").click();

  await ali.getByRole("link", { name: /^Answer/ }).click();
  await expect(heading(ali)).toHaveText(`${named("Adam")} challenges you`);
  await join(ali, {});
  await link(adam, "Go to the game").click();
  await expect(button(adam, "Resign")).toBeVisible();
  await expect(link(adam, "Go to the game")).toBeHidden();
});
