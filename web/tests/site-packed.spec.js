// The static site of a packed file.

import { copyFile, mkdir, readFile, readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "./explorer.js";
import { ENDING, test, variant } from "./packed.js";
import { HOSTS, build, malom, startServer, startSite } from "./servers.js";

async function expectTrueValues(explorer, packed) {
  const { outcome } = JSON.parse(
    malom(["probe", "--db", packed, "--json", "--variant", variant, ENDING.position]),
  );
  await expect(explorer.headline).toContainText(
    { win: "White wins", draw: "draw", loss: "Black wins" }[outcome],
  );
  await expect(explorer.error).toBeHidden();
}

for (const [name, host] of Object.entries(HOSTS)) {
  test(`on a host like ${name}, the opening answers, and the rest comes once its size is agreed`, async ({
    explorer,
    page,
    site,
    packed,
  }) => {
    const serve = host(site.folder);
    const parts = [];
    site.meddle = (name, ...rest) => (
      name.startsWith("tables/") && parts.push(name.slice(7)),
      serve(name, ...rest)
    );
    await explorer.open({ variant, moves: "d2 d6" }, site.url);
    await expect(explorer.turns.filter({ hasText: "draws" })).not.toHaveCount(0);
    await expect(page.getByLabel("Rules", { exact: true }).getByRole("option")).toHaveCount(1);

    await explorer.open(ENDING, site.url);
    await expect(explorer.error).toContainText(/a download of [\d.]+ MB/);
    await explorer.photograph("consent");
    const settings = JSON.parse(
      (await readFile(join(site.folder, "site.js"), "utf8")).slice(12, -2),
    );
    const later = settings.packed[0].parts
      .filter((part) => !part.isOpening)
      .map((part) => part.name);
    expect(later.length > 0 && !parts.some((name) => later.includes(name))).toBe(true);

    await explorer.press(page.locator("#retry"));
    await expectTrueValues(explorer, packed);
    await expect(page.locator("#keep")).toContainText("This game works offline");
    site.isDown = true;
    await explorer.open(ENDING, site.url);
    await expectTrueValues(explorer, packed);
  });
}

test("its parts are the file, a damaged one is named, and one command previews it", async ({
  explorer,
  page,
  site,
  packed,
}) => {
  const names = await readdir(join(site.folder, "tables"));
  const sizes = await Promise.all(
    names.map(async (name) => (await stat(join(site.folder, "tables", name))).size),
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBe((await stat(packed)).size);

  const preview = await startServer(site.folder, 0, "--site");
  try {
    const first = join(
      site.folder,
      "tables",
      names.find((name) => name.endsWith("-1.bin")),
    );
    const sound = await readFile(first);
    await writeFile(first, sound.with(70, sound[70] ^ 1));
    await explorer.open({ variant }, preview.url);
    await expect(explorer.error).toContainText("-1.bin: it is cut short or damaged");
    await writeFile(first, sound);
    await explorer.press(page.locator("#retry"));
    await expect(explorer.turns).toHaveCount(24);
  } finally {
    await preview.stop();
  }
});

test("tables that a visitor has kept go on answering after the site changes to a packed file", async ({
  explorer,
  page,
  packed,
}) => {
  const [tables, position] = [test.info().outputPath("tables"), "a1,d2,f4,e5/g7,d6,b4 w"];
  await mkdir(tables, { recursive: true });
  for (const name of (await readdir(process.env.MALOM_TABLES)).filter((name) =>
    /^std_[34]_[34]_0_0/.test(name),
  )) {
    await copyFile(join(process.env.MALOM_TABLES, name), join(tables, name));
  }
  const site = await startSite(tables);
  try {
    await explorer.open({}, site.url);
    await explorer.press("Keep it");
    await expect(page.locator("#keep")).toContainText("works offline");
    await rm(join(site.folder, "tables"), { recursive: true });
    build(site.folder, packed);
    // As when all its tabs have been closed.
    await page.evaluate(async () => (await navigator.serviceWorker.ready).unregister());
    await page.goto("about:blank");

    await explorer.open({ position }, site.url);
    await expect(explorer.headline).toHaveText("draw");
    await expect(page.locator("#earlier")).toContainText("from an earlier version of this site");
    page.once("dialog", (dialog) => dialog.accept());
    await explorer.press("Remove them");
    await expect(page.locator("#earlier")).toBeHidden();
  } finally {
    await site.stop();
  }
});
