// <noughts-game> on another origin's page, under a strict content security policy.

import { violations } from "../support/audit.js";
import { alert, button, cell, expectBoard, named, play, winTopRow } from "../support/client.js";
import { expect, test as base } from "../support/fixtures.js";
import { jwt, JWT_FLAGS } from "../support/jwt.js";

const status = (page) => page.locator("[part=status]");
const set = (page, properties) => page.evaluate((given) => void Object.assign(document.querySelector("noughts-game"), given), properties);

const test = base.extend({
  /** Opens a page with that markup. Its `heard` lists the first element's events. */
  async embed({ visit, relay, hostElsewhere }, use) {
    const { origin } = new URL(relay.url);
    const policy = `default-src 'none'; img-src 'self'; script-src ${origin}; connect-src ${origin}; require-trusted-types-for 'script'`;
    await use(async (markup, options) => {
      const script = `<script type="module" src="${relay.url}/client/element.js"></script>`;
      const html = `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>A site</title>${script}`;
      const url = hostElsewhere(`${html}<main><h1>A site</h1>${markup}</main>`, { "Content-Security-Policy": policy });
      const page = await visit(url, { others: [relay.url], ...options });
      await page.evaluate(() => {
        globalThis.heard = [];
        const note = ({ type, detail }) => globalThis.heard.push(`${type} ${detail.code ?? detail.status}`);
        for (const type of ["change", "finish", "problem"]) document.querySelector("noughts-game").addEventListener(type, note);
      });
      return page;
    });
  },
});
test.use({ serverFlags: JWT_FLAGS });

test("two signed-in users join, play and have a rematch @firefox", async ({ embed, api }) => {
  const { id } = await api("POST", "/games", { clock_seconds: 600, start_seconds: 600 }, jwt("Adam"));
  const [adam, ali] = [await embed(`<noughts-game game="${id}"></noughts-game>`), await embed(`<noughts-game game="${id}"></noughts-game>`)];
  await expect(status(ali)).toHaveText(`${named("Adam")} invites you to play`);
  await expect(button(ali, "Join game")).toHaveCount(0);
  await set(adam, { token: jwt("Adam") });
  await set(ali, { token: jwt("Ali") });
  await button(ali, "Join game").click();
  await expect(ali.getByRole("timer")).toHaveText([/^9:\d\d$/, "10:00"]);
  await button(adam, "Offer draw").click();
  await button(ali, "Decline").click();
  await expect(adam.getByText(`${named("Ali")} declined the draw.`)).toBeVisible();
  await winTopRow(adam, ali);
  await expect(status(adam)).toHaveText("You win");
  const heard = await adam.evaluate(() => globalThis.heard);
  expect(heard.slice(-3)).toEqual(["change in_progress", "change won", "finish won"]);

  await button(adam, "Rematch").click();
  await button(ali, "Accept").click();
  await expect(status(ali)).toHaveText("Your turn");
  await play(ali, 2, 2);
  await expectBoard(adam, "___", "_O_", "___");
});

test("a seat's token plays that seat, through an outage, and a bad one only watches", async ({ embed, relay, api }) => {
  const { id, tokens } = await api("POST", "/games", { access: "private", first_player: 2 });
  const page = await embed(`<noughts-game game="${id}"></noughts-game>`);
  await set(page, { token: "nk_wrong" });
  await expect(alert(page)).toHaveText("Your sign-in was not accepted.");
  await expect(cell(page, 1, 1)).toBeDisabled();
  expect(await page.evaluate(() => globalThis.heard)).toContain("problem invalid_token");

  await set(page, { token: tokens[1].token });
  for (const readonly of [false, true, false]) {
    await set(page, { readonly });
    await expect(button(page, "Resign")).toHaveCount(readonly ? 0 : 1);
  }
  await expect(cell(page, 2, 2)).toBeEnabled();
  relay.cut();
  await cell(page, 2, 2).click();
  await expect(alert(page)).toContainText("Reconnecting");
  relay.recover();
  await expectBoard(page, "___", "_O_", "___");
  await expect(alert(page)).toHaveCount(0);
  await api("POST", `/games/${id}/resign`, {}, tokens[0].token);
  await set(page, { game: crypto.randomUUID(), token: null });
  await expect(alert(page)).toHaveText("This game is not here.");
});

test("it takes its words and its looks from its page, and passes axe", async ({ embed, api }) => {
  const { id } = await api("POST", "/games", { size: 7, moves: [25, 26], clock_seconds: 600 });
  const page = await embed(`<noughts-game game="${id}"></noughts-game>`, { viewport: { width: 360, height: 640 } });
  await expect(cell(page, 1, 1)).toBeEnabled();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: test.info().outputPath(`element-${colorScheme}.png`) });
    expect(await violations(page), colorScheme).toEqual([]);
  }
  await page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("noughts-game { --noughts-player-1: rgb(1, 2, 3) } noughts-game::part(cell last-move) { border-radius: 7px }");
    document.adoptedStyleSheets = [sheet];
  });
  await expect(cell(page, 4, 4)).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(cell(page, 4, 5)).toHaveCSS("border-radius", "7px");
  await set(page, { messages: { their_turn: "<b>{name}</b> ist am Zug", resign: "Aufgeben", empty: "leer" } });
  await expect(status(page)).toHaveText(`<b>${named("Player 1")}</b> ist am Zug`);
  await expect(button(page, "Aufgeben")).toBeVisible();
  await expect(cell(page, 1, 1)).toHaveAccessibleName(/leer/);
});

test("ten of them share one connection, and leave nothing behind", async ({ embed, relay, api }) => {
  const games = await Promise.all(Array.from({ length: 10 }, () => api("POST", "/games", { turn_seconds: 600 })));
  const countIntervals = () => {
    const { setInterval, clearInterval } = globalThis;
    const running = (globalThis.running = new Set());
    globalThis.setInterval = (...given) => [...running.add(setInterval(...given))].at(-1);
    globalThis.clearInterval = (id) => running.delete(id) && clearInterval(id);
  };
  const markup = games.map(({ id }) => `<noughts-game readonly game="${id}"></noughts-game>`).join("");
  const page = await embed(markup, { prepare: (blank) => blank.addInitScript(countIntervals) });
  await api("POST", `/games/${games[9].id}/moves`, { cell: 5 });
  await expect(cell(page, 2, 2).last()).toHaveText("X");
  await expect(button(page, "Resign")).toHaveCount(0);
  await expect.poll(relay.openStreams).toBe(1);
  await page.evaluate(() => document.querySelector("main").remove());
  await expect.poll(relay.openStreams).toBe(0);
  await expect.poll(() => page.evaluate(() => globalThis.running.size)).toBe(0);
});
