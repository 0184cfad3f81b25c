import { expect, test } from "../support/fixtures.js";

test("Swagger UI creates a game, under a path prefix and with no outside request", async ({ visit, relay, api }) => {
  const page = await visit(`${relay.url}/docs`);
  await expect(page.getByText("This page cannot show a stream")).toBeVisible();
  const operation = page.locator("#operations-games-create_game");
  await operation.getByText("Create a game").click();
  await operation.getByRole("button", { name: "Try it out" }).click();
  await operation.getByRole("button", { name: "Execute" }).click();

  const answer = operation.locator(".live-responses-table .response");
  await expect(answer.locator(".response-col_status")).toHaveText("201");
  const { id } = JSON.parse(await answer.locator(".highlight-code code").textContent());
  expect(await api("GET", `/games/${id}`)).toMatchObject({ id, status: "in_progress" });
});

test("the picture marks the last move and the winning line", async ({ visit, server, api }) => {
  const { id } = await api("POST", "/games", { moves: [1, 2, 9, 3, 5].map((cell) => ({ cell })) });
  const page = await visit(`${server.url}/games/${id}/board.svg`);
  const movesUnder = (selector) => {
    const marks = [...document.querySelectorAll(selector)].map((mark) => mark.getBBox());
    const covers = (box, x, y) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
    const symbols = [...document.querySelectorAll("text")];
    return symbols.map(({ x, y }) => marks.some((box) => covers(box, x.baseVal[0].value, y.baseVal[0].value)));
  };
  expect(await page.evaluate(movesUnder, ".winning-line")).toEqual([true, false, true, false, true]);
  expect(await page.evaluate(movesUnder, ".last-move")).toEqual([false, false, false, false, true]);
});

test("the pages and the picture are confined", async ({ server, api }) => {
  const { id } = await api("POST", "/games");
  for (const path of ["/", "/docs", `/games/${id}/board.svg`]) {
    const headers = Object.fromEntries((await fetch(server.url + path)).headers);
    expect(headers, path).toMatchObject({ "x-content-type-options": "nosniff", "referrer-policy": "no-referrer" });
    expect(headers["content-security-policy"], path).toContain("default-src 'none'");
    expect(headers["content-security-policy"], path).not.toMatch(/unsafe|\*|http/);
  }
});

test("a second visit fetches none of the client's files, which are kept only under their own hash", async ({
  visit,
  relay,
  server,
}) => {
  const page = await visit(`${relay.url}/`);
  const script = `/${await page.locator("script").getAttribute("src")}`;
  await page.goto("about:blank");
  relay.failWith(502, /\.(js|css)$/);
  await page.goto(`${relay.url}/`);
  await expect(page.getByRole("heading", { name: "Your games" })).toBeVisible();
  expect(relay.refusals).toBe(0);

  const caching = async (path) => (await fetch(server.url + path)).headers.get("Cache-Control");
  expect(await caching(script)).toContain("immutable");
  for (const path of ["/", "/editions/0123/app.js", "/web/app.js"]) expect(await caching(path), path).toBe("no-cache");
});
