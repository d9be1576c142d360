// How wide words are, worked out without laying out the page. The style sheets do the rest.

const pen = document.createElement("canvas").getContext("2d");
const widths = new Map();

export const forgetWidths = () => widths.clear();

function measure(text) {
  pen.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText(text);
}

/** In ems. */
export function widthOf(text) {
  if (!widths.has(text)) widths.set(text, measure(text).width / 100);
  return widths.get(text);
}

/** How many ems any word's ink reaches beyond its width, as the f of "wolf" does. */
export function overhangOf(text) {
  const beyond = (word) => [word.actualBoundingBoxLeft, word.actualBoundingBoxRight - word.width];
  return Math.max(0, ...piecesOf(text).flatMap((piece) => beyond(measure(piece.trim())))) / 100;
}

/** The parts that a line may end after. */
export const piecesOf = (text) => text.match(/[^ -]*[ -]*/g).filter(Boolean);

export const widestWord = (text) => Math.max(...piecesOf(text).map((piece) => widthOf(piece.trim())));

/** Sets text that shrinks, where it must, for its widest word to stay whole. */
export function setWhole(target, text) {
  if (target.textContent !== text) target.textContent = text;
  target.classList.add("whole");
  target.style.setProperty("--word", widestWord(text));
  return target;
}
