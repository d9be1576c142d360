// The players' link as a QR code, and for the host, who has taken a seat by it.

import { showButtons } from "./buttons.js";
import { freeSeat } from "./caller.js";
import { byId } from "./dom.js";

export function startJoining() {
  fetch("joining.json")
    .then((reply) => reply.json())
    .then(showLink, () => {}); // The rest of the page says when the caller cannot be reached.
}

function showLink({ link, is_local }) {
  byId("players-link").href = link;
  byId("only-here").hidden = !is_local;
}

export function showSeated(taken) {
  const free = (player) => ({ id: player, label: `Free ${player}'s seat`, enabled: true, act: () => freeSeat(player) });
  byId("seated").hidden = !taken.length;
  byId("seated").firstElementChild.textContent = `Seats taken: ${taken.length}`;
  showButtons(byId("seated").lastElementChild, taken.map(free));
}
