// Answers that have to be written: names, or a card's number. Each goes as a typed line.

import { say } from "./caller.js";
import { byId, counter, element, fill } from "./dom.js";

const form = byId("written");
const BOX = { autocomplete: "off", dir: "auto", maxlength: 1190 };
let laidOut = null;

export function offerForm(wanted) {
  if (JSON.stringify(wanted) === laidOut) return;
  laidOut = JSON.stringify(wanted);
  form.hidden = !wanted;
  if (!wanted) return fill(form, []);
  const { label, submit, before, colours } = wanted;
  const rows = colours.length ? colours.map(seat) : [box(label, before)];
  fill(form, [...rows.map(({ row }) => row), element("button", {}, submit)]);
  form.onsubmit = (event) => {
    event.preventDefault();
    const parts = rows.map(({ words }) => words()).filter(Boolean);
    if (parts.length && say(before + parts.join(", "))) form.reset();
  };
}

function seat(colour) {
  const chosen = element("input", { type: "checkbox" });
  const name = element("input", { ...BOX, "aria-label": `Name for ${colour}`, placeholder: "Name" });
  name.maxLength = 40;
  name.oninput = () => (chosen.checked ||= Boolean(name.value));
  const title = colour[0].toUpperCase() + colour.slice(1);
  const label = element("label", {}, chosen, ...counter(colour), title);
  return {
    row: element("div", { class: "seat" }, label, name),
    words: () => chosen.checked && (name.value.trim() ? `${name.value.trim()} is ${colour}` : colour),
  };
}

function box(label, isForANumber) {
  const input = element("input", isForANumber ? { ...BOX, inputmode: "numeric", size: 3 } : BOX);
  return { row: element("label", {}, label, input), words: () => input.value.trim() };
}
