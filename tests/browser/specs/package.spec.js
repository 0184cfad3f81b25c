// The tarball from `npm pack`, installed in an empty project.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { button, cell, expectBoard, play } from "../support/client.js";
import { local, run } from "../support/command.js";
import { expect, test } from "../support/fixtures.js";
import { serve } from "../support/server.js";

let cwd;
const write = (name, text) => writeFileSync(join(cwd, name), text);
const tool = (name, ...args) => run(local(`node_modules/.bin/${name}`), args, { cwd });

test.beforeAll(async () => {
  cwd = mkdtempSync(join(tmpdir(), "noughts-package-"));
  write("package.json", '{ "type": "module" }');
  const tarball = (await run("npm", ["pack", "--silent", local("../../src/web/client")], { cwd })).trim();
  const react = ["react", "react-dom"].map((name) => local(`node_modules/${name}`));
  await run("npm", ["install", "--offline", "--no-audit", "--ignore-scripts", tarball, ...react], { cwd });
});
test.afterAll(() => rmSync(cwd, { recursive: true }));

test("the guide's script runs in Node, and is strict TypeScript", async ({ server }) => {
  const guide = readFileSync(local("../../docs/front-end.md"), "utf8");
  const script = guide.split("```js\n")[1].split("```")[0].replace("http://localhost:8080", server.url);
  write("guide.js", `import "noughts/element";\n${script}`);
  expect(await run(process.execPath, ["guide.js"], { cwd })).toBe("cell_occupied\nwon Adam\n");

  write("guide.ts", script);
  write("wrong.ts", `
    import { Noughts, type Game } from "noughts";
    import "noughts/element";
    const noughts = new Noughts({ token: async () => "token" });
    const game: Game = await noughts.getGame("id");
    const board = document.createElement("noughts-game");
    board.token = () => localStorage.getItem("token");
    board.game = undefined;
    board.addEventListener("finish", (event) => event.detail.winner?.name);
    // @ts-expect-error: there is no such field.
    noughts.createGame({ sise: 4 });
    // @ts-expect-error: there is no such status.
    noughts.listGames({ status: "paused" });
    // @ts-expect-error: nobody may be to move.
    game.turn.name;
    // @ts-expect-error: a list's games have no board.
    for await (const listed of noughts.listGames()) listed.board;
  `);
  await tool("tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "guide.ts", "wrong.ts");

  await run("npm", ["install", "--offline", "--no-audit", "--ignore-scripts", local("node_modules/@types/react")], { cwd });
  write("app.tsx", `import type {} from "noughts/react"; export default <noughts-game game="id" onfinish={(event) => event.detail.id} />;`);
  await tool("tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--jsx", "react-jsx", "app.tsx");
});

test("the element is built by Vite, and lives inside React", async ({ visit, relay, api }) => {
  const { id, tokens } = await api("POST", "/games", { access: "private", computer: "easy" });
  write("index.html", '<!doctype html><title>A site</title><div id="app"></div><script type="module" src="app.js"></script>');
  write("app.js", `
    import "noughts/element";
    import { createElement as h, StrictMode, useState } from "react";
    import { createRoot } from "react-dom/client";
    function App() {
      const [isShown, setShown] = useState(true);
      const [version, setVersion] = useState(0);
      const props = { url: "${relay.url}", game: "${id}", token: () => "${tokens[0].token}", messages: { resign: "Give up" } };
      const game = h("noughts-game", { ...props, onchange: (event) => setVersion(event.detail.version) });
      return h("main", null, h("button", { onClick: () => setShown(!isShown) }, "Toggle"), h("output", null, version), isShown && game);
    }
    createRoot(document.getElementById("app")).render(h(StrictMode, null, h(App)));
  `);
  await tool("vite", "build");
  const site = await serve(({ url }, response) => {
    const [file, type] = url.endsWith(".js") ? [url, "text/javascript"] : ["index.html", "text/html"];
    response.writeHead(200, { "Content-Type": type }).end(readFileSync(join(cwd, "dist", file)));
  });
  try {
    const page = await visit(site.url, { others: [relay.url] });
    await play(page, 2, 2);
    await expect(page.locator("output")).toHaveText("2");
    // A render, with its new token function, has not made the board anew.
    await expect(cell(page, 2, 2)).toBeFocused();
    await button(page, "Toggle").click();
    await expect.poll(relay.openStreams).toBe(0);
    await expectBoard(page);
    await button(page, "Toggle").click();
    await expect(button(page, "Give up")).toBeVisible();
  } finally {
    site.stop();
  }
});

test("the two files that the server serves are under 25 KB gzipped together", async ({ server }) => {
  const size = async (name) => gzipSync(await (await fetch(`${server.url}/client/${name}.js`)).text()).length;
  const sizes = [await size("noughts"), await size("element")];
  expect(Math.min(...sizes)).toBeGreaterThan(3000);
  expect(sizes[0] + sizes[1]).toBeLessThan(25_000);
});
