// The parts of the page that only tell: progress, calls, scores and boards.

import { byId, element, fill, setText, unseen } from "./dom.js";

const FEW_PLAYERS = 6;

const items = (texts) => texts.map((text) => element("li", { dir: "auto" }, text));

const figure = (label, value) =>
  element("tr", {}, element("th", { scope: "row" }, ...label), element("td", {}, value));

export function showTitle(title) {
  setText(byId("title"), title);
  document.title = title;
}

export function showProgress(progress) {
  fill(byId("progress"), items(progress));
}

export function showRecent(recent) {
  fill(byId("recent"), items(recent));
}

export function showWins(wins) {
  fill(byId("wins"), wins.map(({ name, worth }) => figure([name], worth)));
}

export function showScores(scores) {
  const row = ({ player, colour, notes, points }) => {
    const counter = colour ? [element("span", { class: `counter ${colour}` })] : [];
    const tags = notes.flatMap((note) => [" ", element("span", { class: "tag" }, note)]);
    return figure([...counter, element("bdi", {}, player), ...tags], points.toLocaleString("en-GB"));
  };
  fill(byId("scores"), scores.map(row));
  // A long list of players goes last, or it would push the calls off a television.
  byId("scores-panel").classList.toggle("crowd", scores.length > FEW_PLAYERS);
}

export function showCalled(called) {
  byId("table").hidden = byId("recent-panel").hidden = !called;
  document.body.classList.toggle("has-game", Boolean(called));
  if (!called) return;
  if (called.letters) fill(byId("called"), called.letters.map(letterRow));
  else if (called.names.length) fill(byId("called"), [nameList(called.names)]);
  else fill(byId("called"), ["Nothing yet"]);
}

const nameList = (names) => element("ul", { class: "names" }, ...items(names));

// The eye finds a number by its place among all of them; a screen reader wants only those called.
function letterRow({ letter, numbers }) {
  const ball = ({ text, marked }) =>
    element("li", marked ? { class: "marked" } : { "aria-hidden": "true" }, text);
  const list = element("ul", {}, ...numbers.map(ball));
  return element("div", { class: "letter" }, element("h3", {}, letter), list);
}

export function showBoards(boards) {
  byId("boards").hidden = !boards.length;
  document.body.classList.toggle("has-boards", boards.length > 0);
  // Panels are reused, so that one scrolled sideways on a narrow screen stays where it was.
  const panels = byId("boards").children;
  while (panels.length > boards.length) panels[boards.length].remove();
  while (panels.length < boards.length) {
    const labels = { role: "group", "aria-labelledby": `board-${panels.length}` };
    byId("boards").append(element("div", { class: "panel", tabindex: 0, ...labels }));
  }
  boards.forEach((held, at) => fill(panels[at], board(held, `board-${at}`)));
}

function board({ player, letters, rows }, id) {
  const heads = letters.map((letter) => element("th", { scope: "col" }, letter));
  const grid = element(
    "table",
    { class: letters.length ? "board numbers" : "board", "aria-labelledby": id },
    ...(letters.length ? [element("thead", {}, element("tr", {}, ...heads))] : []),
    element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(square)))),
  );
  return [element("h2", { id }, element("bdi", {}, player), "’s board"), grid];
}

function square(held) {
  if (!held) return element("td", { class: "marked free" }, "Free");
  const { text, marked, latest } = held;
  if (!marked) return element("td", {}, text);
  const state = unseen(latest ? ", just called" : ", marked");
  return element("td", { class: latest ? "marked latest" : "marked" }, text, state);
}
