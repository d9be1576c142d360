// Keeping the focus, and whatever has just happened, where the person can see it.

import { isReplying } from "./caller.js";
import { byId } from "./dom.js";

const root = document.documentElement;
const isShown = (part) => part.getClientRects().length > 0;
const isOwnScreen = () => root.dataset.view === "player";
let placeOnBoard = 0;

const news = () => ({
  isOwn: isOwnScreen(),
  isChoosing: !byId("whose").hidden,
  question: byId("question").hidden ? null : byId("question").dataset.number,
  verdict: byId("verdicts").textContent,
  isLost: !byId("lost").hidden,
  scroll: scrollY,
});
const isQuiet = ({ isChoosing, question, verdict }) => !(isChoosing || question || verdict);

/**
 * Makes a change to the page, and then takes the person to what came of it.
 *
 * The focus goes to a group. A second Enter would press a button by accident, and on the words
 * themselves a screen reader would say them twice.
 */
export function attending(change) {
  const [before, focused] = [news(), document.activeElement];
  change();
  if (document.querySelector("dialog[open]")) return;
  const now = news();
  const hasArrived = now.isChoosing !== before.isChoosing || (now.isOwn && !before.isOwn);
  const isGone = focused !== document.body && !(focused.isConnected && isShown(focused));
  const wasMoved = !isGone && focused !== document.activeElement;
  if (wasMoved) focused.focus({ preventScroll: true });
  if (now.isOwn) keepPlaceOnBoard(before, now);
  if (!isGone && focused.matches("input")) return;

  const isAsked = now.question && now.question !== before.question;
  const isJudged = now.verdict && now.verdict !== before.verdict;
  const target = (isAsked || isJudged || isGone || hasArrived) && mostPressing(now, isJudged);
  if (target) {
    const wasAnswering = isGone || hasArrived || byId("question").contains(focused);
    if (wasAnswering || (isAsked && isReplying())) target.focus({ preventScroll: true });
    reveal(target);
  }
  if (now.isLost && !before.isLost) reveal(byId("lost"));
}

function mostPressing({ question }, isJudged) {
  const isUnfinished = question && byId("question").dataset.atRest === "false";
  const verdict = isJudged && !isUnfinished ? ["verdicts"] : [];
  const parts = ["whose", ...verdict, "question", isOwnScreen() ? "stage" : "controls"];
  return parts.map(byId).find(isShown);
}

/** A claim takes My board to the top of the page. When play goes on, it goes back. */
function keepPlaceOnBoard(before, now) {
  if (isQuiet(before) && !isQuiet(now)) placeOnBoard = before.scroll;
  if (!isQuiet(before) && isQuiet(now)) scrollTo(0, placeOnBoard);
}

/** Shows the whole of a part or, if it is too tall, its start. */
function reveal(part) {
  makeRoomForBars();
  const isWithTheCall = part.matches("#stage > *, #dock > #controls");
  if (isWithTheCall) byId("stage").scrollIntoView({ block: "nearest" });
  part.scrollIntoView({ block: "nearest" });
  if (part.getBoundingClientRect().top < parseFloat(getComputedStyle(root).scrollPaddingTop)) {
    if (part.id !== "stage") part.scrollIntoView();
  }
}

/** The dock lies over the foot of a phone's page, and My board's call over its head. */
export function makeRoomForBars() {
  const height = (part, position) => (getComputedStyle(part).position === position ? part.offsetHeight : 0);
  root.style.setProperty("--dock", `${height(byId("dock"), "fixed")}px`);
  root.style.setProperty("--call-bar", `${height(byId("stage"), "sticky")}px`);
}
