// What the caller says to this screen's press, beside the buttons. The captions may be out of sight.

import { byId, fill } from "./dom.js";
import { currentView } from "./views.js";

const reply = byId("reply");
let moment = null;
let pressedAt = null;
let repliedAt = null;
let outcomeAtPress = "";

const outcome = () => byId("verdicts").textContent + byId("status").textContent;

export function expectReply() {
  [pressedAt, repliedAt, outcomeAtPress] = [moment, null, outcome()];
  fill(reply, []);
}

export function noteMoment(latest) {
  moment = latest;
  if (repliedAt === null || repliedAt === moment) return;
  pressedAt = repliedAt = null;
  fill(reply, []);
}

export function addToReply(captions) {
  const said = captions.filter(({ who }) => who === "caller");
  if (pressedAt === null || !said.length) return;
  repliedAt = moment;
  const speaksForItself = !byId("question").hidden || byId("frame").getBoundingClientRect().top >= 0;
  if (moment !== pressedAt && speaksForItself) return;
  reply.append(...said.map(({ text }) => `${text} `));
  // On My board a verdict or a pause is already in view, and must stay so.
  const isAnswered = currentView() === "player" && outcome() !== outcomeAtPress;
  if (!isAnswered) reply.scrollIntoView({ block: "nearest" });
}
