import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const pathOf = (program) => execSync(`command -v ${program}`, { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "specs",
  outputDir: "results",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { actionTimeout: 30_000 },
  projects: [
    {
      name: "chromium",
      use: {
        launchOptions: {
          executablePath: pathOf("chromium"),
          // A name for loopback that browsers do not treat as a secure context.
          args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP plain.test 127.0.0.1"],
        },
      },
    },
    {
      // This channel drives a stock Firefox, over WebDriver BiDi.
      // From 1.65, Playwright sends `emulation.setMediaFeaturesOverride`, which Firefox 153 ESR does not know.
      name: "firefox",
      grep: /@firefox/,
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: pathOf("firefox-esr") } },
    },
  ],
});
