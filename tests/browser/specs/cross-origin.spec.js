import { expect, test } from "../support/fixtures.js";

/** Runs in the page. */
async function useApi(server) {
  const post = (path, body, headers) =>
    fetch(server + path, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": crypto.randomUUID(), ...headers },
      body: JSON.stringify(body),
    });
  const created = await post("/games", { access: "private" });
  const [path, tag] = [created.headers.get("Location"), created.headers.get("ETag")];
  const [first, second] = (await created.json()).tokens.map(({ token }) => ({ Authorization: `Bearer ${token}` }));

  const events = new EventSource(`${server}${path}/events`);
  const nextEvent = () => new Promise((onmessage, onerror) => Object.assign(events, { onmessage, onerror }));
  await nextEvent();
  const [event, moved] = await Promise.all([
    nextEvent(),
    post(`${path}/moves`, { cell: 5 }, { ...first, "If-Match": tag }),
  ]);
  const stale = await post(`${path}/moves`, { cell: 1 }, { ...second, "If-Match": tag });
  const taken = await post(`${path}/moves`, { cell: 5 }, second);
  return {
    tag,
    moved: [moved.status, moved.headers.get("ETag")],
    event: [event.lastEventId, JSON.parse(event.data).board[1][1]],
    stale: [stale.status, (await stale.json()).code],
    taken: [taken.status, (await taken.json()).code],
    hidden: ["Date", "X-Request-Id"].filter((name) => !taken.headers.has(name)),
  };
}

test("a page on another origin uses tags, tokens, errors and events", async ({ visit, server, hostElsewhere }) => {
  const page = await visit(hostElsewhere("<title>Elsewhere</title>"));
  expect(await page.evaluate(useApi, server.url)).toEqual({
    tag: '"1"',
    moved: [200, '"2"'],
    event: ["2", "X"],
    stale: [412, "version_mismatch"],
    taken: [409, "cell_occupied"],
    hidden: [],
  });
});

test.describe("with a list of origins", () => {
  test.use({ serverFlags: { "--cors-origins": "https://games.example" } });

  test("a page on any other is kept out", async ({ visit, server, hostElsewhere }) => {
    const page = await visit(hostElsewhere("<title>Elsewhere</title>"));
    await expect(page.evaluate(useApi, server.url)).rejects.toThrow("Failed to fetch");
  });
});
