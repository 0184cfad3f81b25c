// The site's backend. All that it does for noughts is to sign tokens and to receive the webhook.

import { randomUUID, scryptSync, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { SignJWT } from "jose";
import { Webhook } from "standardwebhooks";

/** @import { IncomingMessage, ServerResponse } from "node:http" */
/** @typedef {{ id: string, name: string, hash: Buffer, points: number }} User */

const LONGEST_BODY = 16_384;
const MOST_USERS = 1000;

/** @param {string} name */
function setting(name) {
  if (!process.env[name]) throw new Error(`Set ${name}: see README.md.`);
  return process.env[name];
}

const [url, issuer, audience, secret] = ["URL", "JWT_ISSUER", "JWT_AUDIENCE", "JWT_SECRET"].map((name) => setting(`NOUGHTS_${name}`));
const webhook = new Webhook(setting("NOUGHTS_WEBHOOK_SECRET"));
const POLICY = `default-src 'none'; script-src 'self' ${new URL(url).origin}; connect-src 'self' ${new URL(url).origin}`;

/** @type {Map<string, User & { session: string }>} */
const users = new Map();
/** An event may come twice. A real site saves its id in the transaction that gives the point. */
const seenEvents = new Set();

/** @param {IncomingMessage} request */
const userOf = (request) => [...users.values()].find(({ session }) => request.headers.cookie?.split("; ").includes(`session=${session}`));

/** @type {(response: ServerResponse, type: string, body: string | Buffer) => void} */
const send = (response, type, body) =>
  response.writeHead(200, { "Content-Type": `${type}; charset=utf-8`, "Content-Security-Policy": POLICY }).end(body);

/** @type {Record<string, (request: IncomingMessage, response: ServerResponse, body: string) => unknown>} */
const ROUTES = {
  "GET /": (_, response) => send(response, "text/html", readFileSync(new URL("index.html", import.meta.url))),
  "GET /page.js": (_, response) => send(response, "text/javascript", readFileSync(new URL("page.js", import.meta.url))),

  // A name's first use registers it.
  "POST /sign-in"(_, response, body) {
    const form = new URLSearchParams(body);
    const [name, password] = [form.get("name")?.trim(), form.get("password")];
    if (!name || !password) throw new Error("Give a name and a password.");
    if (!users.has(name)) {
      if (users.size >= MOST_USERS) throw new Error("This site is full.");
      const id = randomUUID();
      users.set(name, { id, name, hash: scryptSync(password, id, 32), session: randomUUID(), points: 0 });
    }
    const { id, hash, session } = /** @type {User & { session: string }} */ (users.get(name));
    if (!timingSafeEqual(hash, scryptSync(password, id, 32))) throw new Error("That name has another password.");
    response.writeHead(303, { Location: "/", "Set-Cookie": `session=${session}; HttpOnly; SameSite=Strict` }).end();
  },

  async "GET /session"(request, response) {
    const user = userOf(request);
    const claims = user && new SignJWT({ sub: user.id, name: user.name, iss: issuer, aud: audience });
    const token = await claims?.setProtectedHeader({ alg: "HS256" }).setExpirationTime("10m").sign(Buffer.from(secret));
    send(response, "application/json", JSON.stringify({ url, token, name: user?.name, points: user?.points }));
  },

  "POST /webhook"(request, response, body) {
    const { id, type, data } = webhook.verify(body, request.headers);
    if (type === "game.finished" && data.rated && !seenEvents.has(id)) {
      seenEvents.add(id);
      const winner = data.players.find((player) => player.number === data.winner);
      for (const user of users.values()) if (user.id === winner?.external_id) user.points++;
    }
    response.writeHead(204).end();
  },
};

const server = createServer(async (request, response) => {
  const route = ROUTES[`${request.method} ${request.url}`];
  if (!route) return response.writeHead(404).end();
  try {
    let body = "";
    for await (const text of request.setEncoding("utf8")) {
      if ((body += text).length > LONGEST_BODY) throw new Error("That is too long.");
    }
    await route(request, response, body);
  } catch (error) {
    response.writeHead(400, { "Content-Type": "text/plain; charset=utf-8" }).end(error.message);
  }
});
server.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () => console.log(`listening on http://127.0.0.1:${server.address().port}`));
