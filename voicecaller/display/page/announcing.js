// The page's one voice for a screen reader. It follows the captions, so all is said once, in order.

import { byId, element } from "./dom.js";
import { settings } from "./settings.js";
import { me } from "./views.js";

const KEPT = 20;
const MOST_CAUGHT_UP = 4;
const region = byId("announcements");
let [run, count] = [null, 0];

export function announceCaptions(captions) {
  count += captions.length;
  for (const caption of captions.filter(isWanted)) {
    const hit = Object.entries(caption.hits ?? {}).find(([player]) => player === me());
    add(caption.text);
    if (hit) add(hit[1]);
  }
}

/** After a break in the connection, the end of what was missed. A new page starts in silence. */
export function catchUp({ history, ever, run: latest }) {
  const missed = run === null ? 0 : run === latest ? ever - count : ever;
  if (missed) announceCaptions(history.slice(-Math.min(missed, MOST_CAUGHT_UP)));
  [run, count] = [latest, ever];
}

/** Something that only the page knows. */
export function announce(text) {
  if (settings.announce !== "nothing") add(text);
}

function isWanted({ who, kind, aloud }) {
  if (who !== "caller" || (kind === "marking" && me())) return false;
  return { unspoken: !aloud, everything: true, calls: kind === "call" }[settings.announce];
}

function add(text) {
  region.append(element("p", {}, text));
  if (region.children.length > KEPT) region.firstChild.remove();
}
