// Everything said and heard, newest last.

import { byId, element, fill } from "./dom.js";

const SPEAKERS = { caller: "Caller", player: "Player" };
const log = byId("captions");
let kept = Infinity;
let isReadingBack = false;

// Someone who has gone into the captions and scrolled back is left there until they leave.
log.onscroll = () => {
  const isNearEnd = log.scrollHeight - log.scrollTop < 1.5 * log.clientHeight;
  isReadingBack = document.activeElement === log && !isNearEnd;
};
log.onblur = () => (isReadingBack = false);

const line = ({ who, text }) =>
  element("p", { class: who }, element("b", {}, `${SPEAKERS[who]}: `), element("bdi", {}, text));

export function showHistory(captions, mostKept) {
  kept = mostKept;
  fill(log, captions.map(line));
}

export function addCaptions(captions) {
  log.append(...captions.map(line));
  for (const old of [...log.children].slice(0, -kept)) old.remove();
}

/** The box grows for a long caption, as nobody can scroll a television from the sofa. */
export function showNewest() {
  const newest = log.lastChild;
  log.style.setProperty("--newest", `${newest ? newest.offsetHeight : 0}px`);
  if (!isReadingBack) log.scrollTop = log.scrollHeight;
}
