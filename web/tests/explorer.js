// The page as a player uses it.

import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { startServer, startSite } from "./servers.js";

export { expect };
/** White wins in 7 plies, by f6-a7 alone. */
export const WON = "g7,f6,b2/b4,f2,d2 w";

class Explorer {
  constructor(page, url, hasTouch) {
    Object.assign(this, { page, url, hasTouch });
    for (const id of ["headline", "detail", "line", "error"]) {
      this[id] = page.locator(`#${id}`);
    }
    this.position = page.getByLabel("Position or FEN");
    this.turns = page.locator("#turns button");
    this.badges = page.locator("#board .badge");
    this.games = page.getByRole("combobox", { name: "Game" });
  }

  async settled() {
    await expect(this.page.getByRole("main")).toHaveAttribute("aria-busy", "false");
  }

  async open(query = {}, url = this.url) {
    await this.page.goto(`${url}?${new URLSearchParams(query)}`);
    await this.settled();
  }

  point(name) {
    return this.page.locator(`[data-point=${name}]`);
  }

  /** A finger on a phone, and the mouse on a desktop. */
  async press(target) {
    const element =
      typeof target === "string"
        ? this.page.getByRole("button", { name: target, exact: true })
        : target;
    await (this.hasTouch ? element.tap() : element.click());
    await this.settled();
  }

  /** The static site leaves them out where they would take many blocks. */
  async askForDetails() {
    const button = this.page.locator("#in-full");
    if (await button.isVisible()) await this.press(button);
  }

  /** Presses each point that the turns name. */
  async play(turns) {
    for (const name of turns.match(/[a-g][1-7]/g)) {
      await this.press(this.point(name));
    }
  }

  async drag(from, to) {
    const path = [];
    for (const name of [from, to]) {
      const box = await this.point(name).boundingBox();
      path.push({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
    }
    const [start, end] = path;
    if (this.hasTouch) {
      const session = await this.page.context().newCDPSession(this.page);
      const touch = (type, ...touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", start);
      await touch("touchMove", { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 });
      await touch("touchMove", end);
      // The browser takes a flick for a scroll, and swallows the next tap.
      await this.page.waitForTimeout(200);
      await touch("touchEnd");
    } else {
      await this.page.mouse.move(start.x, start.y);
      await this.page.mouse.down();
      await this.page.mouse.move(end.x, end.y, { steps: 3 });
      await this.page.mouse.up();
    }
    await this.settled();
  }

  async saved(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path(), "utf8");
  }

  async load(position) {
    await this.position.fill(position);
    await this.press("Load");
  }

  async loadRecord(text) {
    const field = this.page.getByLabel("Record", { exact: true });
    if (!(await field.isVisible())) await this.press(this.page.getByText("Load games"));
    await field.fill(text);
    await this.press("Review it");
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Holds back the answers to the calls whose query matches, until what it returns is called. */
  async holdBack(pattern) {
    let release;
    const held = new Promise((done) => (release = done));
    await this.page.route(pattern, (route) => held.then(() => route.continue().catch(() => {})));
    await this.page.exposeFunction("held", () => held);
    await this.page.evaluate((source) => {
      const send = Worker.prototype.postMessage;
      Worker.prototype.postMessage = async function (message) {
        if (new RegExp(source).test(message.details?.[1])) await self.held();
        send.call(this, message);
      };
    }, pattern.source);
    return release;
  }

  async paste(text) {
    await this.page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await this.page.keyboard.press("ControlOrMeta+v");
    await this.settled();
  }

  /** Also checks that nothing sticks out at the side. */
  async photograph(name) {
    await this.page.screenshot({ path: base.info().outputPath(`${name}.png`), fullPage: true });
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth)).toBe(
      this.page.viewportSize().width,
    );
  }
}

export const test = base.extend({
  isStatic: [false, { option: true, scope: "worker" }],
  /** Shows the page for a folder of tables, in the way that this project tests. */
  serve: [({ isStatic }, use) => use(isStatic ? startSite : startServer), { scope: "worker" }],
  server: [
    async ({ serve }, use) => {
      expect(process.env.MALOM_TABLES, "MALOM_TABLES must name a solved folder").toBeTruthy();
      const server = await serve(process.env.MALOM_TABLES);
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 600_000 },
  ],
  explorer: async ({ page, server, hasTouch }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on(
      "request",
      (it) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(it.url()) || faults.push(it.url()),
    );
    // The page's puzzles and replies are then the same in every run.
    await page.addInitScript(() => {
      let state = 1;
      Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    });
    await use(new Explorer(page, server.url, hasTouch));
    expect(faults).toEqual([]);
  },
});
