// Carries a call to the worker. On the static site it takes the place of ../transport.js.

import { byId } from "../dom.js";
import { bindKeeping } from "./keep.js";
import { ask } from "./link.js";

/**
 * @param {string} name
 * @param {string} query
 * @param {Blob | string} [text]
 * @returns {Promise<any>}
 */
export async function send(name, query, text) {
  const answer = await ask("call", [name, query, text ?? ""]);
  // A visitor cannot act on advice to run a command.
  return name === "view" ? { ...answer, hint: null } : answer;
}

byId("advice").hidden = true;
bindKeeping();
// The worker goes first, so that its large files are not fetched twice.
ask("start", [])
  .then(() => navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }))
  .catch((error) => console.warn(`The page will not work offline: ${error}`));
