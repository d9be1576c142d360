// Held boards, as tables. The style sheet lays them out, given the width of the widest word.

import { byId, counter, element, fill, setText, unseen } from "./dom.js";
import { setWhole, widestWord } from "./measuring.js";
import { showNearest } from "./nearest.js";
import { leading } from "./television.js";
import { currentView, me } from "./views.js";

const STATES = ["free", "marked", "latest", "finished", "winning", "wanted"];
const IN_WORDS = {
  winning: "in the win",
  finished: "in a finished line",
  latest: "just called",
  marked: "marked",
  wanted: "needed for the pattern",
};
const group = byId("boards");
const drawn = new WeakMap();

export function showHeld(held) {
  const mine = held.find(({ whose }) => whose === me());
  const all = held.flatMap(({ boards }) => boards);
  showNearest(mine);
  if (currentView() === "player") showBoards(mine?.boards ?? []);
  else showBoards(currentView() === "table" ? all : leading(all));
}

function showBoards(boards) {
  group.hidden = !boards.length;
  document.body.dataset.boards = boards.length > 2 ? "many" : boards.length ? "few" : "none";
  const panels = group.children;
  while (panels.length > boards.length) panels[boards.length].remove();
  while (panels.length < boards.length) group.append(element("div", { class: "panel" }));
  boards.forEach((board, at) => showBoard(panels[at], board, `board-${at}`));
  if (boards.length) describeSquares(boards);
}

function describeSquares(boards) {
  const { dataset, style } = document.body;
  const squares = boards.flatMap(({ rows }) => rows.flat());
  const names = squares.filter((held) => held && !held.free).map(({ text }) => text);
  const [row] = boards[0].rows;
  dataset.squares = names.every((name) => name.length <= 2) ? "numbers" : "names";
  style.setProperty("--widest", Math.max(...names.map(widestWord)));
  style.setProperty("--across", row.length);
  style.setProperty("--filled", row.filter(Boolean).length);
  style.setProperty("--down", boards[0].rows.length);
}

/** A call changes only the marks, so the page keeps its place, and so does a screen reader. */
function showBoard(panel, board, id) {
  const { title, colour, to_go, rows, rank } = board;
  const squares = rows.flat();
  const identity = JSON.stringify([title, colour, squares.map((held) => held?.text)]);
  if (drawn.get(panel) !== identity) fill(panel, emptyBoard(board, id));
  drawn.set(panel, identity);
  panel.hidden = false;
  panel.dataset.rank = rank ?? 0;
  setText(panel.querySelector("p"), to_go ? `${to_go} to go` : to_go === 0 ? "Finished" : "");
  panel.querySelectorAll("td").forEach((cell, at) => squares[at] && mark(cell, squares[at]));
}

// The roles are spelt out, as some browsers drop those of a table that is laid out as a grid.
function emptyBoard({ title, colour, letters, rows }, id) {
  const columns = rows[0].map((_, at) => letters[at] ?? `${at + 1}`);
  const row = (...cells) => element("tr", { role: "row" }, ...cells);
  const header = (scope, ...words) =>
    element("th", { scope, role: scope === "row" ? "rowheader" : "columnheader" }, ...words);
  const heads = columns.map((name) => header("col", unseen("Column "), name));
  const place = (at) => letters[at] ?? `col ${at + 1}`;
  const body = rows.map((squares, at) =>
    row(header("row", `Row ${at + 1}`), ...squares.map((held, column) => square(held, place(column)))),
  );
  const table = element(
    "table",
    { class: letters.length ? "board headed" : "board", role: "table", "aria-labelledby": id },
    element("thead", { role: "rowgroup" }, row(header("col", "Row"), ...heads)),
    element("tbody", { role: "rowgroup" }, ...body),
  );
  const heading = element("h2", { id, dir: "auto" }, ...counter(colour), title);
  return [element("div", { class: "heading" }, heading, element("p", {})), table];
}

function square(held, column) {
  if (!held) return element("td", { role: "cell", class: "blank" }, unseen("blank"));
  return element("td", { role: "cell", "data-column": column }, element("bdi", {}), unseen(""));
}

function mark(cell, held) {
  const state = Object.keys(IN_WORDS).find((each) => held[each]);
  cell.className = STATES.filter((each) => held[each]).join(" ");
  setWhole(cell.firstChild, held.text);
  setText(cell.lastChild, state && !held.free ? `, ${IN_WORDS[state]}` : "");
}
