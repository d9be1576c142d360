// Held boards of any shape, with every name whole and as large as its square allows.

import { byId, counter, element, fill, unseen } from "./dom.js";
import { largestType } from "./fitting.js";
import { currentView, me } from "./views.js";

const ON_A_TELEVISION = 4;
const SMALLEST_PX = 12;
const COMFORTABLE_PX = 17;
const WORTH_STAGGERING = 1.15;
const MOST_SIZE_SPREAD = 1.3;
const SQUARE_MARGIN_PX = 8;
const group = byId("boards");

export function showBoards(all) {
  const boards = forThisView(all);
  group.hidden = !boards.length;
  document.body.dataset.boards = boards.length > 2 ? "many" : boards.length ? "few" : "none";
  // Panels are reused, so that the page does not jump under someone who has scrolled to one.
  const panels = group.children;
  while (panels.length > boards.length) panels[boards.length].remove();
  while (panels.length < boards.length) group.append(element("div", { class: "panel" }));
  boards.forEach((held, at) => fill(panels[at], board(held, `board-${at}`)));
}

function forThisView(boards) {
  if (currentView() === "player") return boards.filter(({ whose }) => whose === me()).map(closedUp);
  return currentView() === "table" ? boards : leading(boards);
}

/** Only a ticket's rows count, and without its blanks its numbers can be twice the size. */
const closedUp = (held) => ({ ...held, rows: held.rows.map((row) => row.filter(Boolean)) });

/** Winners, and then the nearest to a win. In a tie, a board that is already up stays up. */
function leading(boards) {
  const areUp = [...group.querySelectorAll("h2")].map(({ textContent }) => textContent);
  const distance = ({ rows, to_go }) => (rows.flat().some((held) => held?.winning) ? -1 : to_go);
  const isUp = ({ title }) => areUp.includes(title);
  const inOrder = [...boards].sort((a, b) => distance(a) - distance(b) || isUp(b) - isUp(a));
  return boards.filter((held) => inOrder.indexOf(held) < ON_A_TELEVISION);
}

function board({ title, colour, aim, to_go, letters, rows }, id) {
  const heads = letters.map((letter) => element("th", { scope: "col" }, letter));
  const grid = element(
    "table",
    { class: "board", "aria-labelledby": id },
    ...(letters.length ? [element("thead", {}, element("tr", {}, ...heads))] : []),
    element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(square)))),
  );
  const isNumbers = rows.flat().every((held) => !held || held.free || held.text.length <= 2);
  grid.classList.toggle("numbers", isNumbers);
  grid.style.setProperty("--columns", rows[0].length);
  grid.style.setProperty("--rows", rows.length);
  const heading = element("h2", { id, dir: "auto" }, ...counter(colour), title);
  // A player's own view has no other room for what wins.
  const own = currentView() === "player" && aim;
  const note = [own, to_go && `${to_go} to go`].filter(Boolean).join(": ");
  return [element("div", { class: "heading" }, heading, element("p", {}, note)), grid];
}

function square(held) {
  if (!held) return element("td", { class: "blank" }, unseen("blank"));
  const states = ["free", "marked", "latest", "winning", "wanted"].filter((state) => held[state]);
  const words = held.winning ? "in the win" : held.latest ? "just called" : "marked";
  const state = held.marked && !held.free ? [unseen(`, ${words}`)] : [];
  return element("td", { class: states.join(" ") }, element("bdi", {}, held.text), ...state);
}

export function fitBoards() {
  const grids = [...group.querySelectorAll(".board")];
  if (!grids.length || !group.clientWidth) return;
  arrange(grids);
  // Every board is measured before any is changed, as each change would cost a fresh layout.
  for (const grid of grids) grid.classList.add("measuring");
  const spaces = grids.map((grid) => grid.tBodies[0].getBoundingClientRect());
  grids.forEach((grid, at) => fitSquares(grid, spaces[at]));
}

/** Where the boards must share a fixed space, the number abreast that makes their squares largest. */
function arrange(grids) {
  const [{ rows }] = grids[0].tBodies;
  const shape = grids[0].classList.contains("numbers") ? 1 : 1.5;
  const squareSize = (abreast) =>
    Math.min(
      group.clientWidth / abreast / rows[0].cells.length / shape,
      group.clientHeight / Math.ceil(grids.length / abreast) / (rows.length + 1),
    );
  const options = grids.map((_, at) => at + 1);
  const best = options.reduce((a, b) => (squareSize(b) > squareSize(a) ? b : a));
  group.style.setProperty("--abreast", best);
}

/**
 * Five long words do not fit across a phone in large type. Staggered, a row's squares lie by turns
 * on an upper and a lower line, which makes each nearly twice as wide and keeps it in its column.
 */
function fitSquares(grid, { width, height }) {
  const { rows } = grid.tBodies[0];
  const columns = rows[0].cells.length;
  const labels = [...grid.querySelectorAll("td:not(.free) bdi")];
  const sizesIn = (across, down) =>
    labels.map(({ textContent }) =>
      largestType(textContent, across - SQUARE_MARGIN_PX, down - SQUARE_MARGIN_PX / 2),
    );
  const rowHeight = height / rows.length;
  const isNumbers = grid.classList.contains("numbers");
  const plain = sizesIn(0.96 * (width / columns), rowHeight);
  const staggered = sizesIn((0.96 * 2 * width) / (columns + 1), rowHeight / 2 - 2);
  const enough = Math.min(COMFORTABLE_PX, Math.min(...staggered) / WORTH_STAGGERING);
  const isStaggered = !isNumbers && Math.min(...plain) < enough;

  const sizes = isStaggered ? staggered : plain;
  const smallest = Math.max(Math.min(...sizes), SMALLEST_PX);
  const largest = isNumbers ? smallest : smallest * MOST_SIZE_SPREAD;
  labels.forEach((label, at) => {
    label.style.fontSize = `${Math.max(smallest, Math.min(sizes[at], largest))}px`;
  });
  grid.style.setProperty("--type", `${smallest}px`);
  grid.classList.toggle("staggered", isStaggered);
  grid.classList.remove("measuring");
}
