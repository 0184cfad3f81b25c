// Runs the code in docs/front-end.md, changing only the server's address.

import { readFileSync, writeFileSync } from "node:fs";
import { fillIn, heading } from "../support/client.js";
import { local, run } from "../support/command.js";
import { expect, test } from "../support/fixtures.js";

function listing(language, server, number = 1) {
  const guide = readFileSync(local("../../docs/front-end.md"), "utf8");
  const code = guide.split(`\`\`\`${language}\n`)[number].split("```")[0];
  const aimed = code.replace("http://localhost:8080", server.url);
  expect(aimed).toContain(server.url);
  return aimed;
}

test("the guide's page plays a game in two tabs", async ({ visit, server, hostElsewhere }) => {
  const host = await visit(hostElsewhere(listing("html", server)));
  const [guest] = await Promise.all([host.context().waitForEvent("page"), host.getByRole("link").click()]);
  await guest.getByRole("button").first().click();
  await expect(guest.getByRole("alert")).toContainText("Player 1's turn");
  await host.reload();

  for (const [turn, index] of [0, 3, 1, 4, 2].entries()) {
    const page = turn % 2 ? guest : host;
    await expect(heading(page)).toHaveText("Your turn");
    await page.getByRole("button").nth(index).click();
    await expect(page.getByRole("button").nth(index)).not.toBeEmpty();
  }
  for (const page of [host, guest]) await expect(heading(page)).toHaveText("Player 1 wins");
});

test("the guide's list shows a player's games from one stream", async ({ visit, relay, api, signUp, hostElsewhere }) => {
  const [adam, ali] = [await signUp("Adam"), await signUp("<b>Ali</b>")];
  const first = await api("POST", "/games", {}, adam.key);
  const page = await visit(hostElsewhere(listing("html", relay, 2)), { others: [relay.url] });
  const entries = page.getByRole("listitem");
  await fillIn(page, { Key: adam.key });
  await page.getByRole("button").click();
  await expect(entries).toHaveText(["Adam: waiting"]);

  await api("POST", `/games/${first.id}/players`, {}, ali.key);
  const second = await api("POST", "/games", { opponent: adam.id }, ali.key);
  await expect(entries).toHaveText(["Adam v <b>Ali</b>: your turn", "<b>Ali</b>: waiting"]);
  await api("DELETE", `/games/${second.id}`, undefined, ali.key);
  await expect(entries).toHaveCount(1);
  expect(relay.openStreams()).toBe(1);

  relay.swallow();
  await api("POST", `/games/${first.id}/resign`, {}, ali.key);
  relay.recover();
  await expect(entries).toHaveText(["Adam v <b>Ali</b>: Adam won"], { timeout: 60_000 });
  await expect(page.getByRole("status")).toBeEmpty();
});

test("the guide's TypeScript compiles strictly and plays a move", async ({ server }) => {
  writeFileSync(local("generated/guide.ts"), listing("ts", server));
  const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--outDir", local("generated/built")];
  await run(local("node_modules/.bin/tsc"), [...flags, local("generated/guide.ts")]);
  expect(await run(process.execPath, [local("generated/built/guide.js")])).toContain("Adam to play, after 2 moves");
});
