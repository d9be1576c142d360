// "Use as speaker": this device as the caller's microphone and loudspeaker.

import { byId, setText } from "./dom.js";
import { Line, report } from "./speaker-line.js";
import { Sound } from "./speaker-sound.js";

const STATES = {
  idle: "",
  asking: "Allow the microphone when the browser asks.",
  connected: "This device is the speaker. Keep this page open.",
  lost: "The speaker cannot reach the caller. Check the Wi-Fi. Trying again…",
  taken: "Another device is the speaker.",
  refused: "The microphone was refused. Allow it in the browser's settings for this page.",
  missing: "The microphone is missing, or another app is using it.",
  hidden: "Paused while this page is hidden.",
  suspended: "The browser has stopped the sound. Tap this page to carry on.",
  insecure: "The microphone needs the secure page. Pass its warning, then tap again.",
};
const REFUSALS = ["NotAllowedError", "SecurityError"];

const strip = byId("speaker");
const [button, status, certificate] = strip.children;

let sound = null;
let line = null;
let isTapped = false;
let hasConnected = false;
let wakeLock = null;

function show(state) {
  hasConnected = hasConnected || state === "connected";
  setText(status, STATES[state]);
  setText(button, sound ? "Stop speaker" : "Use as speaker");
  button.className = sound ? "" : "primary";
  certificate.hidden = hasConnected || state !== "lost";
}

async function start() {
  if (!window.isSecureContext) {
    location.assign(location.href.replace("http:", "https:"));
    return show("insecure");
  }
  const opening = new Sound({ onBlock: (block) => line && line.send(block), onChange: review });
  sound = opening;
  show("asking");
  try {
    await opening.open();
  } catch (error) {
    if (sound !== opening) return;
    const trouble = REFUSALS.includes(error.name) ? "refused" : "missing";
    report(trouble);
    return stop(trouble);
  }
  isTapped = true;
  wake();
}

function stop(state) {
  hangUp("stopped");
  sound.close();
  sound = null;
  if (wakeLock) wakeLock.release();
  show(state);
}

function hangUp(trouble) {
  if (line) line.close(trouble);
  line = null;
}

/** Hold the line for just as long as sound can flow. */
function review() {
  if (!(sound && sound.track)) return;
  const trouble = document.hidden ? "hidden" : sound.trouble;
  if (trouble) {
    hangUp(trouble);
    show(trouble);
  } else if (!line) {
    line = new Line({
      rate: sound.context.sampleRate,
      isTapped,
      onOrder: (order) => sound.obey(order),
      onState: (state) => (state === "taken" ? stop(state) : show(state)),
    });
    isTapped = false;
  }
}

async function wake() {
  if (sound && sound.track && !document.hidden) {
    keepScreenOn();
    await sound.revive().catch(() => {}); // `review` finds the microphone still missing.
  }
  review();
}

// The browser lets go whenever the page is hidden, and may refuse on a low battery.
async function keepScreenOn() {
  if (!navigator.wakeLock || (wakeLock && !wakeLock.released)) return;
  wakeLock = await navigator.wakeLock.request("screen").catch(() => null);
}

function offer({ wanted }) {
  if (!wanted) return;
  button.onclick = (click) => {
    if (click.detail > 1) return; // A double tap counts once.
    if (sound) stop("idle");
    else start();
  };
  show("idle");
  strip.hidden = false;
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("click", wake);
}

fetch("speaker.json")
  .then((reply) => reply.json())
  .then(offer, () => {}); // The rest of the page says when the caller cannot be reached.
