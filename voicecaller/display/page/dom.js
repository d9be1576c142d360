// Building the page. Text only ever becomes text nodes, so a name cannot become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Words for a screen reader, in place of something that is seen. */
export const unseen = (text) => element("span", { class: "unseen" }, text);

/** The disc of a player's colour, as a list that is empty if they have none. */
export const counter = (colour) => (colour ? [element("span", { class: `counter ${colour}` })] : []);

export function fill(parent, children) {
  parent.textContent = "";
  parent.append(...children);
}

/** Leaves unchanged text alone, so that a screen reader keeps its place in it. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Sets an attribute, or with an empty value removes it. */
export function setAttribute(target, name, value) {
  if (value) target.setAttribute(name, value);
  else target.removeAttribute(name);
}

/** One rem, in pixels. */
export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/** As a dictionary has them: Éclair among the Es, and 9 before 10. */
export const alphabetically = new Intl.Collator("en", { numeric: true }).compare;
