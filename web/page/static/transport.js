// Carries a call to a worker. On the static site it takes the place of ../api/transport.js.

import { Refusal } from "../api/errors.js";
import { bindKeeping, offerToKeep } from "./keep.js";
import { NoConsent, rules, values } from "./link.js";

export const CAN_SOLVE = false;

/**
 * @param {string} name
 * @param {string} query
 * @param {import("../api/calls.js").Extras} extras
 * @returns {Promise<any>}
 */
export async function send(name, query, { text = "", signal }) {
  const asked = new URLSearchParams(query);
  const link = asked.get("values") === "false" ? rules : values;
  try {
    return await link.ask("call", [name, query, text], { signal });
  } catch (error) {
    if (error instanceof NoConsent) throw offerToKeep(error.message, asked.get("variant"));
    // A visitor cannot act on advice to run a command.
    if (error instanceof Refusal)
      error.message = error.message.replace(/ \(`malom .*\)|, or use `malom .*/, "");
    throw error;
  }
}

bindKeeping();
