// Picking squares for a read-back or a dictated row. Picks belong to one claim, and wait for it.

import { press } from "./caller.js";
import { alphabetically, byId, fill, setAttribute } from "./dom.js";
import { forTab } from "./memory.js";
import { button, settle } from "./pressing.js";
import { me } from "./views.js";

const SEND = "picked";
const group = byId("choices");
let picksByClaim = JSON.parse(forTab.get("picks")) || {};
let laidOut = null;

function keep(picks) {
  picksByClaim = picks;
  forTab.set("picks", JSON.stringify(picks));
}

export const forgetPicks = () => keep({});

/** Lays out a toggle for each choice. `showAnswers` is given the button that sends those picked. */
export function offerChoices(picking, showAnswers) {
  const isSame = JSON.stringify(picking) === laidOut;
  laidOut = JSON.stringify(picking);
  if (!picking) {
    fill(group, []);
    return showAnswers();
  }
  const { claim, choices, free } = picking;
  const picked = () => picksByClaim[claim] || [];

  function pick(places) {
    keep({ ...picksByClaim, [claim]: places });
    for (const toggle of group.children) {
      const order = places.indexOf(Number(toggle.value)) + 1;
      toggle.setAttribute("aria-pressed", order > 0);
      setAttribute(toggle, "data-order", order);
    }
    const act = () => press(SEND, { picked: places, player: me() }) && pick([]);
    const label = `Send ${places.length} picked`;
    showAnswers({ id: SEND, label, act, enabled: places.length > 0, primary: true });
  }

  function toggleFor(label, place) {
    const others = () => picked().filter((other) => other !== place);
    const made = button(label, () => pick(picked().includes(place) ? others() : [...others(), place]));
    made.value = place;
    settle(made);
    return made;
  }

  if (!isSame) {
    const toggles = choices.map(toggleFor).sort((a, b) => alphabetically(a.textContent, b.textContent));
    fill(group, free ? [...toggles, toggleFor(free, choices.length)] : toggles);
    group.classList.toggle("short", choices.every((label) => label.length <= 2));
  }
  pick(picked());
}
