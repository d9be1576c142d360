// The current call, as large as its space allows, and the verdict on any claim since.

import { byId, element, fill, rem, setText } from "./dom.js";
import { overhangOf, setWhole, widthOf } from "./measuring.js";
import { currentView } from "./views.js";

const SMALLEST_REM = 1.5;
const OVER_THE_NOTE = 1.25;
const frame = byId("frame");
const headline = byId("headline");

export function showStage(stage) {
  setWhole(headline, stage.headline).style.setProperty("--line", widthOf(stage.headline));
  headline.style.setProperty("--overhang", overhangOf(stage.headline));
  setText(byId("note"), stage.note || "");
  setText(byId("status"), stage.status || "");
  byId("status").hidden = !stage.status;
}

export function showVerdicts(verdicts) {
  const verdict = ({ is_win, who, what, tokens }) =>
    element(
      "p",
      { class: is_win ? "verdict win" : "verdict" },
      element("strong", { dir: "auto" }, who),
      " ",
      element("span", {}, what),
      " ",
      element("small", { dir: "auto" }, tokens.join(" · ")),
    );
  fill(byId("verdicts"), verdicts.map(verdict));
  byId("verdicts").hidden = !verdicts.length;
}

/** On My board the style sheet sizes it, so that it grows as the page is enlarged. */
export function fitHeadline() {
  headline.style.fontSize = headline.style.overflowWrap = "";
  if (currentView() === "player") return;
  // However little room there is, the call is larger than its tagline.
  const note = parseFloat(getComputedStyle(byId("note")).fontSize);
  let fits = Math.floor(Math.max(SMALLEST_REM * rem(), OVER_THE_NOTE * note));
  headline.style.fontSize = `${fits}px`;
  frame.style.setProperty("--smallest-call", `${headline.offsetHeight}px`);
  const height = frame.clientHeight;

  // Words stay whole while measuring. One too long even at the smallest size breaks afterwards.
  headline.style.overflowWrap = "normal";
  let tooBig = height;
  while (tooBig - fits > 1) {
    // Only a size that was measured is used: Firefox can wrap a line at one that is a shade smaller.
    const size = Math.floor((fits + tooBig) / 2);
    headline.style.fontSize = `${size}px`;
    if (headline.offsetHeight <= height && headline.scrollWidth <= headline.clientWidth) fits = size;
    else tooBig = size;
  }
  headline.style.fontSize = `${fits}px`;
  if (headline.scrollWidth > headline.clientWidth) headline.style.overflowWrap = "";
}
