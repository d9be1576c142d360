// Telling a player that their claim came to nothing, which the caller cannot know.

import { announce } from "./announcing.js";
import { byId, setText } from "./dom.js";
import { forTab } from "./memory.js";
import { me } from "./views.js";

const RESTARTED = "The caller restarted, and your claim was lost. Press Bingo again.";
const UNSENT = "Your claim did not reach the caller. Press Bingo again.";
const notice = byId("lost");
let run = null;
let isUnanswered = false;

export function noteShout(wasSent) {
  isUnanswered = wasSent;
  tell(wasSent ? "" : UNSENT);
}

export function noteClaims({ view, captions, run: latest }) {
  if (latest) reconnected(latest);
  if (captions) isUnanswered = false;
  if (!view) return;
  const isClaiming = view.claimants?.includes(me());
  const isBetweenRounds = view.players.length && !view.claimants;
  forTab.set("claimed-in", isClaiming ? run : "");
  if (isClaiming || isBetweenRounds) tell("");
}

function reconnected(latest) {
  const claimedIn = forTab.get("claimed-in") || (isUnanswered && run);
  if (claimedIn && claimedIn !== latest) tell(RESTARTED);
  [run, isUnanswered] = [latest, false];
}

function tell(words) {
  setText(notice, words);
  notice.hidden = !words;
  if (words) announce(words);
}
