// A group of the caller's buttons.

import { press } from "./caller.js";
import { counter, element, fill, setAttribute } from "./dom.js";
import { button, enable, isFirstPress } from "./pressing.js";
import { settings } from "./settings.js";
import { me } from "./views.js";

const meanings = new WeakMap();

/** A button that is still on offer is the same element, so it keeps the focus and its place. */
export function showButtons(group, offered) {
  const stale = new Map([...group.children].map((shown) => [shown.dataset.slot, shown]));
  const buttons = offered.map((offer) => {
    const slot = offer.key || offer.id; // Pause and Carry on are one button.
    const shown = stale.get(slot) || create(slot, offer);
    stale.delete(slot);
    update(shown, offer);
    return shown;
  });
  for (const shown of stale.values()) shown.remove();
  buttons.forEach((shown, at) => {
    if (group.children[at] !== shown) group.insertBefore(shown, group.children[at] ?? null);
  });
}

export function pressButton(shown, event) {
  const { id, enabled, act } = meanings.get(shown);
  if (!enabled || !isFirstPress(shown, event)) return;
  if (act) act();
  else press(id, { player: me() });
}

function create(slot, { key }) {
  const made = button("", (event) => pressButton(made, event));
  made.dataset.slot = slot;
  if (key) made.dataset.key = key;
  return made;
}

function update(shown, offer) {
  const { label, key, enabled, primary, colour } = offer;
  if (meanings.get(shown)?.label !== label) {
    const hint = key ? [element("kbd", { "aria-hidden": "true" }, key)] : [];
    fill(shown, [...counter(colour), label, ...hint]);
  }
  meanings.set(shown, offer);
  shown.classList.toggle("primary", Boolean(primary));
  setAttribute(shown, "aria-keyshortcuts", settings.keys === "on" && key);
  enable(shown, enabled);
}
