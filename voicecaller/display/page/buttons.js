// A group of the caller's buttons.

import { attending } from "./attention.js";
import { press } from "./caller.js";
import { noteShout } from "./claims.js";
import { counter, element, fill, setAttribute } from "./dom.js";
import { openForm } from "./forms.js";
import { openHostTool } from "./host-tools.js";
import { button, enable, isFirstPress } from "./pressing.js";
import { openSetUp } from "./set-up.js";
import { settings } from "./settings.js";
import { isChoosing, isHost, me } from "./views.js";

const SHOUTS = ["B", "F"];
const meanings = new WeakMap();

/** A player's own screen acts for that player alone. */
export function isMine({ whose, is_for_table, is_only_own }) {
  if (!me()) return isHost && !is_only_own;
  return !is_for_table && (!whose || whose === me());
}

/** A button that is still on offer is the same element, so it keeps the focus and its place. */
export function showButtons(group, offered) {
  const stale = new Map([...group.children].map((shown) => [shown.dataset.slot, shown]));
  const buttons = offered.filter(isMine).map((offer) => {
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
  const offer = meanings.get(shown);
  const { id, key, enabled, act, fields, opens } = offer;
  if (!enabled || isChoosing() || !isFirstPress(shown, event)) return;
  if (act) return act();
  shown.closest("dialog")?.close();
  if (opens) return opens === "set-up" ? openSetUp() : openHostTool(opens);
  if (fields) return openForm(offer);
  const wasSent = press(id, { player: me() });
  if (me() && SHOUTS.includes(key)) attending(() => noteShout(wasSent));
}

function create(slot, { key }) {
  const made = button("", (event) => pressButton(made, event));
  made.dataset.slot = slot;
  if (key) made.dataset.key = key;
  return made;
}

function update(shown, offer) {
  const { label, key, enabled, primary, colour, is_chosen } = offer;
  if (meanings.get(shown)?.label !== label) {
    const hint = key ? [element("kbd", { "aria-hidden": "true" }, key)] : [];
    fill(shown, [...counter(colour), label, ...hint]);
  }
  meanings.set(shown, offer);
  shown.classList.toggle("primary", Boolean(primary));
  setAttribute(shown, "aria-keyshortcuts", settings.keys === "on" && key);
  setAttribute(shown, "aria-pressed", typeof is_chosen === "boolean" && `${is_chosen}`);
  enable(shown, enabled);
}
