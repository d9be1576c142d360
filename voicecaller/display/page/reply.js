// What the caller says to this screen's press, beside the buttons. The captions may be out of sight.

import { byId, fill } from "./dom.js";

const reply = byId("reply");
let moment = null;
let pressedAt = null;
let repliedAt = null;

export function expectReply() {
  [pressedAt, repliedAt] = [moment, null];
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
  reply.scrollIntoView({ block: "nearest" });
}
