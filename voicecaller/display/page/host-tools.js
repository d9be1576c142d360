// The Host menu, and the sheets that it opens over the game.

import { byId, element } from "./dom.js";
import { button } from "./pressing.js";

const menu = byId("host");
const tools = new Map();

Object.assign(byId("open-host"), { onclick: () => menu.showModal(), hidden: false });
menu.querySelector(".close").onclick = () => menu.close();

/** A dialog with a heading and a Close button. Its contents go in `body`. */
export function addSheet(id, title) {
  const heading = element("h2", { id: `${id}-heading` }, title);
  const body = element("div", { class: "body" });
  const top = element("div", { class: "heading" }, heading, button("Close", () => dialog.close()));
  const dialog = element("dialog", { id, class: "sheet", "aria-labelledby": heading.id }, top, body);
  document.body.append(dialog);
  return { dialog, heading, body };
}

/** A sheet with a button in the Host menu. `onOpen` is given whatever `openHostTool` was. */
export function addHostTool({ id, title, onOpen = () => {} }) {
  const sheet = addSheet(id, title);
  tools.set(id, (...details) => {
    menu.close();
    sheet.dialog.showModal();
    onOpen(...details);
  });
  byId("host-tools").append(button(title, () => openHostTool(id)));
  return sheet;
}

export const openHostTool = (id, ...details) => tools.get(id)(...details);
