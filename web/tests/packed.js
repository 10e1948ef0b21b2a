// A site from a packed file. A game of five stones stands in for the whole one.

import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "./explorer.js";
import { malom, startSite } from "./servers.js";

export const variant = "no-flying+stones-5";
export const ENDING = { variant, position: "a1,d2,f4,e5,b6/g7,d6,b4,e3,g1 w" };

export const test = base.extend({
  packed: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "malom-packed-"));
      const [tables, file] = [join(folder, "tables"), join(folder, "five.malom")];
      malom(["solve", "--variant", variant, "--out", tables]);
      malom(["pack", "--variant", variant, "--db", tables, "--out", file]);
      await use(file);
      await rm(folder, { recursive: true });
    },
    { scope: "worker", timeout: 900_000 },
  ],
  site: async ({ packed }, use) => {
    const site = await startSite(packed);
    await use(site);
    await site.stop();
  },
});
