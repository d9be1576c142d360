// Each screen's own settings, which the style sheets read from the root element.

import { byId } from "./dom.js";
import { forDevice } from "./memory.js";

const NAMES = ["theme", "layout", "announce", "keys"];

export const settings = document.documentElement.dataset;

export function startSettings(onChange) {
  const form = byId("settings").querySelector("form");
  const darkDevice = matchMedia("(prefers-color-scheme: dark)");

  function apply() {
    for (const name of NAMES) settings[name] = form.elements[name].value;
    if (settings.theme === "device") settings.theme = darkDevice.matches ? "dark" : "light";
    onChange();
  }

  for (const name of NAMES) form.elements[name].value = forDevice.get(name);
  form.onchange = ({ target }) => {
    forDevice.set(target.name, target.value);
    apply();
  };
  byId("open-settings").onclick = () => byId("settings").showModal();
  darkDevice.onchange = apply;
  apply();
}
