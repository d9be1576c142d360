// The boxes of a form. Each widget has its `box`, and can `get` and `set` what is in it.

import { counter, element, fill } from "./dom.js";
import { withGroups } from "./group-box.js";

const TEXT = { autocomplete: "off", dir: "auto" };
const MOST_IN_TURN = 6;
const [FEWEST_ROWS, MOST_ROWS] = [3, 7];
let made = 0;

const option = (label) => element("option", { value: label }, label);
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

function labelled({ label, hint }, control) {
  control.id = `field-${++made}`;
  const box = element("div", { class: "entry" }, element("label", { for: control.id }, label));
  if (hint) {
    box.append(element("small", { id: `${control.id}-hint` }, hint));
    control.setAttribute("aria-describedby", box.lastChild.id);
  }
  box.append(element("div", { class: "row" }, control));
  return box;
}

const grouped = ({ label }, row) => element("fieldset", { class: "entry" }, element("legend", {}, label), row);

function plain(field, control) {
  return { box: labelled(field, control), get: () => control.value, set: (value) => (control.value = value ?? "") };
}

function list(field) {
  const { choices, value } = field;
  const prompt = value || choices.length === 1 ? [] : [element("option", { value: "" }, "Choose…")];
  const select = element("select", { dir: "auto" }, ...prompt, ...choices.map(option));
  return { ...plain(field, select), set: (label) => choices.includes(label) && (select.value = label) };
}

function chips(field, type) {
  const name = `field-${++made}`;
  const inputs = field.choices.map((value) => element("input", { type, name, value }));
  const labels = inputs.map((input) => element("label", { class: "chip" }, input, input.value));
  return {
    box: grouped(field, element("div", { class: "row" }, ...labels)),
    get: () => inputs.filter(({ checked }) => checked).map(({ value }) => value),
    set: (values) => inputs.forEach((input) => (input.checked = values.includes(input.value))),
  };
}

function radios(field) {
  const { box, get, set } = chips(field, "radio");
  return { box, get: () => get()[0], set: (value) => set([value]) };
}

/** Lists, one after another, the last of which adds one more. */
function turns(field) {
  const row = element("div", { class: "row" });
  const get = () => [...row.children].map(({ value }) => value).filter(Boolean);

  function turn(value, at) {
    const none = at ? [element("option", { value: "" }, "Then nothing more")] : [];
    const label = at ? `Prize ${at + 1}` : "First prize";
    const select = element("select", { "aria-label": label }, ...none, ...field.choices.map(option));
    select.value = value;
    return select;
  }

  function set(values) {
    const known = values.filter((value) => field.choices.includes(value));
    fill(row, [...(known.length ? known : field.value), ""].slice(0, MOST_IN_TURN).map(turn));
  }

  row.onchange = () => {
    const { length } = row.children;
    if (row.lastChild.value && length < MOST_IN_TURN) row.append(turn("", length));
  };
  return { box: grouped(field, row), get, set };
}

/** A name to a line. On a single line, commas part them. */
function names(field) {
  const area = element("textarea", { ...TEXT, spellcheck: "false", autocapitalize: "words" });
  const box = labelled(field, area);
  const hint = box.querySelector("small");
  const parts = (text, between) => text.split(between).map((part) => part.trim()).filter(Boolean);

  function get() {
    const lines = parts(area.value, "\n");
    return lines.length === 1 ? parts(lines[0], ",") : lines;
  }

  function count() {
    const { length } = get();
    hint.textContent = length ? `${field.hint}. That makes ${length}.` : field.hint;
    area.rows = Math.min(Math.max(FEWEST_ROWS, area.value.split("\n").length), MOST_ROWS);
  }

  /** Puts the caret after that name, ready for a surname. */
  function pointAt(at) {
    const end = get().slice(0, at + 1).reduce((from, name) => area.value.indexOf(name, from) + name.length, 0);
    const lineOf = (place) => area.value.slice(0, place).split("\n").length;
    area.setSelectionRange(end, end);
    area.scrollTop = (area.scrollHeight * lineOf(end)) / lineOf(Infinity) - area.clientHeight / 2;
  }

  area.oninput = count;
  return {
    box,
    get,
    pointAt,
    set(values) {
      area.value = values.join("\n");
      count();
    },
  };
}

/** A tick for each colour that is playing, and a name for whoever wants one. */
function colours(field) {
  const seats = field.choices.map((colour) => {
    const tick = element("input", { type: "checkbox" });
    const name = element("input", { ...TEXT, "aria-label": `Name for ${colour}`, placeholder: "Name, if you like" });
    name.oninput = () => (tick.checked ||= Boolean(name.value.trim()));
    const label = element("label", {}, tick, ...counter(colour), capitalised(colour));
    return { colour, tick, name, row: element("div", { class: "seat" }, label, name) };
  });
  return {
    box: grouped(field, element("div", { class: "row" }, ...seats.map(({ row }) => row))),
    get: () => Object.fromEntries(seats.filter(({ tick }) => tick.checked).map(({ colour, name }) => [colour, name.value])),
    set(given) {
      for (const { colour, tick, name } of seats) [tick.checked, name.value] = [colour in given, given[colour] ?? ""];
    },
  };
}

const WIDGETS = {
  text: (field) => plain(field, element("input", TEXT)),
  number: (field) => plain(field, element("input", { ...TEXT, inputmode: "numeric", size: 5 })),
  group: (field) => withGroups(plain(field, element("input", TEXT)), field),
  ticks: (field) => chips(field, "checkbox"),
  list,
  radios,
  turns,
  names,
  colours,
};

export function widgetFor(field) {
  const widget = { name: field.name, ...WIDGETS[field.kind](field) };
  widget.set(field.value);
  return widget;
}
