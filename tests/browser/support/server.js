import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";

/** Starts the binary under test on a free port, with nothing stored unless `flags` names a database. */
export async function startNoughts(flags) {
  const binary = process.env.NOUGHTS_BINARY;
  if (!binary) throw new Error("Set NOUGHTS_BINARY to the server's path, or use tests/browser/run.");
  // An empty environment keeps the developer's own NOUGHTS_* settings out.
  const options = { env: { PATH: process.env.PATH }, stdio: ["ignore", "ignore", "pipe"] };
  const child = spawn(binary, Object.entries({ "--port": "0", "--database-url": "memory", ...flags }).flat(), options);
  const exited = once(child, "exit");
  const log = [];
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stderr).on("line", (line) => {
      log.push(line);
      const listening = /listening url=(\S+)/.exec(line);
      if (listening) resolve(listening[1]);
    });
    exited.then(() => reject(new Error(`The server did not start:\n${log.join("\n")}`)), reject);
  });
  return {
    url,
    async stop(signal) {
      child.kill(signal);
      await exited;
    },
  };
}

/** Serves `handler` on a free loopback port, which makes it an origin of its own. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    http: server,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
