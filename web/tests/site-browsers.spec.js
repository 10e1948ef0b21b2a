// The static site in the other two engines. Their usual builds speak only WebDriver, and WebKit needs a display.

import { spawn } from "node:child_process";
import { expect } from "./explorer.js";
import { ENDING, test, variant } from "./packed.js";
import { malom } from "./servers.js";

const BROWSERS = {
  Firefox: [
    process.env.GECKODRIVER ?? "geckodriver",
    { "moz:firefoxOptions": { args: ["-headless"] } },
  ],
  WebKit: ["WebKitWebDriver", {}],
};

async function openBrowser([program, alwaysMatch], port) {
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const headers = { "Content-Type": "application/json" };
    const request = { method, headers, body: body && JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await expect(() => send("status")).toPass();
  const { sessionId, capabilities } = await send("session", { capabilities: { alwaysMatch } });
  console.log(capabilities.browserName, capabilities.browserVersion);
  const ask = (path, body) => send(`session/${sessionId}/${path}`, body);
  const find = async (value) =>
    `element/${Object.values(await ask("element", { using: "css selector", value }))[0]}`;
  return {
    ask,
    press: async (css) => ask(`${await find(css)}/click`, {}),
    text: (css) => expect.poll(async () => ask(`${await find(css)}/text`)),
    close: () => send(`session/${sessionId}`, undefined, "DELETE").finally(() => driver.kill()),
  };
}

for (const [place, [name, kind]] of Object.entries(BROWSERS).entries()) {
  test(`${name} plays, keeps the work, downloads the game and goes offline @browsers`, async ({
    site,
    packed,
  }) => {
    const { ask, press, text, close } = await openBrowser(kind, 8930 + place);
    const open = (query) => ask("url", { url: `${site.url}?${new URLSearchParams(query)}` });
    const probed = malom([
      "probe",
      "--db",
      packed,
      "--no-board",
      "--variant",
      variant,
      ENDING.position,
    ]);
    const verdict = probed.split(": ")[1].trim();
    try {
      await open({ variant });
      await text("#turns").toContain("draws");
      await press("[data-point=d2]");
      await text("#line").toContain("d2");
      await ask("refresh", {});
      await text("#line").toContain("d2");

      await open(ENDING);
      await text("#error").toContain("a download of");
      await press("#retry");
      await text("#headline").toContain(verdict);
      await text("#keep").toContain("This game works offline");
      const picture = Buffer.from(await ask("screenshot"), "base64");
      await test.info().attach(name, { body: picture, contentType: "image/png" });

      site.isDown = true;
      // In Firefox, WebDriver's reload is a forced one, which passes over what is kept.
      await open({ ...ENDING, repetitions: 4 });
      await text("#headline").toContain(verdict);
    } finally {
      await close();
    }
  });
}
