// The host's buttons. A group unfolds under the other panels, or opens from the panel that it is about.

import { showButtons } from "./buttons.js";
import { byId, element } from "./dom.js";
import { addSheet } from "./sheets.js";

const PLACES = ["scores", "wins", "called"];
const WINS = "Wins";
const sheet = addSheet("powers", "Changes");
let groups = [];

byId("put-right").onclick = () => openGroup(WINS);

export function showPowers(latest) {
  groups = latest;
  const at = (place) => groups.filter((group) => group.place === place);
  const opener = ({ heading }) => ({ id: heading, label: heading, enabled: true, act: () => openGroup(heading) });
  for (const place of PLACES) showButtons(byId(`${place}-powers`), at(place).map(opener));
  byId("put-right").hidden = !groups.some(({ heading }) => heading === WINS);
  showFolded(at("more"));
  if (sheet.dialog.open) showSheet();
}

function openGroup(heading) {
  sheet.heading.textContent = heading;
  showSheet();
  sheet.dialog.showModal();
}

function showSheet() {
  const group = groups.find(({ heading }) => heading === sheet.heading.textContent);
  showButtons(sheet.body, group?.buttons ?? []);
}

function showFolded(folded) {
  const more = byId("more");
  const headings = folded.map(({ heading }) => heading);
  for (const shown of [...more.children]) {
    if (!headings.includes(shown.firstChild.textContent)) shown.remove();
  }
  folded.forEach(({ heading, buttons, is_unfolded }, at) => {
    if (more.children[at]?.firstChild.textContent !== heading) {
      const group = element("details", {}, element("summary", {}, heading), element("div", {}));
      group.open = is_unfolded;
      more.insertBefore(group, more.children[at] ?? null);
    }
    showButtons(more.children[at].lastChild, buttons);
  });
}
