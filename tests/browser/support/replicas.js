import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { local, run } from "./command.js";
import { serve, startNoughts } from "./server.js";

/** Runs `use` against `deploy/nginx.conf`, before two replicas on a throwaway PostgreSQL. */
export async function withReplicas(use) {
  const [database, files] = ["postgres", "nginx"].map((name) => mkdtempSync(join(tmpdir(), `noughts-${name}-`)));
  const postgres = (action) => run(local("../../scripts/postgres"), [action, database]);
  const replicas = [];
  let nginx;
  try {
    const url = /postgres:\/\/\S+/.exec(await postgres("start"))[0];
    const start = (port) => startNoughts({ "--database-url": url, "--port": port, "--trusted-proxies": "127.0.0.1" });
    replicas.push(await start("0"));
    replicas.push(await start("0"));
    nginx = await startNginx(replicas, files);
    await use({
      url: nginx.url,
      kill: (index) => replicas[index].stop("SIGKILL"),
      restart: async (index) => (replicas[index] = await start(new URL(replicas[index].url).port)),
    });
  } finally {
    await Promise.all([nginx, ...replicas].map((server) => server?.stop("SIGKILL")));
    await postgres("stop");
    for (const folder of [database, files]) rmSync(folder, { recursive: true });
  }
}

async function startNginx(replicas, folder) {
  // nginx cannot say which port it took, so it is given one that has just been free.
  const spare = await serve();
  spare.stop();
  let config = readFileSync(local("../../deploy/nginx.conf"), "utf8");
  for (const [from, to] of [
    ["/tmp/", `${folder}/`],
    ["listen 8080", `listen ${new URL(spare.url).host}`],
    ...replicas.map(({ url }, index) => [`noughts-${index + 1}:8080`, new URL(url).host]),
  ]) {
    expect(config).toContain(from);
    config = config.replaceAll(from, to);
  }
  writeFileSync(join(folder, "nginx.conf"), config);
  const args = ["-e", "stderr", "-g", "daemon off; master_process off;", "-c", join(folder, "nginx.conf")];
  const child = spawn("nginx", args, { env: { PATH: `${process.env.PATH}:/usr/sbin` }, stdio: "inherit" });
  const exited = once(child, "exit");
  await expect(() => fetch(`${spare.url}/readyz`)).toPass();
  return { url: spare.url, stop: (signal) => (child.kill(signal), exited) };
}
