// The Host menu, and the sheets that it opens over the game.

import { byId } from "./dom.js";
import { button } from "./pressing.js";
import { addSheet } from "./sheets.js";

const menu = byId("host");
const tools = new Map();

Object.assign(byId("open-host"), { onclick: () => menu.showModal(), hidden: false });
menu.querySelector(".close").onclick = () => menu.close();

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
