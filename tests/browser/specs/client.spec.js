// The JavaScript client, in Node, against the real server.

import { readFileSync } from "node:fs";
import { ServerClock } from "../../../src/web/client/net/clock.js";
import { Noughts, Problem } from "../../../src/web/client/noughts.js";
import { local } from "../support/command.js";
import { expect, test } from "../support/fixtures.js";
import { jwt, JWT_FLAGS } from "../support/jwt.js";
import { startNoughts } from "../support/server.js";

const WEBHOOK = { "--webhook-secret": `whsec_${btoa("x".repeat(32))}`, "--admin-key": "admin" };
const next = async (games) => (await games.next()).value;
const refusal = (call) => call.then(() => undefined, (error) => error);

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

test.use({ serverFlags: { ...JWT_FLAGS, "--think-ms": "50" } });

test("every route of the API has a method that succeeds", async ({ hostElsewhere }) => {
  const { url, stop } = await startNoughts({ ...WEBHOOK, "--webhook-url": hostElsewhere("") });
  const { paths } = JSON.parse(readFileSync(local("../../docs/openapi.json"), "utf8"));
  const routes = Object.entries(paths).flatMap(([path, methods]) => Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`));
  // The two pages, and one game's stream, whose work `/events` does.
  const unused = new Set(routes.filter((route) => !["GET /", "GET /docs", "GET /games/{id}/events"].includes(route)));
  const { fetch } = globalThis;
  globalThis.fetch = async (address, init) => {
    const [response, asked] = [await fetch(address, init), `${init.method} ${new URL(address).pathname}`];
    if (response.ok) unused.delete(routes.find((route) => new RegExp(`^${route.replace(/{\w+}/g, "[\\da-f-]+")}$`).test(asked)));
    return response;
  };
  try {
    const [anybody, admin] = [new Noughts({ url }), new Noughts({ url, token: "admin" })];
    const [first, second, third] = await Promise.all(["Adam", "Ali", "Bo"].map((name) => anybody.createAccount({ name })));
    const [adam, ali] = [first, second].map(({ key }) => new Noughts({ url, token: key }));

    const { id } = await adam.createGame({ size: 5 });
    await ali.joinGame(id);
    expect([await adam.seatIn(id), await ali.seatIn(id), await adam.seatIn(id, { token: third.key })]).toEqual([1, 2, undefined]);
    await adam.move(id, "c3");
    for (const method of ["undo", "draw", "clearOffer", "getGame", "getMoves", "getPresence", "analyseGame"]) await adam[method](id);
    await adam.say(id, "hello");
    for (const games of [adam.follow(id), adam.followMine()]) for await (const game of games) if (game.id === id) break;
    await ali.resign(id);
    await Promise.all([adam.reviewGame(id), adam.analyse({ moves: [5] }), adam.exportGame(id, "psq"), adam.rematch(id)]);
    expect(await adam.drawBoard(id, { ply: 0 })).toContain("<svg");
    const copy = await anybody.importGame(await adam.exportGame(id, "sgf"), { metadata: { room: "7" } });
    expect(copy).toMatchObject({ rows: 5, metadata: { room: "7" } });
    await anybody.deleteGame(copy);
    await Promise.all([admin.renamePlayer(id, 1, "A"), admin.voidGame(id)]);
    const [paired] = await Promise.all([adam.seek(), ali.seek()]);
    await adam.abort(paired.id);

    const cup = (await adam.createTournament({ games_per_pair: 1 })).id;
    for (const { key } of [first, second, third]) await adam.enterTournament(cup, {}, { token: key });
    await adam.takePlayerOut(cup, third.id);
    await adam.startTournament(cup);
    const [game] = await all(adam.listTournamentGames(cup));
    await adam.finishTournament(cup);
    await ali.leaveTournament(cup);
    await ali.resign(game.id);
    await adam.correctResult(cup, game.id, "draw");
    for (const table of ["standings", "games"]) await adam.exportTournament(cup, table);
    await adam.getTournament(cup);
    await adam.deleteTournament(cup);

    const lists = ["listGames", "listMyGames", "listBlocks", "listSeeks", "getLeaderboard", "listLeaderboards", "listTournaments"];
    for (const list of [...lists, "listMyTournaments"]) await all(adam[list]());
    expect(await all(admin.findAccounts({ limit: 1 }))).toHaveLength(3);
    await admin.readFeed({ wait: 5 });
    expect((await all(admin.readFeed({ limit: 1 }))).map(({ type }) => type)).toContain("game.finished");
    for (const method of ["block", "unblock", "getAccount"]) await adam[method](second.id);
    await Promise.all([adam.getVersus(first.id, second.id), adam.getMe(), adam.renameMe("Eve"), adam.getCapabilities()]);
    await Promise.all([admin.getMetrics(), admin.getOpenApi(), admin.testWebhook(), ...["healthz", "readyz", "readyz/reads"].map((name) => admin.probe(name))]);
    await admin.changeAccount(third.id, { suspended: true });
    await admin.replaceAccountKey(third.id);
    await admin.deleteAccount(third.id);
    await adam.deleteMe({ token: (await adam.replaceMyKey()).key });
    expect([...unused]).toEqual([]);
  } finally {
    globalThis.fetch = fetch;
    await stop();
  }
});

test("a refusal is a Problem, and a mistake is named", async ({ server, relay }) => {
  const noughts = new Noughts({ url: `${server.url}/` });
  const { id } = await noughts.createGame({ moves: [5] });
  const taken = await refusal(noughts.move(id, { cell: 5 }));
  expect(taken).toBeInstanceOf(Problem);
  expect(taken).toMatchObject({ status: 409, code: "cell_occupied", message: expect.stringContaining("is taken") });
  expect(await refusal(noughts.createGame({ size: 99 }))).toMatchObject({ errors: [{ pointer: "/size", reason: "range" }] });
  for (const bad of [undefined, "", "..", {}]) await expect(async () => noughts.takePlayerOut(id, bad)).rejects.toThrow("is not an id");
  for (const url of [undefined, "localhost:8080"]) expect(() => new Noughts({ url })).toThrow("Give the server's url");
  for (const token of ["two\nlines", { token: "a" }, () => Promise.reject(new Error("signed out"))]) {
    for (const call of [() => noughts.getMe({ token }), () => next(noughts.follow(id, { token }))]) {
      expect(await refusal(call())).toMatchObject({ code: "no_token" });
    }
  }
  expect(() => new Noughts({ url: server.url, key: "nk_" })).toThrow('"key" is not an option');
  await expect(noughts.createGame({}, { key: "nk_" })).rejects.toThrow('"key" is not an option');
  await expect(noughts.move(id, 1, "a token")).rejects.toThrow('"string" is not an option');
  await expect(next(noughts.follow("nonsense"))).rejects.toMatchObject({ code: "game_not_found" });
  await expect(next(noughts.followMine())).rejects.toMatchObject({ code: "token_required" });

  relay.failWith(404);
  const lost = new Noughts({ url: relay.url, retrySeconds: 0.2 });
  for (const problem of await Promise.all([lost.getGame(id), next(lost.follow(id))].map(refusal))) {
    expect(problem).toMatchObject({ code: "no_answer", detail: expect.stringContaining("other than noughts") });
  }
});

test("a change whose answer is lost is made once, and trouble is reported while it lasts", async ({ relay }) => {
  const troubles = [];
  const noughts = new Noughts({ url: relay.url, onTrouble: (problem) => troubles.push(problem?.status) });
  const { id } = await noughts.createGame();
  relay.loseAnswer(/moves$/);
  expect((await noughts.move(id, { cell: 5 })).moves).toHaveLength(1);
  relay.loseAnswer(/^DELETE/);
  await noughts.deleteGame(id);
  expect(troubles).toEqual([502, undefined, 502, undefined]);
  expect(await refusal(noughts.deleteGame(id))).toMatchObject({ code: "game_not_found" });
});

test("given a game, a change is made only in that position", async ({ server }) => {
  const noughts = new Noughts({ url: server.url });
  const seen = await noughts.createGame();
  await noughts.say(seen.id, "hello");
  await noughts.move(seen, 5);
  expect(await refusal(noughts.move(seen, { cell: 1 }))).toMatchObject({ code: "version_mismatch" });
});

test("a signal ends a call that is being repeated, and a loop", async ({ relay }) => {
  const noughts = new Noughts({ url: relay.url });
  const [{ id }, controller] = [await noughts.createGame(), new AbortController()];
  const { signal } = controller;
  const followed = all(noughts.follow(id, { signal }));
  await expect.poll(relay.openStreams).toBe(1);
  relay.failWith(502, /seeks/);
  const sought = refusal(noughts.seek({}, { signal }));
  await expect.poll(() => relay.refusals).toBeGreaterThan(1);
  controller.abort();
  expect([(await sought).name, (await followed).length]).toEqual(["AbortError", 1]);
  await expect.poll(relay.openStreams).toBe(0);
});

test("a fresh token is picked up by a retry and by a stream", async ({ server }) => {
  let token = jwt("Adam", -60);
  const noughts = new Noughts({ url: server.url, token: async (refused) => (token = refused ? jwt("Adam", -27) : token) });
  const { id } = await noughts.createGame({ computer: "easy" });
  const [games, first] = [noughts.followMine(), token];
  expect(await next(games)).toMatchObject({ id, version: 1 });
  await expect.poll(() => token).not.toBe(first);
  await new Noughts({ url: server.url, token: jwt("Adam") }).resign(id);
  expect(await next(games)).toMatchObject({ id, status: "won" });
  await games.return();
});

test("many games share one connection, and each comes in order, once, until it is gone", async ({ server, relay }) => {
  const [noughts, other] = [relay, server].map(({ url }) => new Noughts({ url }));
  const ids = await Promise.all(Array.from({ length: 20 }, async () => (await other.createGame()).id));
  const gone = [];
  const loops = ids.map((id) => all(noughts.follow(id.toUpperCase(), { onGone: (one) => gone.push(one) })));
  await expect.poll(relay.openStreams).toBe(1);

  const late = relay.holdAnswers(/moves$/);
  const moved = noughts.move(ids[0], { cell: 1 });
  await late.reached;
  await other.move(ids[0], { cell: 2 });
  await noughts.getGame(ids[0]);
  late.release();
  await moved;
  relay.cut();
  relay.recover();
  await expect.poll(relay.openStreams).toBe(1);
  for (const id of ids) await other.deleteGame(id);
  const versions = (await Promise.all(loops))[0].map(({ version }) => version);
  expect(versions).toEqual([1, 2, 3].filter((version) => version === 3 || versions.includes(version)));
  expect(gone.toSorted()).toEqual(ids.toSorted());
  await expect.poll(relay.openStreams).toBe(0);
  await expect(next(noughts.follow(Array.from({ length: 201 }, () => crypto.randomUUID())))).rejects.toThrow("At most 200");
});

test("an account's games that begin and end during an outage are brought", async ({ server, relay }) => {
  const [noughts, other] = [relay, server].map(({ url }) => new Noughts({ url, token: jwt("Adam") }));
  const [old, games] = [await other.createGame({ computer: "easy" }), noughts.followMine()];
  await next(games);
  relay.cut();
  const brief = await other.createGame({ computer: "easy" });
  for (const { id } of [old, brief]) await other.resign(id);
  relay.recover();
  const ended = [await next(games), await next(games)];
  expect(ended.map(({ id, status }) => [id, status]).toSorted()).toEqual([[old.id, "won"], [brief.id, "won"]].toSorted());
  await games.return();
});

test("one wrong Date does not move the clock, and pings put a wrong first one right", () => {
  const stamp = (aheadMs) => new Date(Date.now() + aheadMs).toISOString();
  const [steady, misled] = [new ServerClock(), new ServerClock()];
  for (const aheadMs of [0, 30_000, 0, -30_000]) {
    steady.note(stamp(aheadMs));
    expect(steady.aheadMs).toBe(0);
  }
  misled.note(stamp(30_000));
  expect(misled.aheadMs).toBeGreaterThan(20_000);
  for (const aheadMs of [0, 0]) misled.note(stamp(aheadMs));
  expect(misled.aheadMs).toBeLessThanOrEqual(1000);
});
