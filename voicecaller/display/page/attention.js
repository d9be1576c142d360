// Keeping the focus, and whatever has just happened, where the person can see it.

import { isReplying } from "./caller.js";
import { byId } from "./dom.js";

const isShown = (part) => part.getClientRects().length > 0;
const news = () => ({
  question: byId("question").hidden ? null : byId("question").dataset.number,
  verdict: byId("verdicts").textContent,
});

/** Makes a change to the page, and then takes the person to what came of it. */
export function attending(change) {
  const [before, focused] = [news(), document.activeElement];
  change();
  if (byId("settings").open) return;
  const { question, verdict } = news();
  const isAsked = question && question !== before.question;
  const isJudged = verdict && verdict !== before.verdict;
  const isLost = focused !== document.body && !(focused.isConnected && isShown(focused));
  const isTyping = !isLost && focused.matches("input");
  if (isTyping || !(isAsked || isJudged || isLost)) return;

  // Never an answer or a control, which a second Enter would press by accident.
  const isUnfinished = question && byId("question").dataset.atRest === "false";
  const parts = isJudged && !isUnfinished ? ["verdicts"] : ["prompt", "controls"];
  const target = parts.map(byId).find(isShown);
  if (!target) return;
  const wasAnswering = isLost || byId("question").contains(focused);
  if (wasAnswering || (isAsked && isReplying())) target.focus({ preventScroll: true });
  reveal(target);
}

/** Shows the whole of the part that holds the target or, if that is too tall, from the target on. */
function reveal(target) {
  target.closest("#stage, #question")?.scrollIntoView({ block: "nearest" });
  if (target.id === "prompt" && byId("question").offsetHeight > innerHeight) target.scrollIntoView();
  else target.scrollIntoView({ block: "nearest" });
}

/** The dock lies over the foot of a phone's page, which must be able to scroll clear of it. */
export function makeRoomForDock() {
  const dock = byId("dock");
  const height = getComputedStyle(dock).position === "fixed" ? dock.offsetHeight : 0;
  document.documentElement.style.setProperty("--dock", `${height}px`);
}
