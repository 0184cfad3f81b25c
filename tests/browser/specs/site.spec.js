// Runs examples/site.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { request as forward } from "node:http";
import { createInterface } from "node:readline";
import { button, fillIn, winTopRow } from "../support/client.js";
import { local } from "../support/command.js";
import { expect, test } from "../support/fixtures.js";
import { JWT_FLAGS } from "../support/jwt.js";
import { serve, startNoughts } from "../support/server.js";

test("two users of the example site are matched, and the winner gets a point", async ({ visit }) => {
  // Each of the two servers needs the other's address before it has its own.
  const webhook = await serve((request, response) => {
    const onward = forward(`${url}/webhook`, { method: "POST", headers: request.headers }, (answer) => response.writeHead(answer.statusCode).end());
    // An event may come after the site has stopped.
    request.pipe(onward.on("error", () => response.destroy()));
  });
  const flags = { ...JWT_FLAGS, "--webhook-url": webhook.url, "--webhook-secret": `whsec_${btoa("x".repeat(32))}` };
  const noughts = await startNoughts({ ...flags, "--sign-up": "false", "--guests": "false" });
  const settings = Object.entries(flags).map(([flag, value]) => [`NOUGHTS${flag.slice(1).replaceAll("-", "_").toUpperCase()}`, value]);
  // From there, it finds its packages.
  cpSync(local("../../examples/site"), local("generated/site"), { recursive: true });
  const env = { ...Object.fromEntries(settings), NOUGHTS_URL: noughts.url, PORT: "0" };
  const site = spawn(process.execPath, [local("generated/site/site.mjs")], { env, stdio: ["ignore", "pipe", "inherit"] });
  const url = (await once(createInterface(site.stdout), "line"))[0].replace("listening on ", "");

  async function signIn(name, password) {
    const page = await visit(url, { others: [noughts.url] });
    await page.getByLabel("Name").waitFor();
    await fillIn(page, { Name: name, Password: password });
    await button(page, "Sign in").click();
    return page;
  }

  try {
    const pages = [await signIn("Adam", "one"), await signIn("<i>Ali</i>", "two")];
    await expect((await signIn("Adam", "two")).getByText("That name has another password.")).toBeVisible();
    for (const page of pages) await button(page, "Find a game").click();
    for (const page of pages) await expect(button(page, "Resign")).toBeVisible();
    await pages[0].reload();
    await expect(button(pages[0], "Resign")).toBeVisible();
    const [winner, loser] = (await pages[0].getByText("Your turn").count()) ? pages : pages.toReversed();
    await winTopRow(winner, loser);
    await expect(winner.getByText("points: 1")).toBeVisible();
    await expect(loser.getByText("points: 0")).toBeVisible();
    site.kill();
    await expect(winner.getByText("Your points cannot be read just now.")).toBeVisible();
  } finally {
    site.kill();
    webhook.stop();
    await noughts.stop();
  }
});
