// The parts of the forms for lists and cards.

import { element, fill } from "./dom.js";
import { button } from "./pressing.js";

export const field = (label, control) =>
  element("label", { class: "field" }, element("span", {}, label), control);

export const tickBox = (label, box) => element("label", { class: "tick" }, box, label);

export const textBox = (attributes = {}) =>
  element("input", { dir: "auto", autocomplete: "off", ...attributes });

export const bar = (...parts) => element("div", { class: "bar" }, ...parts);

export const fold = (title, ...parts) =>
  element("details", { class: "fold" }, element("summary", {}, title), ...parts);

export function primary(made) {
  made.classList.add("primary");
  return made;
}

/** One of many alike, so a screen reader is told what it acts on. */
export function buttonFor(subject, label, act) {
  const made = button(label, act);
  made.setAttribute("aria-label", `${label} ${subject}`);
  return made;
}

/** Each choice is [value, label]. What was chosen stays so, if it is still there. */
export function setChoices(select, choices) {
  const chosen = select.value;
  fill(select, choices.map(([value, label]) => element("option", { value }, label)));
  if (choices.some(([value]) => `${value}` === chosen)) select.value = chosen;
  return select;
}

/** One screen of a sheet. Showing it hides the others, and starts the keyboard at its heading. */
export function step(title, ...parts) {
  const heading = element("h3", { tabindex: "-1" }, title);
  const section = element("section", { class: "step", hidden: "" }, heading, ...parts);
  function show() {
    for (const other of section.parentElement.children) other.hidden = other !== section;
    section.closest("dialog").scrollTop = 0;
    heading.focus();
  }
  return { section, heading, show };
}
