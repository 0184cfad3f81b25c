// The main jobs, in the engine that every iPhone uses.

import { expect, test as base } from "../support/fixtures.js";
import { startWebKit } from "../support/webkit.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async webkit({}, use) {
    const webkit = await startWebKit();
    await use(webkit);
    webkit.stop();
  },
});

test("in WebKit, a newcomer plays the computer, a friend and a stranger, and reviews a game", async ({ webkit, server, api }) => {
  const { press, waitFor, evaluate } = webkit;
  const gamePath = () => evaluate(() => location.hash.slice(1));
  await webkit.goto(server.url);
  expect(await evaluate(() => navigator.vendor)).toContain("Apple");
  await webkit.type("#new-game [name=name]", "Adam");
  await press("Start game");
  await press("Row 2, column 2:");
  await press("Hint");
  await waitFor("#news", "Try row");
  await press("Resign");
  await press("Review");
  await waitFor("figcaption", "Expected score");

  await press("Games");
  await press("With a friend");
  await press("Start game");
  await waitFor("h1", "Waiting for a player");
  const { tokens } = await api("POST", `${await gamePath()}/players`, { name: "Ali" });
  for (const column of [1, 2, 3]) {
    await press(`Row 1, column ${column}:`);
    await waitFor("button", `column ${column}: X`);
    if (column < 3) await api("POST", `${await gamePath()}/moves`, { row: 2, column }, tokens[0].token);
    if (column === 1) await webkit.reload();
  }
  await waitFor("h1", "You win");

  await press("New game");
  await press("Classic");
  const { id } = await api("POST", "/seeks", { clock_seconds: 60 });
  await waitFor(".countdown");
  expect(await gamePath()).toBe(`/games/${id}`);
});

test("in WebKit, the element plays on another origin's page", async ({ webkit, server, api, hostElsewhere }) => {
  const { id, tokens } = await api("POST", "/games", { access: "private" });
  const early = `<script>document.querySelector("noughts-game").token = "${tokens[0].token}"</script>`;
  await webkit.goto(hostElsewhere(`<script type="module" src="${server.url}/client/element.js"></script><noughts-game game="${id}"></noughts-game>${early}`));
  await webkit.press("Row 2, column 2:");
  await webkit.waitFor("button", "column 2: X");
  await api("POST", `/games/${id}/resign`, {}, tokens[1].token);
  await webkit.waitFor("[part=status]", "You win by resignation");
});
