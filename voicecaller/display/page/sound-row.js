// A token's recording in the editor: playing it, choosing its file, and where it starts.

import { element, fill } from "./dom.js";
import { buttonFor, textBox } from "./fields.js";
import { playButton, stopListening } from "./listening.js";
import { Refusal } from "./requests.js";
import { cut, originalOf, soundChooser } from "./sound-uploads.js";

/** `line` is the row's number. `sound` may be null. */
export function soundRow(sound, line, { status, onChange }) {
  const words = element("bdi", { class: "file" });
  const start = textBox({ "aria-label": `Start at ${line}`, placeholder: "0:00" });
  const starting = element("label", {}, "Start at", start);
  const chooser = soundChooser(([file]) => take(file, ""));
  const choosing = element("span", {});
  const [before, after] = [element("span", {}), element("span", {})];
  const part = element("div", { class: "sound" }, before, words, starting, element("label", { class: "choose" }, choosing, chooser), after);

  let isTyped = false;

  // The row would otherwise check the whole list before the new sound had arrived.
  part.onchange = (event) => event.stopPropagation();
  start.oninput = () => (isTyped = true);
  start.onchange = takeStart;
  start.onkeydown = ({ key }) => key === "Enter" && before.firstChild.focus();

  /** Cuts the file again, if another start has been typed. */
  function takeStart() {
    if (isTyped && sound) take(originalOf(sound), start.value);
    isTyped = false;
  }

  function take(file, from) {
    status.tell(`Sending "${file.name}"…`);
    const use = (upload) => {
      if (upload.fault) throw new Refusal(`"${upload.sound.file}" ${upload.fault}.`);
      if (upload.asked && !upload.sound.start) throw new Refusal(`"${upload.sound.file}" ends before ${from}.`);
      set(upload.sound);
      onChange();
    };
    return status.attempt(() => cut(file, from, use).finally(showStart));
  }

  function showStart() {
    start.value = sound?.start ? sound.clock : "";
  }

  function set(given) {
    const hadFocus = before.contains(document.activeElement);
    stopListening();
    sound = given ?? null;
    // Only the part that is played is kept, so another start needs the file itself.
    starting.hidden = !(sound && originalOf(sound));
    const note = !sound?.copy ? " cannot be played" : sound.start && starting.hidden ? `, from ${sound.clock}` : "";
    fill(words, [sound ? sound.file + note : "No recording"]);
    words.classList.toggle("trouble", Boolean(sound && !sound.copy));
    fill(choosing, [sound ? "Change file" : "Choose file"]);
    chooser.setAttribute("aria-label", `${choosing.textContent} ${line}`);
    fill(before, sound?.copy ? [playButton(sound, status)] : []);
    fill(after, sound ? [buttonFor(sound.file, "Clear", clear)] : []);
    showStart();
    if (hadFocus) before.firstChild.focus();
  }

  function clear() {
    set(null);
    chooser.focus();
    onChange();
  }

  set(sound);
  return { part, get: () => sound, set, takeStart };
}
