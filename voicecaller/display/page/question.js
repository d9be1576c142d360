// The caller's question, and the buttons that answer it.

import { showButtons } from "./buttons.js";
import { byId, fill, setText } from "./dom.js";
import { offerForm } from "./forms.js";
import { forgetPicks, offerChoices } from "./picking.js";
import { settle } from "./pressing.js";
import { me } from "./views.js";

const answers = byId("answers");
let asked = null;

export function showQuestion({ number, prompt, answers: offered, picking, form, is_at_rest }) {
  const isNew = number !== asked;
  asked = number;
  if (is_at_rest) forgetPicks();
  if (isNew) fill(answers, []);

  const mine = offered.filter(({ whose }) => !whose || !me() || whose === me());
  const showAnswers = (...first) => showButtons(answers, [...first, ...mine]);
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
