// What is always there to use: the controls and their keys, and the typing box.

import { pressButton, showButtons } from "./buttons.js";
import { say } from "./caller.js";
import { byId } from "./dom.js";
import { forTab } from "./memory.js";
import { settings } from "./settings.js";

export function startInput() {
  const box = byId("line");
  box.value = forTab.get("draft") || "";
  box.oninput = () => forTab.set("draft", box.value);
  byId("typing").onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim() && say(box.value)) box.value = "";
    forTab.set("draft", box.value);
  };
  document.onkeydown = pressKey;
}

function pressKey(event) {
  const isHeld = event.repeat || event.ctrlKey || event.altKey || event.metaKey;
  if (settings.keys === "off" || isHeld || event.target.closest("input, dialog")) return;
  const controls = [...byId("controls").children];
  const control = controls.find(({ dataset }) => dataset.key === event.key.toUpperCase());
  if (!control) return;
  event.preventDefault();
  pressButton(control, event);
}

export function showControls(controls) {
  showButtons(byId("controls"), controls);
}
