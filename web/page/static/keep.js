// The offer to keep a whole game on this device.

import { byId } from "../dom.js";
import { explain } from "../status.js";
import { ask } from "./link.js";

/** @typedef {{kept: number, all: number}} Share In bytes. */

const button = byId("keep-start");
const bar = byId("keep-progress", HTMLProgressElement);
let variant = "";
/** @type {string | undefined} The game that is being fetched. */
let fetching;

/** @param {number} bytes */
function size(bytes) {
  const [unit, amount] = bytes >= 1e9 ? ["GB", bytes / 1e9] : ["MB", Math.max(bytes / 1e6, 0.1)];
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`;
}

/** @param {Share} share */
function draw({ kept, all }) {
  const isBusy = fetching !== undefined;
  // Without https the browser keeps no page for offline use, so the tables would be of no use.
  byId("keep").hidden = all === 0 || !navigator.serviceWorker;
  byId("keep-text").textContent =
    kept === all
      ? `This game works offline. It takes ${size(all)} on this device.`
      : kept > 0 || isBusy
        ? `${size(kept)} of ${size(all)} are on this device.`
        : `To use all of this game offline, keep it on this device. That downloads ${size(all)}.`;
  Object.assign(bar, { hidden: !isBusy, max: all, value: kept });
  button.hidden = kept === all || isBusy;
  button.textContent = kept > 0 ? "Fetch the rest" : "Keep it";
  byId("keep-pause").hidden = !isBusy;
  byId("keep-remove").hidden = kept === 0 || isBusy;
}

async function refresh() {
  draw(await ask("share", [fetching ?? variant]));
}

/** @param {string} game */
async function keep(game) {
  if (fetching) return;
  fetching = game;
  // Otherwise the browser may drop it when space is short. A refusal changes nothing else.
  navigator.storage?.persist?.();
  try {
    await ask("keep", [game], draw);
  } catch (error) {
    explain(error, () => keep(game));
  }
  fetching = undefined;
  await refresh();
}

function remove() {
  ask("remove", [variant]).then(refresh, (error) => explain(error, remove));
}

export function bindKeeping() {
  document.addEventListener("game", (event) => {
    variant = /** @type {CustomEvent<string>} */ (event).detail;
    refresh().catch((error) => console.warn(`Nothing can be kept on this device: ${error}`));
  });
  button.onclick = () => keep(variant);
  byId("keep-pause").onclick = () => ask("pause", []);
  byId("keep-remove").onclick = remove;
}
