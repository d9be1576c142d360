// A sheet: a dialog over the game, with a heading and a Close button.

import { element } from "./dom.js";
import { button } from "./pressing.js";

/** Its contents go in `body`. */
export function addSheet(id, title) {
  const heading = element("h2", { id: `${id}-heading` }, title);
  const body = element("div", { class: "body" });
  const top = element("div", { class: "heading" }, heading, button("Close", () => dialog.close()));
  const dialog = element("dialog", { id, class: "sheet", "aria-labelledby": heading.id }, top, body);
  document.body.append(dialog);
  return { dialog, heading, body };
}
