// One token in the editor.

import { element, setAttribute, setText } from "./dom.js";
import { bar, field, textBox } from "./fields.js";
import { button } from "./pressing.js";
import { soundRow } from "./sound-row.js";

export const FIELDS = { name: "Name", tagline: "Tagline", say: "Say it as", aliases: "Other names" };

/** `line` counts from 1. A removed row stays where it is, so that it can be put back. */
export function tokenRow(token, line, { status, onChange, onHear }) {
  const fault = element("p", { id: `token-${line}-fault`, class: "news trouble", dir: "auto" });
  const boxes = {};
  const labels = Object.entries(FIELDS).map(([key, label]) => {
    boxes[key] = textBox({ "aria-label": `${label} ${line}` });
    boxes[key].value = token[key] ?? "";
    const made = field(label, boxes[key]);
    made.classList.add(key);
    return made;
  });
  const hear = button("Hear", () => onHear(row));
  const remove = button("Remove", () => {
    row.setRemoved(!row.isRemoved);
    onChange();
  });
  const number = element("b", { "aria-hidden": "true" }, `${line}`);
  const sound = soundRow(token.sound, line, { status, onChange });
  const item = element("li", { class: "token" }, number, ...labels, bar(hear, remove), sound.part, fault);
  item.oninput = nameButtons;
  item.onchange = onChange;

  function nameButtons() {
    const subject = boxes.name.value.trim() || `token ${line}`;
    for (const each of [hear, remove]) each.setAttribute("aria-label", `${each.textContent} ${subject}`);
  }

  const row = {
    item,
    line,
    boxes,
    sound,
    isRemoved: false,
    /** As the row began. */
    original: token,
    token: () => ({ ...token, sound: sound.get(), ...Object.fromEntries(Object.keys(FIELDS).map((key) => [key, boxes[key].value])) }),
    isBlank: () => !sound.get() && Object.values(boxes).every((box) => !box.value.trim()),
    setRemoved(isRemoved) {
      row.isRemoved = isRemoved;
      item.classList.toggle("removed", isRemoved);
      for (const box of Object.values(boxes)) box.readOnly = isRemoved;
      setText(remove, isRemoved ? "Put back" : "Remove");
      nameButtons();
    },
    setFault(text) {
      setText(fault, text);
      setAttribute(boxes.name, "aria-invalid", text && "true");
      setAttribute(boxes.name, "aria-describedby", text && fault.id);
    },
  };
  nameButtons();
  return row;
}
