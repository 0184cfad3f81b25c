// Runs the code in docs/front-end.md, changing only the server's address.

import { readFileSync, writeFileSync } from "node:fs";
import { heading } from "../support/client.js";
import { local, run } from "../support/command.js";
import { expect, test } from "../support/fixtures.js";

function listing(language, server) {
  const guide = readFileSync(local("../../docs/front-end.md"), "utf8");
  const code = guide.split(`\`\`\`${language}\n`)[1].split("```")[0];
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

test("the guide's TypeScript compiles strictly and plays a move", async ({ server }) => {
  writeFileSync(local("generated/guide.ts"), listing("ts", server));
  const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--outDir", local("generated/built")];
  await run(local("node_modules/.bin/tsc"), [...flags, local("generated/guide.ts")]);
  expect(await run(process.execPath, [local("generated/built/guide.js")])).toContain("Adam to play, after 2 moves");
});
