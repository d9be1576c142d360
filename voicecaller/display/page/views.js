// Which view this screen shows. It is in the address, so the plain link always opens the table's.

import { byId, element, fill, setText } from "./dom.js";
import { forDevice } from "./memory.js";

const VIEWS = ["table", "player", "television"];
let players = [];
let chosen = forDevice.get("player");

const asked = () => new URLSearchParams(location.hash.slice(1));
const owner = () => players.find(({ name }) => name === chosen);

export const currentView = () => VIEWS.find((name) => asked().has(name)) || VIEWS[0];

/** The player whose own screen this is, if it is anyone's. */
export const me = () => (currentView() === "player" && owner()?.name) || null;

/** Until it is known whose screen this is, it acts for nobody. */
export const isChoosing = () => currentView() === "player" && players.length > 0 && !me();

export function showPlayers(latest) {
  players = latest;
  // A choice stands when its player leaves, so that the screen never passes to the one who is left.
  if (isChoosing() && chosen === null && players.length === 1) choose(players[0].name);
  const link = ({ name, label }) =>
    element("a", { href: `#${new URLSearchParams({ player: name })}`, dir: "auto" }, label);
  fill(byId("players"), players.map((player) => element("li", {}, link(player))));
  byId("whose").hidden = !isChoosing();
  byId("someone-else").hidden = !me();
  setText(byId("someone-else"), me() ? `Not ${owner().label}?` : "");
  document.body.classList.toggle("is-choosing", isChoosing());
}

function choose(name) {
  forDevice.set("player", (chosen = name));
}

export function startViews(onChange) {
  const arrange = arranger();
  function apply() {
    if (asked().has("whose")) choose("");
    else if (asked().get("player")) choose(asked().get("player"));
    document.documentElement.dataset.view = currentView();
    for (const link of byId("views").querySelectorAll("a")) {
      link.setAttribute("aria-current", link.hash === `#${currentView()}` && "page");
    }
    arrange(currentView() === "player");
  }
  window.onhashchange = () => onChange(apply);
  apply();
}

/** My board borrows its parts, so that the keyboard and a screen reader meet them in its order. */
function arranger() {
  const loans = [...byId("own").querySelectorAll("slot")].map((slot) => {
    const [part, home] = [byId(slot.name), new Comment()];
    part.before(home);
    return { part, home, slot };
  });
  return (isLent) => {
    byId("own").hidden = !isLent;
    byId("menu").open = false;
    for (const { part, home, slot } of loans) (isLent ? slot : home).after(part);
  };
}
