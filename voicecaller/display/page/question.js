// The caller's question, and the buttons that answer it.

import { isMine, showButtons } from "./buttons.js";
import { byId, fill, setText } from "./dom.js";
import { offerForm } from "./forms.js";
import { forgetPicks, offerChoices } from "./picking.js";
import { settle } from "./pressing.js";
import { isHost, me } from "./views.js";

const answers = byId("answers");
let asked = null;

export function showQuestion(question) {
  const { number, prompt, answers: offered, is_at_rest } = question;
  const { picking = null, form = null } = isMine(question) ? question : {};
  const isNew = number !== asked;
  asked = number;
  if (is_at_rest) forgetPicks();
  if (isNew) fill(answers, []);

  // The claimant's own Me too is for a neighbour, which only the host's link may be.
  const isAllowed = ({ whose }) => isHost || whose || question.whose !== me();
  // A player's own come first, so that they meet Deal before Ready.
  const isOwn = ({ whose }) => Boolean(whose) && whose === me();
  const inOrder = offered.filter(isAllowed).sort((a, b) => isOwn(b) - isOwn(a));
  const showAnswers = (...first) => showButtons(answers, [...first, ...inOrder]);
  offerChoices(picking, showAnswers);
  offerForm(form);
  setText(byId("prompt"), prompt);
  byId("question").hidden = !prompt;
  Object.assign(byId("question").dataset, { number, atRest: is_at_rest });
  document.body.classList.toggle("is-picking", Boolean(picking));

  if (!isNew) return;
  byId("options").scrollTop = 0;
  for (const answer of answers.children) settle(answer);
}

export function makeRoomForPrompt() {
  byId("question").style.setProperty("--prompt", `${byId("prompt").offsetHeight}px`);
}

/** A phone draws no scroll bar, so a list that is cut between two rows would look whole. */
export function hintAtScrolling() {
  const overflows = (list) => list.scrollHeight > list.clientHeight + 1;
  byId("question").classList.toggle("has-more", ["options", "choices"].map(byId).some(overflows));
}
