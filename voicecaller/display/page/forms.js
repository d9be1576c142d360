// Sending a form. Nothing typed is lost: a refusal is shown at the box that it is about.

import { submit } from "./caller.js";
import { byId, element, fill } from "./dom.js";
import { widgetFor } from "./widgets.js";
import { isFirstPress } from "./pressing.js";
import { addSheet } from "./sheets.js";
import { me } from "./views.js";

const UNSENT = "That did not reach the caller. Try again in a moment.";
const CONTROLS = "input, select, textarea";
const sheet = addSheet("form", "Form");
let laidOut = null;

export const valuesOf = (widgets) => Object.fromEntries(widgets.map(({ name, get }) => [name, get()]));

export function sendForm(form, id, widgets, onTaken, player = null) {
  clearRefusal(form);
  function onOutcome({ reasons, field, at }) {
    if (!reasons) return onTaken();
    const widget = widgets.find(({ name }) => name === field);
    showRefusal(form, reasons, widget?.box);
    if (at !== null) widget.pointAt?.(at);
  }
  if (!submit(id, { values: valuesOf(widgets), player }, onOutcome)) showRefusal(form, [UNSENT]);
}

export function clearRefusal(form) {
  form.querySelector(".refusal")?.remove();
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}

export function showRefusal(form, reasons, box) {
  clearRefusal(form);
  const lines = reasons.map((reason) => element("p", { dir: "auto" }, reason));
  const refusal = element("div", { class: "refusal", role: "alert" }, ...lines);
  (box ?? form).append(refusal);
  if (box) {
    const control = box.querySelector(CONTROLS);
    if (box.closest("details")) box.closest("details").open = true;
    control.setAttribute("aria-invalid", "true");
    control.focus();
    // Several reasons stay, to be worked through.
    if (reasons.length === 1) box.addEventListener("input", () => clearRefusal(form), { once: true });
  }
  refusal.scrollIntoView({ block: "nearest" });
}

/** Lays out a button's fields, and the button itself after them. */
function layOut(form, { id, label, fields }, onTaken) {
  const widgets = fields.map(widgetFor);
  fill(form, [...widgets.map(({ box }) => box), element("button", { class: "send" }, label)]);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (isFirstPress(form, event)) sendForm(form, id, widgets, onTaken, me());
  };
}

/** An answer to the caller's question, in among the other answers. */
export function offerForm(offer) {
  const form = byId("written");
  if (JSON.stringify(offer) === laidOut) return;
  laidOut = JSON.stringify(offer);
  form.hidden = !offer;
  if (offer) layOut(form, offer, () => form.reset());
  else fill(form, []);
}

/** One of the host's buttons, in a sheet of its own. */
export function openForm(offer) {
  const form = element("form", { class: "entries" });
  layOut(form, offer, () => sheet.dialog.close());
  form.lastChild.classList.add("primary");
  sheet.heading.textContent = offer.label;
  fill(sheet.body, [form]);
  sheet.dialog.showModal();
  form.querySelector(CONTROLS).focus();
}
