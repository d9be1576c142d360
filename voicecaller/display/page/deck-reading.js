// How a list was read, with a button for each other way that it might be meant.

import { element, fill } from "./dom.js";
import { bar, field, fold, setChoices, textBox } from "./fields.js";
import { button } from "./pressing.js";

const MOST_UNFOLDED = 4;
const SEPARATORS = { "": "Work it out", none: "Nothing: keep it whole" };
const ENCODINGS = {
  "": "Work it out",
  "utf-8": "Unicode",
  cp1252: "Windows, Western",
  cp1250: "Windows, Central European",
  cp1251: "Windows, Cyrillic",
  cp1253: "Windows, Greek",
  "mac-roman": "An old Mac's",
  cp850: "DOS",
};

/** `reread` is given the choices for another reading. */
export function readingNotes(reread) {
  const controls = {
    separator: element("select", {}),
    names: textBox({ placeholder: "Such as 2, or all" }),
    taglines: textBox({ placeholder: "Such as 1, or none" }),
    skip: element("input", { type: "number", min: 0, placeholder: 0 }),
    encoding: setChoices(element("select", {}), Object.entries(ENCODINGS)),
  };
  const form = element(
    "form",
    { class: "fields" },
    field("Split each line at", controls.separator),
    field("Column of names", controls.names),
    field("Column of taglines", controls.taglines),
    field("Lines to pass over first", controls.skip),
    field("Kind of text", controls.encoding),
    element("button", {}, "Read it again"),
  );
  const notes = element("div", { class: "stack" });
  const back = button("Go back to the last reading", () => reread(readings.at(-2)));
  const another = fold("Read it another way", form);
  const part = element("div", { class: "stack" }, notes, bar(another, back));
  let readings = [];

  form.onsubmit = (event) => {
    event.preventDefault();
    const given = Object.fromEntries(Object.entries(controls).map(([key, { value }]) => [key, value]));
    reread({ ...readings.at(-1), ...given, skip: Number(given.skip) });
  };

  function begin(separators, hasNoList = false) {
    another.hidden = hasNoList;
    const named = separators.map((name) => [name, SEPARATORS[name] ?? name.replace("-", " ")]);
    setChoices(controls.separator, [["", SEPARATORS[""]], ...named]);
    readings = [];
  }

  function show(choices, remarks) {
    if (choices === readings.at(-2)) readings.pop();
    else readings.push(choices);
    back.hidden = readings.length < 2;
    for (const [key, control] of Object.entries(controls)) control.value = choices[key] || "";
    const items = remarks.map(({ text, alternatives }) => {
      const others = alternatives.map(({ label, choices }) => button(label, () => reread(choices)));
      return element("li", {}, element("p", { dir: "auto" }, text), bar(...others));
    });
    const list = (shown) => element("ul", { class: "remarks", "aria-label": "How it was read" }, ...shown);
    const rest = items.splice(MOST_UNFOLDED);
    fill(notes, items.length ? [list(items)] : []);
    if (rest.length) notes.append(fold(`${rest.length} more`, list(rest)));
  }

  return { part, begin, show };
}
