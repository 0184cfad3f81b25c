import { request as forward } from "node:http";
import { serve } from "./server.js";

const PREFIX = "/some/prefix";

/** A reverse proxy that serves `upstream` under a path prefix, and fails when told to. */
export async function startProxy(upstream) {
  const streams = new Set();
  let outage;
  let answersToLose = 0;

  const server = await serve((request, response) => {
    const fail = (status) => response.writeHead(status, { "Content-Type": "text/html" }).end("<h1>Proxy error</h1>");
    if (!request.url.startsWith(`${PREFIX}/`)) {
      proxy.strays.push(request.url);
      return fail(404);
    }
    if (outage?.paths.test(request.url)) {
      proxy.refusals++;
      return fail(outage.status);
    }
    if (request.url.endsWith("/events")) streams.add(response);
    const options = { method: request.method, headers: request.headers, agent: false };
    const onward = forward(upstream + request.url.slice(PREFIX.length), options, (answer) => {
      if (request.method === "POST" && answersToLose > 0) {
        answersToLose--;
        return fail(502);
      }
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    onward.on("error", () => response.destroy());
    response.on("close", () => {
      streams.delete(response);
      onward.destroy();
    });
    request.pipe(onward);
  });

  const proxy = {
    url: server.url + PREFIX,
    stop: server.stop,
    /** Requests that left out the prefix. */
    strays: [],
    refusals: 0,
    openStreams: () => streams.size,
    /** Drops the event streams, and answers `status` for those paths until `recover`. */
    failWith(status, paths = /./) {
      outage = { status, paths };
      for (const stream of streams) stream.destroy();
    },
    recover: () => (outage = undefined),
    /** The next POST is carried out, but its sender gets a 502. */
    loseNextAnswer: () => answersToLose++,
  };
  return proxy;
}
