// The set-up screen. The caller says which fields there are, and checks what is put in them.

import { element } from "./dom.js";
import { widgetFor } from "./widgets.js";
import { clearRefusal, sendForm, showRefusal, valuesOf } from "./forms.js";
import { openHostTool } from "./host-tools.js";
import { button, enable, isFirstPress } from "./pressing.js";
import { ask, latestOnly } from "./requests.js";
import { addSheet } from "./sheets.js";

const STEERING = ["game", "deck", "size"]; // Each decides what the later ones offer.

const { dialog, body } = addSheet("set-up", "Set up a game");
const main = element("div", { class: "entries" });
const extras = element("div", { class: "entries" });
const start = element("button", { class: "primary" }, "Start the game");
const justCall = button("Just call", () => send("just call"));
const form = element(
  "form",
  {},
  main,
  element("details", {}, element("summary", {}, "More options"), extras),
  element("div", { class: "submits" }, start, justCall, element("small", {}, "Just call keeps no scores.")),
);
body.append(form);

let widgets = [];
let draft = {}; // What the host has changed. It is kept until a game starts.
let isDraftSent = false;
let isNewlySetUp = false;
const latest = latestOnly();

export function noteNewlySetUp(isSo) {
  isNewlySetUp = isSo;
  forgetDraftIfUsed();
}

/** Being taken is not enough: the caller may ask about the game under way, and be told no. */
function forgetDraftIfUsed() {
  if (isDraftSent && isNewlySetUp) [draft, isDraftSent] = [{}, false];
}

export async function openSetUp() {
  isDraftSent = false;
  await layOut();
  if (dialog.open) return;
  dialog.showModal();
  main.querySelector(":checked")?.focus();
}

/** A list that has just been saved is the one that is wanted. */
function chooseDeck(deck) {
  draft = { ...without(["size"]), deck };
  if (dialog.open) layOut();
}

const without = (names) => Object.fromEntries(Object.entries(draft).filter(([name]) => !names.includes(name)));

async function layOut() {
  const query = STEERING.filter((name) => name in draft).map((name) => [name, draft[name]]);
  for (const sender of [start, justCall]) enable(sender, false);
  const fields = await latest(ask("set-up", query)).catch(({ message }) => showRefusal(form, [message]));
  for (const sender of [start, justCall]) enable(sender, true);
  if (!fields) return;
  clearRefusal(form);
  widgets = fields.map(show);
  place(main, widgets.filter((_, at) => !fields[at].is_extra));
  place(extras, widgets.filter((_, at) => fields[at].is_extra));
}

/** A box that has not changed is the same element, so it keeps the focus. */
function show(field) {
  const shape = JSON.stringify({ ...field, value: null });
  const widget = widgets.find((shown) => shown.shape === shape) ?? build(field, shape);
  const value = (STEERING.includes(field.name) ? null : drafted(field.name)) ?? field.value;
  if (JSON.stringify(widget.get()) !== JSON.stringify(value)) widget.set(value);
  return widget;
}

/** Names typed beside colours are still wanted in a game that has none. */
function drafted(name) {
  const besideColours = Object.values(draft.roster ?? {}).filter((typed) => typed.trim());
  return draft[name] ?? (name === "names" && besideColours.length ? besideColours : null);
}

function build(field, shape) {
  const widget = { ...widgetFor(field), choices: field.choices, shape };
  widget.box.dataset.field = field.name;
  widget.box.addEventListener("input", () => note(widget));
  if (field.name === "deck") {
    widget.box.lastChild.append(button("New list", () => openHostTool("decks")));
  }
  return widget;
}

function place(parent, wanted) {
  const boxes = wanted.map(({ box }) => box);
  for (const box of [...parent.children]) if (!boxes.includes(box)) box.remove();
  boxes.forEach((box, at) => parent.children[at] !== box && parent.insertBefore(box, parent.children[at] ?? null));
}

function note({ name, get }) {
  draft[name] = get();
  if (!STEERING.includes(name)) return;
  const [values, upTo] = [valuesOf(widgets), STEERING.indexOf(name) + 1];
  draft = { ...without(STEERING), ...Object.fromEntries(STEERING.slice(0, upTo).map((each) => [each, values[each]])) };
  layOut();
}

/** Not while the fields are changing, or the host would get choices that they have not seen. */
function send(id) {
  if ("off" in start.dataset) return;
  sendForm(form, id, widgets, () => {
    isDraftSent = true;
    forgetDraftIfUsed();
    dialog.close();
  });
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (isFirstPress(form, event)) send("start the game");
};

// Enter after one name is on the way to the next, and must not start the game.
form.onkeydown = (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const stops = [...main.querySelectorAll("input:not([type]), textarea"), start];
  stops.find((stop) => event.target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING).focus();
};

document.addEventListener("deck-saved", ({ detail }) => chooseDeck(detail.name));

form.addEventListener("group-chosen", ({ detail: players }) => {
  const colours = widgets.find(({ name }) => name === "roster")?.choices ?? [];
  const roster = Object.fromEntries(players.slice(0, colours.length).map((name, at) => [colours[at], name]));
  draft = { ...draft, names: players, count: "", ...(players.length <= colours.length ? { roster } : {}) };
  layOut();
});
