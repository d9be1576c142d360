// Talking to the caller. A press says when it was made and on what, so that a late one is dropped.

import { expectReply, noteMoment } from "./reply.js";

const REPLY_MS = 3000;
const NOT_ANSWERING = "The caller is not answering. Nothing pressed or typed now will count.";

let send;
let onTrouble;
let moment = null;
let clockAhead = -Infinity;
let awaitingReply = null;
let isStalled = false;
let lastSent = -Infinity;
let onOutcome = () => {};

export function startCaller(sender, troubleShower) {
  send = sender;
  onTrouble = troubleShower;
}

export function noteMessage({ view, history, clock, outcome }) {
  if (outcome) onOutcome(outcome);
  if (view) noteMoment((moment = view.moment));
  if (history) clockAhead = -Infinity; // It may be another run of the program.
  // A message can only arrive late, so the reading furthest ahead is the truest.
  if (clock !== undefined) clockAhead = Math.max(clockAhead, clock - Date.now() / 1000);
  clearTimeout(awaitingReply);
  awaitingReply = null;
  if (isStalled) onTrouble("");
  isStalled = false;
}

/** Sends a typed line. Like `press`, it returns whether it could. */
export const say = (line) => deliver(line);

export function press(button, details = {}) {
  const made = Date.now() / 1000 + clockAhead;
  return deliver(encoded({ button, moment, made, ...details }));
}

/** Sends a form. `listener` is told whether it was taken and, if not, why. */
export function submit(button, details, listener) {
  onOutcome = listener;
  return press(button, details);
}

export const takeSeat = (player) => send(encoded({ sit: player }));
export const freeSeat = (player) => send(encoded({ free: player }));

const encoded = (fields) => new TextEncoder().encode(JSON.stringify(fields));

/** Whether what the caller does now is likely to be its reply to this screen. */
export const isReplying = () => performance.now() - lastSent < REPLY_MS;

function deliver(message) {
  if (isStalled || !send(message)) return false;
  lastSent = performance.now();
  expectReply();
  awaitingReply ??= setTimeout(() => {
    isStalled = true;
    onTrouble(NOT_ANSWERING);
  }, REPLY_MS);
  return true;
}
