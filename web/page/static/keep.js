// The offer to keep a whole game on this device, and the page with it.

import { Delay } from "../api/errors.js";
import { byId } from "../dom.js";
import { explain } from "../panels/status.js";
import { size } from "../worker/size.js";
import { values } from "./link.js";

/** @typedef {{kept: number, all: number, earlier: number, isPacked: boolean}} Share In bytes. */

const button = byId("keep-start");
const bar = byId("keep-progress", HTMLProgressElement);
let variant = "";
/** @type {string | undefined} The game that is being fetched. */
let fetching;
/** @type {(() => void)[]} Calls that wait for the visitor to agree. */
let waiting = [];
let isPageKept = false;

/** Returns whether the page's own files are on the device. Without https they cannot be. */
async function keepPage() {
  try {
    const { active, installing } = await navigator.serviceWorker.register("offline.js", {
      updateViaCache: "none",
    });
    if (active || !installing) return active !== null;
    while (installing.state === "installing")
      await new Promise((done) => (installing.onstatechange = done));
    return installing.state !== "redundant";
  } catch {
    return false;
  }
}

/** @param {Share} share */
function wordsFor({ kept, all, isPacked }) {
  if (kept === all) {
    const offline = isPageKept
      ? "This game works offline."
      : "This game is on this device, but the page needs a connection.";
    return `${offline} It takes ${size(all)}.`;
  }
  if (fetching !== undefined || (kept > 0 && !isPacked))
    return `${size(kept)} of ${size(all)} are on this device.`;
  const purpose = isPacked
    ? "For values after the opening, and to use them offline,"
    : "To use all of this game offline,";
  return `${purpose} keep ${isPacked ? "the game" : "it"} on this device. That downloads ${size(all - kept)}.`;
}

/** @param {Share} share */
function draw(share) {
  const [{ kept, all, earlier, isPacked }, isBusy] = [share, fetching !== undefined];
  const isWhole = kept === all && (isPageKept || !navigator.serviceWorker);
  // Without the page, a folder's tables would be of no use.
  byId("keep").hidden = all === 0 || !(isPacked || navigator.serviceWorker);
  byId("keep-text").textContent = wordsFor(share);
  Object.assign(bar, { hidden: !isBusy, max: all, value: kept });
  button.hidden = isWhole || isBusy;
  button.textContent =
    kept === all ? "Keep the page too" : kept > 0 && !isPacked ? "Fetch the rest" : "Keep it";
  byId("keep-pause").hidden = !isBusy;
  byId("keep-remove").hidden = kept === 0 || isBusy;
  byId("earlier").hidden = earlier === 0;
  byId("earlier-text").textContent =
    `This device still has ${size(earlier)} from an earlier version of this site. They stay until you remove them.`;
}

async function refresh() {
  isPageKept ||= await keepPage();
  draw(await values.ask("share", [fetching ?? variant]));
}

/** @param {string} game */
async function keep(game) {
  if (fetching !== undefined) return;
  fetching = game;
  // Otherwise the browser may drop it when space is short. A refusal changes nothing else.
  navigator.storage?.persist?.();
  /** @param {Share} share */
  const onProgress = (share) => {
    draw(share);
    waiting.forEach((goOn) => goOn());
    waiting = [];
  };
  try {
    await values.ask("keep", [game], { onProgress });
  } catch (error) {
    explain(error, () => keep(game));
  }
  fetching = undefined;
  await refresh().catch(console.warn);
}

/**
 * A call goes on once the visitor has agreed.
 * @param {string} message
 * @param {string | null} game That of the call, which the menu may not show yet.
 */
export function offerToKeep(message, game) {
  const agreed = new Promise((done) => waiting.push(() => done(undefined)));
  return new Delay(message, agreed, { label: "Keep it", run: () => keep(game || variant) });
}

/**
 * @param {string} question
 * @param {string} job
 */
function remove(question, job) {
  const run = () => void values.ask(job, [variant]).then(refresh, (error) => explain(error, run));
  if (confirm(question)) run();
}

export function bindKeeping() {
  document.addEventListener("rules", (event) => {
    variant = /** @type {CustomEvent<string>} */ (event).detail;
    refresh().catch((error) => console.warn(`Nothing can be kept on this device: ${error}`));
  });
  button.onclick = () => keep(variant);
  byId("keep-pause").onclick = () => values.ask("pause", []);
  byId("keep-remove").onclick = () =>
    remove(
      "Remove this game's values from this device? You would have to download them again.",
      "remove",
    );
  byId("earlier-remove").onclick = () =>
    remove("Remove them? The site cannot give you those files again.", "removeEarlier");
}
