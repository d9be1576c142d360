// The players' link as a QR code, and for the host, who has taken a seat by it.

import { showButtons } from "./buttons.js";
import { freeSeat } from "./caller.js";
import { byId } from "./dom.js";

export async function startJoining() {
  const { link, is_local } = await fetch("joining.json").then((reply) => reply.json());
  byId("players-link").href = link;
  byId("only-here").hidden = !is_local;
}

export function showSeated(taken) {
  const free = (player) => ({ id: player, label: `Free ${player}'s seat`, enabled: true, act: () => freeSeat(player) });
  byId("seated").hidden = !taken.length;
  byId("seated").firstElementChild.textContent = `Seats taken: ${taken.length}`;
  showButtons(byId("seated").lastElementChild, taken.map(free));
}
