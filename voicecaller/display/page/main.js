// Joins the caller's messages to the parts of the page.

import { addCaptions, showHistory, showNewest } from "./captions.js";
import { connect } from "./connection.js";
import { byId, setText } from "./dom.js";
import { showControls, showQuestion, startInput } from "./input.js";
import * as panels from "./panels.js";
import { startSettings } from "./settings.js";
import { fitHeadline, showStage } from "./stage.js";

const PARTS = {
  title: panels.showTitle,
  progress: panels.showProgress,
  stage: showStage,
  recent: panels.showRecent,
  question: showQuestion,
  controls: showControls,
  scores: panels.showScores,
  wins: panels.showWins,
  called: panels.showCalled,
  boards: panels.showBoards,
};
const shown = {};

// Only what changed is redrawn, so that a screen reader keeps its place in the rest.
function showView(view) {
  for (const [part, show] of Object.entries(PARTS)) {
    const latest = JSON.stringify(view[part]);
    if (shown[part] !== latest) show(view[part]);
    shown[part] = latest;
  }
}

function onMessage({ view, history, kept, captions }) {
  if (view) showView(view);
  if (history) showHistory(history, kept);
  if (captions) addCaptions(captions);
  if (view || captions) refit();
}

function refit() {
  showNewest();
  fitHeadline();
}

function onTrouble(trouble) {
  setText(byId("connection"), trouble);
  fitHeadline();
}

startSettings(() => {
  showControls();
  refit();
});
startInput(connect({ onMessage, onTrouble }));
window.onresize = refit;
