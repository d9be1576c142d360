// Buttons, keys and the typing box. Each sends a plain line, as if it had been said.

import { byId, element, fill, setText } from "./dom.js";
import { forTab } from "./memory.js";
import { settings } from "./settings.js";

let send;
let controls = [];

export function startInput(sendLine) {
  send = sendLine;
  const box = byId("line");
  box.value = forTab.get("draft") || "";
  box.oninput = () => forTab.set("draft", box.value);
  byId("typing").onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim() && send(box.value)) box.value = "";
    forTab.set("draft", box.value);
  };
  document.onkeydown = pressKey;
}

function pressKey(event) {
  const isHeld = event.repeat || event.ctrlKey || event.altKey || event.metaKey;
  if (settings.keys === "off" || isHeld || event.target === byId("line")) return;
  const control = controls.find(({ key }) => key === event.key.toUpperCase());
  if (!control) return;
  event.preventDefault();
  send(control.line);
}

const capitalised = (line) => line.charAt(0).toUpperCase() + line.slice(1);

// The second half of a double tap would draw a second token, or answer the next question unseen.
const once = (act) => (event) => event.detail > 1 || act();

function button(label, act) {
  const made = element("button", { type: "button", dir: "auto" }, label);
  made.onclick = once(act);
  return made;
}

/** Buttons are relabelled rather than replaced, so that focus stays on Pause as it toggles. */
export function showControls(latest = controls) {
  controls = latest;
  const group = byId("controls");
  if (group.children.length !== controls.length) {
    fill(group, controls.map((_, at) => button("", () => send(controls[at].line))));
  }
  controls.forEach(({ line, key }, at) => {
    const control = group.children[at];
    control.dataset.key = key;
    fill(control, [capitalised(line), element("kbd", { "aria-hidden": "true" }, key)]);
    if (settings.keys === "on") control.setAttribute("aria-keyshortcuts", key);
    else control.removeAttribute("aria-keyshortcuts");
  });
}

export function showQuestion({ prompt, answers, choices }) {
  const hadFocus = byId("question").contains(document.activeElement);
  const buttons = answers.map((line) => button(capitalised(line), () => send(line)));
  if (choices.length) {
    buttons.unshift(offerChoices(choices));
  } else {
    fill(byId("choices"), []);
    forTab.set("picked", "");
  }
  setText(byId("prompt"), prompt);
  fill(byId("answers"), buttons);
  byId("question").hidden = !prompt;
  // Focus goes to the question, never to an answer that a second Enter would give by accident.
  if (hadFocus) byId(prompt ? "prompt" : "controls").focus({ preventScroll: true });
}

/** Lays out a toggle for each choice, and returns the button that sends those picked. */
function offerChoices(choices) {
  const remembered = (forTab.get("picked") || "").split("\n");
  const picked = new Set(remembered.filter((choice) => choices.includes(choice)));

  const toggles = choices.map((choice) =>
    button(capitalised(choice), () => {
      if (!picked.delete(choice)) picked.add(choice);
      update();
    }),
  );
  const submit = button("", () => {
    if (picked.size && send([...picked].join(", "))) picked.clear();
    update();
  });
  submit.className = "primary";

  function update() {
    toggles.forEach((toggle, at) => toggle.setAttribute("aria-pressed", picked.has(choices[at])));
    setText(submit, `Send ${picked.size} picked`);
    forTab.set("picked", [...picked].join("\n"));
  }

  update();
  fill(byId("choices"), toggles);
  return submit;
}
