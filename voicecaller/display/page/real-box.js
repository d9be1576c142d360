// Tapping each token as it is drawn from the table's own box.

import { press } from "./caller.js";
import { alphabetically, byId, element, fill } from "./dom.js";
import { field, textBox } from "./fields.js";
import { button, enable, isFirstPress } from "./pressing.js";
import { plain } from "./words.js";

const MOVES = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const ROWS = { ArrowUp: -1, ArrowDown: 1 };

const heading = element("h2", { id: "real-box-heading" }, "Tap what you draw");
const finder = textBox({ type: "search", enterkeyhint: "go" });
const finding = element("form", {}, field("Or find it, and press Enter", finder));
const grid = element("div", { id: "tokens", role: "toolbar", "aria-labelledby": heading.id });
const hint = element("p", { role: "status" });
const panel = element("div", { id: "real-box", class: "panel", hidden: "" }, heading, grid, finding, hint);
let offers = new Map();

byId("panels").prepend(panel);

const inSight = () => [...grid.children].filter((each) => !each.hidden);

/** A token keeps its element while the deck lasts, and so its place and the focus. */
export function showRealBox(box) {
  panel.hidden = !box;
  document.body.classList.toggle("has-real-box", Boolean(box));
  if (!box) return;
  const labels = box.tokens.map(({ label }) => label);
  const isSameDeck = labels.length === offers.size && labels.every((label) => offers.has(label));
  offers = new Map(box.tokens.map((token) => [token.label, token]));
  if (!isSameDeck) fill(grid, labels.sort(alphabetically).map(tokenButton));
  grid.classList.toggle("numbers", box.are_numbers);
  finder.inputMode = box.are_numbers ? "numeric" : "text";
  for (const made of grid.children) {
    const { is_called, enabled } = offers.get(made.textContent);
    made.setAttribute("aria-pressed", is_called);
    enable(made, enabled);
  }
  if (!isSameDeck) find("");
}

function tokenButton(label) {
  const made = button(label, (event) => isFirstPress(made, event) && send(made));
  made.onfocus = () => makeTheTabStop(made);
  return made;
}

function send(made) {
  if (press(offers.get(made.textContent).id) && finder.value) find("");
}

/** Tab passes over the tokens in one step, and the arrow keys move among them. */
function makeTheTabStop(stop) {
  for (const each of grid.children) each.tabIndex = each === stop ? 0 : -1;
}

/** The tokens stay in place if they are numbers, which the eye finds by position. */
function find(text) {
  finder.value = text;
  const isNumbers = grid.classList.contains("numbers");
  for (const each of grid.children) each.hidden = !isNumbers && !plain(each.textContent).includes(plain(text));
  makeTheTabStop(inSight()[0]);
  hint.textContent = "A token that has been called can be tapped to take it back.";
}

finder.oninput = () => find(finder.value);

finding.onsubmit = (event) => {
  event.preventDefault();
  const typed = plain(finder.value);
  const exact = inSight().filter((each) => plain(each.textContent) === typed);
  const meant = exact.length || grid.classList.contains("numbers") ? exact : inSight();
  if (!typed) return;
  if (meant.length !== 1) hint.textContent = meant.length ? "Several match. Type more." : "No token matches.";
  else if (offers.get(meant[0].textContent).is_called) hint.textContent = `${meant[0].textContent} has been called already.`;
  else if ("off" in meant[0].dataset) hint.textContent = `${meant[0].textContent} cannot be called just now.`;
  else send(meant[0]);
  finder.select();
};

grid.onkeydown = (event) => {
  const tokens = inSight();
  const abreast = tokens.filter(({ offsetTop }) => offsetTop === tokens[0].offsetTop).length;
  const move = MOVES[event.key] ?? ROWS[event.key] * abreast;
  if (Number.isNaN(move)) return;
  event.preventDefault();
  tokens[Math.max(0, Math.min(tokens.length - 1, tokens.indexOf(event.target) + move))].focus();
};
