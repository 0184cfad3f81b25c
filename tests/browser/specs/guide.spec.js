// Runs the code in the manual, changing only the server's address.

import { readFileSync, writeFileSync } from "node:fs";
import { play } from "../support/client.js";
import { local, run } from "../support/command.js";
import { expect, test } from "../support/fixtures.js";
import { jwt, JWT_FLAGS } from "../support/jwt.js";

function listing(page, language, server) {
  const guide = readFileSync(local(`../../docs/${page}.md`), "utf8");
  const code = guide.split(`\`\`\`${language}\n`)[1].split("```")[0];
  const aimed = code.replaceAll("http://localhost:8080", server.url);
  expect(aimed).toContain(server.url);
  return aimed;
}

test.use({ serverFlags: JWT_FLAGS });

test("the guide's ten lines let a signed-in user play", async ({ visit, server, hostElsewhere }) => {
  const html = listing("front-end", "html", server);
  expect(html.trim().split("\n").length).toBeLessThanOrEqual(10);
  const prepare = (blank) => blank.route("**/token", (route) => route.fulfill({ body: jwt("Adam") }));
  const page = await visit(hostElsewhere(html), { prepare });
  await play(page, 2, 2);
  await expect(page.getByRole("listitem")).toHaveText([/Adam/, /Computer/]);
});

test("the guide's TypeScript compiles strictly and plays a move", async ({ server }) => {
  writeFileSync(local("generated/guide.ts"), listing("clients", "ts", server));
  const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--outDir", local("generated/built")];
  await run(local("node_modules/.bin/tsc"), [...flags, local("generated/guide.ts")]);
  expect(await run(process.execPath, [local("generated/built/guide.js")])).toContain("Adam to play, after 2 moves");
});
