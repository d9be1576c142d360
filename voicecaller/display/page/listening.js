// Sounds for the host to try, on the host's own device. Only one plays at a time.

import { setText } from "./dom.js";
import { button } from "./pressing.js";
import { latestOnly, request } from "./requests.js";

const onlyLatest = latestOnly();
let context, source, onEnd;

/** Plays the answer to a request. It must be called in a press, or a phone would keep silent. */
export async function listenTo(asked, whenOver = () => {}) {
  context ??= new AudioContext();
  context.resume();
  stopListening();
  onEnd = whenOver;
  const fetched = request(...asked).then(async (response) => context.decodeAudioData(await response.arrayBuffer()));
  const buffer = await onlyLatest(fetched).catch((error) => {
    stopListening();
    throw error;
  });
  source = new AudioBufferSourceNode(context, { buffer });
  source.onended = stopListening;
  source.connect(context.destination);
  source.start();
}

export function stopListening() {
  onlyLatest(Promise.resolve());
  if (source) Object.assign(source, { onended: null }).stop();
  onEnd?.();
  source = onEnd = null;
}

/** Play, which is Stop while the recording lasts. */
export function playButton(sound, status) {
  const made = button("Play", () => {
    if (made.textContent === "Stop") return stopListening();
    const listening = listenTo(["sounds/play", { copy: sound.copy }], () => label("Play"));
    label("Stop");
    return status.attempt(() => listening);
  });
  function label(word) {
    setText(made, word);
    made.setAttribute("aria-label", `${word} ${sound.file}`);
  }
  label("Play");
  return made;
}

// A song must not play on over the game.
document.addEventListener("close", stopListening, { capture: true });
document.addEventListener("deck-saved", stopListening);
