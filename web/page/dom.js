// Finding and making elements. Text only ever goes in as text, so a record cannot add markup.

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) {
    throw new Error(`The page has no element ${id}.`);
  }
  return /** @type {Kind} */ (element);
}

/**
 * A button that has nothing to do is greyed and not hidden, so that no other takes its place.
 * @param {string} id
 * @param {boolean | (() => void) | null | undefined} action What it does from now on, or whether it works.
 */
export function enable(id, action) {
  const button = byId(id, HTMLButtonElement);
  button.disabled = !action;
  if (typeof action === "function") button.onclick = action;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * Replaces a list's content. If it had the keyboard's focus, its current or first button gets it.
 * @param {HTMLElement} list
 * @param {(Node | string)[]} children
 */
export function refill(list, children) {
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...children);
  const heir = list.querySelector("[aria-current]") ?? list.querySelector("button");
  if (hadFocus && heir instanceof HTMLElement) {
    heir.focus({ preventScroll: true });
  }
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} content
 */
export function save(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
