// The rules that draw a game: which of them hold, and the controls that change or drop them.

import { byId } from "../dom.js";

/** How a call and a link drop a rule. */
const DROPPED = "0";

/** Each field's default value is that of the calls. */
const controls = /** @type {const} */ (["repetitions", "move_limit"]).map((rule) => ({
  rule,
  box: byId(`has-${rule}`, HTMLInputElement),
  field: byId(rule, HTMLInputElement),
}));

/** @param {import("../app.js").Page} page */
export function bindLimits(page) {
  for (const { rule, box, field } of controls) {
    box.onchange = field.onchange = () => {
      if (box.checked && !field.reportValidity()) return;
      const count = box.checked ? String(field.valueAsNumber) : DROPPED;
      page.study.limits[rule] = count === field.defaultValue ? "" : count;
      page.update({ how: "replace" });
    };
  }
}

/**
 * The words may differ from the choice, since a game that goes on past a rule drops it.
 * @param {import("../game/game.js").Limits} chosen
 * @param {import("../api/types.js").View} view
 */
export function drawLimits(chosen, view) {
  byId("limits-words").textContent = view.limits.words;
  for (const { rule, box, field } of controls) {
    const count = Number(chosen[rule] || field.defaultValue);
    box.checked = count > 0;
    field.disabled = !box.checked;
    // An answer must not undo what is being typed.
    if (box.checked && field !== document.activeElement) field.valueAsNumber = count;
    if (!box.checked && !(field.valueAsNumber >= Number(field.min)))
      field.value = field.defaultValue;
  }
}
