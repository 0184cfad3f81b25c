import { request as forward } from "node:http";
import { serve } from "./server.js";

const PREFIX = "/some/prefix";

/** A reverse proxy that serves `upstream` under a path prefix, and is as bad a network as it is told to be. */
export async function startRelay(upstream) {
  const streams = new Set();
  const connections = new Set();
  const dead = new WeakSet();
  let outage;
  let isSwallowing = false;
  let delays = [];
  let losing;
  let password;

  const server = await serve(async (request, response) => {
    const fail = (status, headers) =>
      response.writeHead(status, { "Content-Type": "text/html", ...headers }).end("<h1>Proxy error</h1>");
    const line = `${request.method} ${request.url.slice(PREFIX.length).split("?")[0]}`;
    const delay = async (leg) => {
      for (const held of delays.filter((rule) => rule.leg === leg && rule.pattern.test(line))) await held.add();
    };
    if (isSwallowing) dead.add(request.socket);
    if (dead.has(request.socket)) return;
    if (!request.url.startsWith(`${PREFIX}/`)) {
      relay.strays.push(request.url);
      return fail(404);
    }
    if (password && request.headers.authorization !== `Basic ${btoa(password)}`) {
      return fail(401, { "WWW-Authenticate": 'Basic realm="games"' });
    }
    if (outage?.pattern.test(line)) {
      relay.refusals++;
      return outage.status ? fail(outage.status) : response.destroy();
    }

    await delay("request");
    if (response.destroyed) return;
    if (line.endsWith("/events")) streams.add(response);
    const options = { method: request.method, headers: request.headers, agent: false };
    const onward = forward(upstream + request.url.slice(PREFIX.length), options, async (answer) => {
      if (losing?.test(line)) {
        losing = undefined;
        return fail(502);
      }
      await delay("answer");
      if (dead.has(request.socket)) return;
      response.writeHead(answer.statusCode, { ...answer.headers, connection: "keep-alive" }).flushHeaders();
      answer.on("data", (chunk) => dead.has(request.socket) || response.write(chunk));
      answer.on("end", () => dead.has(request.socket) || response.end());
    });
    onward.on("error", () => response.destroy());
    response.on("close", () => {
      streams.delete(response);
      onward.destroy();
    });
    request.pipe(onward);
  });
  server.http.keepAliveTimeout = 0;
  server.http.on("connection", (socket) => connections.add(socket.on("close", () => connections.delete(socket))));

  /** Holds back that leg of what matches, until `release`. */
  function hold(leg, pattern) {
    const [reached, released] = [deferred(), deferred()];
    const rule = { leg, pattern, add: () => (reached.resolve(), released.promise) };
    delays.push(rule);
    return {
      reached: reached.promise,
      release() {
        delays = delays.filter((other) => other !== rule);
        released.resolve();
      },
    };
  }

  // A pattern is tested on the method and path, as in `POST /games`.
  const relay = {
    url: server.url + PREFIX,
    stop: server.stop,
    /** Requests that left out the prefix. */
    strays: [],
    refusals: 0,
    openStreams: () => streams.size,
    /** Drops the event streams, and answers `status` to what matches until `recover`. */
    failWith(status, pattern = /./) {
      outage = { status, pattern };
      for (const stream of streams) stream.destroy();
    },
    /** The same, but breaks the connection instead of answering. */
    cut: (pattern) => relay.failWith(undefined, pattern),
    /** Every connection that is open, or is used before `recover`, carries nothing ever again, and is not closed. */
    swallow() {
      isSwallowing = true;
      for (const socket of connections) dead.add(socket);
    },
    recover: () => ([outage, isSwallowing] = [undefined, false]),
    /** The next request that matches is carried out, but its sender gets a 502. */
    loseAnswer: (pattern) => (losing = pattern),
    holdRequests: (pattern) => hold("request", pattern),
    holdAnswers: (pattern) => hold("answer", pattern),
    askForPassword: (user, secret) => (password = `${user}:${secret}`),
  };
  return relay;
}

function deferred() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
