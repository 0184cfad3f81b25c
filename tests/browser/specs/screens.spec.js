// Every screen passes axe and fits its window. Pictures of them are left in `results`.

import axe from "axe-core";
import { button, cell, heading, PHONE, warning } from "../support/client.js";
import { expect, test } from "../support/fixtures.js";

const LOOKS = [
  ["small", "dark", PHONE.viewport],
  ["large", "light", { width: 1180, height: 720 }],
];

async function inspect(page, name) {
  await page.evaluate(axe.source);
  for (const [size, colorScheme, viewport] of LOOKS) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect.soft(faults, `${name}, ${size}`).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(viewport.width);
    await page.screenshot({ path: test.info().outputPath(`${name}-${size}.png`), fullPage: true });
  }
}

test("every screen is accessible, small and dark or large and light", async ({ visit, relay, api, signUp }) => {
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
