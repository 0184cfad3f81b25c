import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "specs",
  outputDir: "results",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    actionTimeout: 15_000,
    launchOptions: {
      executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
      // A name for loopback that browsers do not treat as a secure context.
      args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP plain.test 127.0.0.1"],
    },
  },
});
