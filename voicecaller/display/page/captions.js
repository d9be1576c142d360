// Everything said and heard, newest last.

import { byId, element, fill } from "./dom.js";

const SPEAKERS = { caller: "Caller", player: "Player" };
const log = byId("captions");
let kept = Infinity;

const line = ({ who, text }) =>
  element("p", { class: who }, element("b", {}, `${SPEAKERS[who]}: `), element("bdi", {}, text));

/** Replaces the captions after connecting, without a screen reader going through them all. */
export function showHistory(captions, mostKept) {
  kept = mostKept;
  const history = element("div", { "aria-live": "off" }, ...captions.map(line));
  fill(log, [history]);
  showNewest();
}

export function addCaptions(captions) {
  const isReadingBack = document.activeElement === log && !isAtEnd();
  log.append(...captions.map(line));
  const lines = [...log.querySelectorAll("p")];
  for (const old of lines.slice(0, -kept)) old.remove();
  if (!isReadingBack) showNewest();
}

export function showNewest() {
  log.scrollTop = log.scrollHeight;
}

const isAtEnd = () => log.scrollHeight - log.scrollTop < 1.5 * log.clientHeight;
