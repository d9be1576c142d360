// Which view this screen shows, and whose it is. The view is in the address.

import { byId, element, fill, setText } from "./dom.js";
import { forDevice } from "./memory.js";

const VIEWS = ["table", "player", "television"];
export const isHost = document.documentElement.dataset.role === "host";
const SCREEN = forDevice.get("screen") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
forDevice.set("screen", SCREEN);

let players = [];
let chosen = forDevice.get("player");
let seats = { own: null, taken: [] }; // On the players' link, the caller has the last word.
let askForSeat = () => {};

const asked = () => new URLSearchParams(location.hash.slice(1));
const owner = () => players.find(({ name }) => name === (isHost ? chosen : seats.own));

export const currentView = () => VIEWS.find((name) => asked().has(name)) || (isHost ? "table" : "player");

/** The player whose own screen this is, if it is anyone's. */
export const me = () => (currentView() === "player" && owner()?.name) || null;

/** Until it is known whose screen this is, it acts for nobody. */
export const isChoosing = () => currentView() === "player" && players.length > 0 && !me();

/** What a new socket says of this screen. */
export const introduction = () => new URLSearchParams({ screen: SCREEN, seat: chosen ?? "" });

/** Returns whether that changes whose screen this is. A seat refused or freed is not asked for again. */
export function noteSeats(latest) {
  const hasChanged = latest.own !== seats.own;
  const isLost = latest.own === null && (hasChanged || latest.taken.includes(chosen));
  seats = latest;
  if (isLost) {
    forDevice.set("player", (chosen = ""));
    if (asked().get("player")) history.replaceState(null, "", "#player");
  }
  return hasChanged;
}

export function showPlayers(latest = players) {
  players = latest;
  // A choice stands when its player leaves, so that the screen never passes to the one who is left.
  if (isChoosing() && chosen === null && players.length === 1) choose(players[0].name);
  const offered = JSON.stringify([players, isHost || seats.taken]);
  if (byId("players").dataset.offered !== offered) showChoices(offered);
  byId("whose").hidden = !isChoosing();
  byId("someone-else").hidden = !me();
  setText(byId("someone-else"), me() ? `Not ${owner().label}?` : "");
  document.body.classList.toggle("is-choosing", isChoosing());
}

/** Others take seats while this player is looking for theirs, so the focus is kept. */
function showChoices(offered) {
  const list = byId("players");
  const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
  const choice = ({ name, label }) =>
    !isHost && seats.taken.includes(name)
      ? element("span", { dir: "auto" }, `${label} (taken)`)
      : element("a", { href: `#${new URLSearchParams({ player: name })}`, dir: "auto" }, label);
  fill(list, players.map((player) => element("li", {}, choice(player))));
  list.dataset.offered = offered;
  list.children[focused]?.firstChild.focus();
}

function choose(name) {
  forDevice.set("player", (chosen = name));
  if (!isHost) askForSeat(name);
}

export function startViews(onChange, seatAsker) {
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
  askForSeat = seatAsker;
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
