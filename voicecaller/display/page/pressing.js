// What counts as one press, for a hand that shakes and a question that has only just appeared.

import { element, setAttribute } from "./dom.js";

const SETTLING_MS = 400;
const lastPressed = new WeakMap();

// A browser clicks the focused button again and again for as long as Enter is held.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

/** Whether this is the first of a burst of presses on one button, by any mix of taps and keys. */
export function isFirstPress(target, { timeStamp }) {
  const before = lastPressed.get(target) ?? -Infinity;
  lastPressed.set(target, timeStamp);
  return timeStamp - before >= SETTLING_MS;
}

/** A button for which a double click is one press. */
export function button(label, act) {
  const made = element("button", { type: "button", dir: "auto" }, label);
  made.onclick = (event) => {
    const isTooSoon = event.detail === 1 && "settling" in made.dataset;
    if (event.detail < 2 && !isTooSoon && !("off" in made.dataset)) act(event);
  };
  return made;
}

/** Unlike `disabled`, this leaves the button its place in the tab order, and the focus. */
export function enable(target, isEnabled) {
  target.toggleAttribute("data-off", !isEnabled);
  describe(target);
}

/** A finger that lands on a new button was aimed at whatever was there before. */
export function settle(target) {
  clearTimeout(Number(target.dataset.settling));
  target.dataset.settling = setTimeout(() => {
    delete target.dataset.settling;
    describe(target);
  }, SETTLING_MS);
  describe(target);
}

function describe(target) {
  const isDeaf = "off" in target.dataset || "settling" in target.dataset;
  setAttribute(target, "aria-disabled", isDeaf && "true");
}
