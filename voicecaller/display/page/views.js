// Which view this screen shows. It is in the address, so the plain link always opens the table's.

import { byId, element, fill } from "./dom.js";

const VIEWS = ["table", "player", "television"];
let players = [];

const asked = () => new URLSearchParams(location.hash.slice(1));

export const currentView = () => VIEWS.find((name) => asked().has(name)) || VIEWS[0];

/** The player whose own screen this is, if it is anyone's. */
export function me() {
  if (currentView() !== "player") return null;
  const chosen = asked().get("player");
  if (!chosen && players.length === 1) return players[0].name;
  return players.find(({ name }) => name === chosen)?.name ?? null;
}

export function showPlayers(latest) {
  players = latest;
  const link = ({ name, label }) =>
    element("a", { href: `#${new URLSearchParams({ player: name })}`, dir: "auto" }, label);
  fill(byId("players"), players.map((player) => element("li", {}, link(player))));
  const isChoosing = currentView() === "player" && me() === null && players.length > 0;
  byId("whose").hidden = !isChoosing;
  document.body.classList.toggle("is-choosing", isChoosing);
}

export function startViews(onChange) {
  function apply() {
    document.documentElement.dataset.view = currentView();
    for (const link of byId("views").querySelectorAll("a")) {
      link.setAttribute("aria-current", link.hash === `#${currentView()}` && "page");
    }
  }
  window.onhashchange = () => {
    apply();
    onChange();
    scrollTo(0, 0);
  };
  apply();
}
