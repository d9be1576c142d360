// How large text can be set with its words whole, worked out without laying out the page.

export const LEADING = 1.1;
const pen = document.createElement("canvas").getContext("2d");
const widths = new Map();

export const forgetWidths = () => widths.clear();

/** In ems. */
function widthOf(text) {
  if (!widths.has(text)) {
    pen.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
    widths.set(text, pen.measureText(text).width / 100);
  }
  return widths.get(text);
}

/** The largest type size at which the text fits a space, in the space's own units. */
export function largestType(text, width, height) {
  const pieces = text.match(/[^ -]*[ -]*/g).filter(Boolean);
  let [fits, tooBig] = [0, height / LEADING + 0.25];
  while (tooBig - fits > 0.25) {
    const size = (fits + tooBig) / 2;
    if (linesNeeded(pieces, width / size) * size * LEADING <= height) fits = size;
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
