// Joins the caller's messages to the parts of the page.

import { announceCaptions, catchUp } from "./announcing.js";
import { attending, makeRoomForBars } from "./attention.js";
import { showHeld } from "./boards.js";
import { noteMessage, startCaller, takeSeat } from "./caller.js";
import { addCaptions, showHistory, showNewest } from "./captions.js";
import { noteClaims } from "./claims.js";
import { connect } from "./connection.js";
import { byId, setText } from "./dom.js";
import { showControls, startInput } from "./input.js";
import { showSeated, startJoining } from "./joining.js";
import { forgetWidths } from "./measuring.js";
import * as panels from "./panels.js";
import { showPowers } from "./powers.js";
import { hintAtScrolling, makeRoomForPrompt, showQuestion } from "./question.js";
import { showRealBox } from "./real-box.js";
import { addToReply } from "./reply.js";
import { noteNewlySetUp } from "./set-up.js";
import { startSettings } from "./settings.js";
import { fitHeadline, showStage, showVerdicts } from "./stage.js";
import { fitBoards } from "./television.js";
import { currentView, introduction, isHost, noteSeats, showPlayers, startViews } from "./views.js";

// Players come first, as what the rest show can depend on whose screen this is.
const PARTS = {
  players: showPlayers,
  title: panels.showTitle,
  progress: panels.showProgress,
  stage: showStage,
  verdicts: showVerdicts,
  recent: panels.showRecent,
  question: showQuestion,
  controls: showControls,
  more: showPowers,
  scores: panels.showScores,
  wins: panels.showWins,
  called: panels.showCalled,
  held: showHeld,
  real_box: showRealBox,
  is_newly_set_up: noteNewlySetUp,
};
let latest = null;
let shown = {};

// Only what changed is redrawn, so that a screen reader keeps its place in the rest.
function showView(view) {
  if (JSON.stringify(view.players) !== shown.players) shown = {};
  latest = view;
  // The answers to clues are for the host's own screen, and not for the television.
  if (view.to_rule_on && currentView() === "table") view = { ...view, called: view.to_rule_on };
  for (const [part, show] of Object.entries(PARTS)) {
    const contents = JSON.stringify(view[part]);
    if (part in view && shown[part] !== contents) show(view[part]);
    shown[part] = contents;
  }
  refit();
}

function redraw() {
  shown = {};
  if (latest) showView(latest);
}

function changeView(change) {
  attending(() => {
    change();
    redraw();
    scrollTo(0, 0);
  });
}

// In this order, as each step can change the room that the later ones have.
function refit() {
  makeRoomForPrompt();
  makeRoomForBars();
  showNewest();
  if (currentView() === "television") fitBoards();
  panels.fitCalled();
  fitHeadline();
  hintAtScrolling();
}

function showSeats(seats) {
  if (isHost) showSeated(seats.taken);
  else if (noteSeats(seats)) changeView(() => {});
  else attending(showPlayers);
}

function onMessage(message) {
  const { view, history, kept, captions, seats } = message;
  noteMessage(message);
  if (seats) showSeats(seats);
  if (history) {
    showHistory(history, kept);
    catchUp(message);
  }
  attending(() => {
    if (view) showView(view);
    noteClaims(message);
  });
  if (captions) {
    announceCaptions(captions);
    addCaptions(captions);
    addToReply(captions);
    showNewest();
  }
}

const onTrouble = (trouble) => setText(byId("connection"), trouble);

startSettings(redraw);
startViews(changeView, takeSeat);
startInput();
startCaller(connect({ introduction, onMessage, onTrouble }), onTrouble);
startJoining();
const resized = new ResizeObserver(() => requestAnimationFrame(refit));
for (const part of ["stage", "panels", "dock", "options", "captions"]) resized.observe(byId(part));
document.fonts.onloadingdone = () => {
  forgetWidths();
  attending(redraw);
};
