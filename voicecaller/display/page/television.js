// Nobody can scroll a television from the sofa, so it shows as many boards as can be read.

import { byId } from "./dom.js";
import { piecesOf, widthOf } from "./measuring.js";

const MOST_BOARDS = 4;
const SMALLEST_PX = 12;
const MOST_SIZE_SPREAD = 1.3;
const SQUARE_MARGIN_PX = 6;
const LEADING = 1.1;
const group = byId("boards");

/** Winners, and then the nearest to a win. In a tie, a board that is already up stays up. */
export function leading(boards) {
  const areUp = [...group.querySelectorAll("h2")].map(({ textContent }) => textContent);
  const distance = ({ rows, to_go }) =>
    rows.flat().some((held) => held?.winning) ? -1 : (to_go ?? Number.MAX_SAFE_INTEGER);
  const isUp = ({ title }) => areUp.includes(title);
  const inOrder = [...boards].sort((a, b) => distance(a) - distance(b) || isUp(b) - isUp(a));
  return boards
    .map((board) => ({ ...board, rank: inOrder.indexOf(board) }))
    .filter(({ rank }) => rank < MOST_BOARDS);
}

export function fitBoards() {
  if (!group.clientWidth) return;
  const panels = [...group.children];
  for (let count = panels.length; count > 0; count--) {
    for (const panel of panels) panel.hidden = panel.dataset.rank >= count;
    const grids = [...group.querySelectorAll(".panel:not([hidden]) .board")];
    arrange(grids);
    if (Math.min(...grids.map(fitSquares)) >= SMALLEST_PX) return;
  }
}

/** Puts as many boards abreast as makes their squares largest. */
function arrange(grids) {
  const [{ rows }] = grids[0].tBodies;
  const shape = document.body.dataset.squares === "numbers" ? 1 : 1.5;
  const squareSize = (abreast) =>
    Math.min(
      group.clientWidth / abreast / rows[0].querySelectorAll("td").length / shape,
      group.clientHeight / Math.ceil(grids.length / abreast) / (rows.length + 1),
    );
  const options = grids.map((_, at) => at + 1);
  const best = options.reduce((a, b) => (squareSize(b) > squareSize(a) ? b : a));
  group.style.setProperty("--abreast", best);
}

/** Sets each name as large as its square allows, and returns the smallest size. */
function fitSquares(grid) {
  const labels = [...grid.querySelectorAll("td:not(.free) bdi")];
  const { width, height } = labels[0].parentElement.getBoundingClientRect();
  const sizes = labels.map(({ textContent }) =>
    largestType(textContent, width - SQUARE_MARGIN_PX, height - SQUARE_MARGIN_PX / 2),
  );
  const smallest = Math.min(...sizes);
  const largest = document.body.dataset.squares === "numbers" ? smallest : smallest * MOST_SIZE_SPREAD;
  labels.forEach((label, at) => label.style.setProperty("--fitted", `${Math.min(sizes[at], largest)}px`));
  grid.style.setProperty("--fitted", `${smallest}px`);
  return smallest;
}

function largestType(text, width, height) {
  let [fits, tooBig] = [0, height / LEADING + 0.25];
  while (tooBig - fits > 0.25) {
    const size = (fits + tooBig) / 2;
    if (linesNeeded(piecesOf(text), width / size) * size * LEADING <= height) fits = size;
    else tooBig = size;
  }
  return fits;
}

function linesNeeded(pieces, room) {
  let [lines, line] = [1, ""];
  for (const piece of pieces) {
    if (widthOf(piece.trim()) > room) return Infinity;
    if (widthOf((line + piece).trim()) > room) [lines, line] = [lines + 1, ""];
    line += piece;
  }
  return lines;
}
