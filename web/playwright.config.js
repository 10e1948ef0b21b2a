import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();

const desktop = { viewport: { width: 1280, height: 800 } };
const phone = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  colorScheme: "dark",
};

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  timeout: 240_000,
  expect: { timeout: 90_000 },
  reporter: "list",
  use: {
    launchOptions: { executablePath },
    permissions: ["clipboard-read", "clipboard-write"],
    actionTimeout: 15_000,
  },
  projects: [
    { name: "desktop", use: desktop, testIgnore: "site*" },
    { name: "phone", use: phone, testIgnore: "site*" },
    { name: "static", use: { ...phone, isStatic: true } },
  ],
});
