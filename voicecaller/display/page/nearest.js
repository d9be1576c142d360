// What My board tells without a grid: the nearest lines, and whether the call hit or finished one.

import { byId, element, fill, setText } from "./dom.js";
import { setWhole } from "./measuring.js";

const MOST_NEEDS_LISTED = 5;

export function showNearest({ lines = [], boards = [] } = {}) {
  const finished = lines.find(({ needs }) => !needs.length);
  const isHit = boards.some(({ rows }) => rows.flat().some((held) => held?.latest));
  byId("nearest").hidden = !lines.length;
  fill(byId("lines"), lines.map(line));
  byId("stage").classList.toggle("marked", isHit);
  byId("finished").hidden = !finished;
  setText(byId("finished"), finished ? `${finished.prize}!` : "");
  document.body.classList.toggle("has-finished", Boolean(finished));
}

function line({ name, needs }) {
  if (!needs.length) return element("li", { class: "finished" }, `${name}: finished. Press Bingo.`);
  const names = needs.length > MOST_NEEDS_LISTED ? [`${needs.length} more`] : needs;
  const listed = names.flatMap((text, at) => [
    " ",
    setWhole(element("bdi", {}), at < names.length - 1 ? `${text},` : text),
  ]);
  return element("li", {}, `${name}: needs`, ...listed);
}
