// The set-up screen's box for a group's name, with a button for each group that there is.

import { element } from "./dom.js";
import { button } from "./pressing.js";

/** Adds them to a text widget. Choosing a group tells the form who its players are. */
export function withGroups(widget, { groups }) {
  function choose({ name, players }) {
    widget.set(name);
    widget.box.dispatchEvent(new Event("input"));
    widget.box.dispatchEvent(new CustomEvent("group-chosen", { bubbles: true, detail: players }));
  }
  const known = groups.map((group) => button(group.name, () => choose(group)));
  if (known.length) widget.box.append(element("div", { class: "row known-groups" }, ...known));
  return widget;
}
