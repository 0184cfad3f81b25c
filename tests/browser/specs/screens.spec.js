// Every screen passes axe and fits its window. Pictures of them are left in `results`.

import { Noughts } from "../../../src/web/client/noughts.js";
import { violations } from "../support/audit.js";
import { button, cell, heading, warning } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

const SMALL = { width: 360, height: 640 };
const LARGE = { width: 1180, height: 720 };
/** Axe is slow, so it is run on two looks, which between them have both sizes and both sets of colours. */
const LOOKS = [
  { size: "small", viewport: SMALL, colorScheme: "light" },
  { size: "small", viewport: SMALL, colorScheme: "dark", isAudited: true },
  { size: "large", viewport: LARGE, colorScheme: "dark" },
  { size: "large", viewport: LARGE, colorScheme: "light", isAudited: true },
];

async function inspect(page, screen) {
  for (const { size, viewport, colorScheme, isAudited } of LOOKS) {
    const name = `${screen}-${size}-${colorScheme}`;
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(viewport.width);
    await page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });
    if (isAudited) expect.soft(await violations(page), name).toEqual([]);
  }
}

test("every screen is accessible, and fits a small window and a large one", async ({ visit, server, relay, api, signUp }) => {
  test.slow();
  const [adam, ali] = [await signUp("Adam"), await signUp("Alexandra Wolfeschlegelsteinhausenbergerdorff")];
  const start = async (setup, cells) => {
    const { id } = await api("POST", "/games", { access: "public", ...setup }, adam.key);
    await api("POST", `/games/${id}/players`, {}, ali.key);
    for (const [ply, number] of cells.entries()) {
      await api("POST", `/games/${id}/moves`, { cell: number }, [adam, ali][ply % 2].key);
    }
    return id;
  };
  const won = await start({ rated: true, clock_seconds: 900, increment_seconds: 10 }, [1, 2, 5, 9, 7, 4, 3]);
  const running = await start({ turn_seconds: 86400 }, [1, 2]);
  const large = await start({ size: 15, clock_seconds: 3600 }, [113, 114, 98, 128, 99, 97]);
  await api("POST", `/games/${large}/draw`, {}, ali.key);
  const invitation = await api("POST", "/games", {}, adam.key);
  const challenge = await api("POST", "/games", { opponent: adam.id }, ali.key);
  await api("POST", "/games", { access: "public", players: ["Åsa"], size: 7 });
  const cup = await api("POST", "/tournaments", { name: "Friday cup" }, adam.key);
  await api("POST", `/tournaments/${cup.id}/players`, {}, ali.key);
  const swiss = await api("POST", "/tournaments", { name: "Open", format: "swiss", access: "public", turn_seconds: 86400 }, adam.key);
  const entrants = [ali, await signUp("Bo"), await signUp("李")];
  for (const { key } of entrants) await api("POST", `/tournaments/${swiss.id}/players`, {}, key);
  await api("POST", `/tournaments/${swiss.id}/start`, {}, adam.key);
  const [first] = (await api("GET", `/tournaments/${swiss.id}/games`)).games;
  await api("POST", `/games/${first.id}/resign`, {}, entrants.find(({ id }) => id === first.players[0].account).key);
  await api("PUT", `/me/blocks/${entrants[1].id}`, undefined, adam.key);
  const seeking = new AbortController();
  new Noughts({ url: server.url }).seek({ size: 9, turn_seconds: 30 }, { signal: seeking.signal }).catch(() => {});

  const page = await visit(`${relay.url}/`, { stored: { account: adam } });
  for (const [name, address, sign] of [
    ["home", "", page.getByText("1 waiting")],
    ["invitation", `games/${invitation.id}`, button(page, "Copy link")],
    ["challenge", `games/${challenge.id}`, button(page, "Decline")],
    ["offer", `games/${large}`, button(page, "Accept")],
    ["result", `games/${won}`, page.getByText("+162")],
    ["review", `games/${won}/review`, page.getByText("Expected score")],
    ["leaderboard", "leaderboard", page.getByText("1662?")],
    ["player", `players/${ali.id}`, page.getByText("you have won 1")],
    ["tournament", `tournaments/${cup.id}`, button(page, "Enter tournament")],
    ["tournaments", "tournaments", button(page, "Create tournament")],
    ["account", "account", page.getByText("Unblock")],
    ["import", "import", button(page, "Import and review")],
    ["missing", "games/0", page.getByText("is not here")],
  ]) {
    await page.goto(`${relay.url}/#/${address}`);
    await expect(sign).toBeVisible();
    await inspect(page, name);
  }

  seeking.abort();
  await page.goto(`${relay.url}/#/tournaments/${swiss.id}`);
  await page.getByText("The owner’s tools").click();
  await expect(button(page, "Correct the result")).toBeVisible();
  await inspect(page, "swiss");

  await page.goto(`${relay.url}/#/games/${running}`);
  await button(page, "Hint").click();
  await expect(page.getByText("Try row")).toBeVisible();
  await inspect(page, "hint");
  relay.cut();
  await cell(page, 2, 2).click();
  await expect(heading(page)).toHaveText("Sending your move…");
  await expect(warning(page)).toHaveCSS("opacity", "1");
  await inspect(page, "outage");
});
