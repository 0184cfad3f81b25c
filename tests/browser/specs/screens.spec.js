// Every screen passes axe and fits its window. Pictures of them are left in `results`.

import axe from "axe-core";
import { button, cell, heading, PHONE, warning } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

const LARGE = { width: 1180, height: 720 };
/** Axe is slow, so it is run on two looks, which between them have both sizes and both sets of colours. */
const LOOKS = [
  { size: "small", viewport: PHONE.viewport, colorScheme: "light" },
  { size: "small", viewport: PHONE.viewport, colorScheme: "dark", isAudited: true },
  { size: "large", viewport: LARGE, colorScheme: "dark" },
  { size: "large", viewport: LARGE, colorScheme: "light", isAudited: true },
];

async function inspect(page, screen) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  for (const { size, viewport, colorScheme, isAudited } of LOOKS) {
    const name = `${screen}-${size}-${colorScheme}`;
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(viewport.width);
    await page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });
    if (!isAudited) continue;
    const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
    const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect.soft(faults, name).toEqual([]);
  }
}

test("every screen is accessible, and fits a small window and a large one", async ({ visit, relay, api, signUp }) => {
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

  const page = await visit(`${relay.url}/`, { stored: { account: adam } });
  for (const [name, address, sign] of [
    ["home", "", page.getByText("Åsa")],
    ["invitation", `games/${invitation.id}`, button(page, "Copy link")],
    ["challenge", `games/${challenge.id}`, button(page, "Decline")],
    ["offer", `games/${large}`, button(page, "Accept")],
    ["result", `games/${won}`, page.getByText("+162")],
    ["review", `games/${won}/review`, page.getByText("Expected score")],
    ["leaderboard", "leaderboard", page.getByText("1662?")],
    ["player", `players/${ali.id}`, page.getByText("you have won 1")],
    ["tournament", `tournaments/${cup.id}`, button(page, "Enter tournament")],
    ["tournaments", "tournaments", button(page, "Create tournament")],
    ["account", "account", button(page, "Replace key")],
    ["missing", "games/0", page.getByText("is not here")],
  ]) {
    await page.goto(`${relay.url}/#/${address}`);
    await expect(sign).toBeVisible();
    await inspect(page, name);
  }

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
