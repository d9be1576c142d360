// The parts of the page that only tell: progress, prizes, scores and what has been called.

import { alphabetically, byId, counter, element, fill, rem, setText, unseen } from "./dom.js";
import { currentView } from "./views.js";

const FEW_PLAYERS = 6;
const MOST_NUMBERS_ABREAST = 10;
const SMALLEST_CALLED_REM = 0.6;
const LARGEST_CALLED_REM = 2.2;

const items = (texts) => texts.map((text) => element("li", { dir: "auto" }, text));

export function showTitle(title) {
  setText(byId("title"), title);
  document.title = title;
}

export function showProgress(progress) {
  fill(byId("progress"), items(progress));
}

export function showRecent(recent) {
  byId("recent-panel").hidden = !recent;
  fill(byId("recent"), items(recent || []));
}

export function showWins(wins) {
  const win = ({ name, worth, description, is_later, pictures }) =>
    element(
      "li",
      is_later ? { class: "later" } : {},
      element("span", { class: "pictures", "aria-hidden": "true" }, ...pictures.map(picture)),
      element(
        "p",
        {},
        element("span", { class: "prize" }, is_later ? `Then: ${name}` : name),
        description ? unseen(`. ${description} `) : " ",
        element("b", {}, worth),
      ),
    );
  byId("wins-panel").hidden = !wins.length;
  byId("wins").classList.toggle("single", wins.filter(({ is_later }) => !is_later).length === 1);
  fill(byId("wins"), wins.map(win));
}

/** A small board, with the squares of one way to win filled in. */
function picture(rows) {
  const dots = rows.flat().map((isFilled) => element("i", isFilled ? { class: "filled" } : {}));
  const made = element("span", { class: "picture" }, ...dots);
  made.style.setProperty("--columns", rows[0].length);
  return made;
}

export function showScores(all) {
  const scores = currentView() === "television" ? all.slice(0, FEW_PLAYERS) : all;
  const row = ({ player, colour, notes, points }) => {
    const tags = notes.flatMap((note) => [" ", element("span", { class: "tag" }, note)]);
    const name = [...counter(colour), element("bdi", {}, player)];
    const who = element("th", { scope: "row" }, ...name, ...tags);
    return element("tr", {}, who, element("td", {}, points.toLocaleString("en-GB")));
  };
  fill(byId("scores"), scores.map(row));
  byId("scores-panel").hidden = !scores.length;
  const list = byId("scores-list");
  // A long list of players scrolls by itself, or it would push all else off the screen.
  list.classList.toggle("crowd", scores.length > FEW_PLAYERS);
  if (scores.length > FEW_PLAYERS) list.tabIndex = 0;
  else list.removeAttribute("tabindex");
}

export function showCalled(called) {
  byId("called-panel").hidden = !called;
  document.body.dataset.called = !called ? "none" : called.rows ? "numbers" : "names";
  if (!called) return;
  if (called.rows) fill(byId("called"), called.rows.map(numberRow));
  else fill(byId("called"), [nameList(called.names), ...notShown(called)]);
}

function notShown({ names, untold }) {
  const hidden = untold === 1 ? "The answer to 1 clue is hidden" : `The answers to ${untold} clues are hidden`;
  return untold ? [hidden] : names.length ? [] : ["Nothing to show yet"];
}

const nameList = (names) =>
  element("ul", { class: "chips" }, ...items([...names].sort(alphabetically)));

// The eye finds a number by its place among all of them; a screen reader wants only those called.
function numberRow({ letter, numbers }) {
  const ball = ({ text, marked, latest }) => {
    const look = marked ? { class: latest ? "marked latest" : "marked" } : { "aria-hidden": "true" };
    return element("li", look, text);
  };
  const list = element("ul", {}, ...numbers.map(ball));
  const lines = Math.ceil(numbers.length / MOST_NUMBERS_ABREAST);
  list.style.setProperty("--columns", Math.ceil(numbers.length / lines));
  if (!letter) return element("div", { class: "balls" }, list);
  return element("div", { class: "balls lettered" }, element("h3", {}, letter), list);
}

/** Nobody can scroll a television from the sofa, so there the calls shrink to fit. */
export function fitCalled() {
  const called = byId("called");
  called.style.fontSize = "";
  if (currentView() !== "television") return;
  const unit = rem();
  for (let size = LARGEST_CALLED_REM; size >= SMALLEST_CALLED_REM; size *= 0.92) {
    called.style.fontSize = `${size * unit}px`;
    if (called.scrollHeight <= called.clientHeight && called.scrollWidth <= called.clientWidth) break;
  }
}
