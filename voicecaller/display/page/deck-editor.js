// A list being looked over, changed and saved. It outlasts closing the sheet, and a reload.

import { readingNotes } from "./deck-reading.js";
import { tokenList } from "./deck-tokens.js";
import { element, fill, setText } from "./dom.js";
import { bar, field, primary, step, textBox } from "./fields.js";
import { forTab } from "./memory.js";
import { button, settle } from "./pressing.js";
import { ask, latestOnly, statusLine } from "./requests.js";

const DRAFT = "deck-draft";

export const draft = () => JSON.parse(forTab.get(DRAFT) || "null");

export function deckEditor({ onBack, onBrands, onSaved }) {
  const status = statusLine();
  const list = tokenList(status, keepDraft);
  const notes = readingNotes((choices) => status.attempt(() => read(choices, list.showAgain)));
  const name = textBox();
  const question = element("div", { class: "question", role: "group", tabindex: "-1", hidden: "" });
  const saving = bar(field("Deck's name", name), primary(element("button", {}, "Save")));
  const form = element("form", { class: "saving stack" }, status.line, question, bar(saving, button("Back", onBack)));
  const skip = button("Skip to saving", () => name.focus());
  const editor = step("", notes.part, skip, list.part, form);
  const onlyLatest = latestOnly();
  let source = null;
  let version = null;

  skip.classList.add("skip");
  list.adding.append(button("Tick brands", () => status.attempt(() => onBrands(list.tokens()))));
  editor.section.oninput = () => {
    question.hidden = true;
    if (!list.part.hidden) keepDraft();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    save(version);
  };

  function keepDraft() {
    forTab.set(DRAFT, JSON.stringify({ name: name.value, tokens: list.tokens(), version }));
  }

  function show(hasTokens) {
    setText(editor.heading, hasTokens ? "Look over the tokens" : "This list cannot be used as it is");
    for (const part of [skip, list.part, saving]) part.hidden = !hasTokens;
    notes.part.hidden = !source;
    question.hidden = true;
    list.forgetChecks();
    status.tell("");
    editor.show();
    if (hasTokens) list.check();
  }

  /** Opens on a deck: { name, tokens }, and the `version` of the stored deck that it may replace. */
  function open(deck) {
    [source, version, name.value] = [null, deck.version ?? null, deck.name];
    list.show(deck.tokens);
    show(true);
    if (!("version" in deck)) keepDraft(); // Only looking at a deck must not displace unsaved work.
  }

  function setTokens(tokens) {
    source = null;
    list.show(tokens);
    show(true);
    keepDraft();
  }

  /** Opens on a list's bytes. One that was pasted has no file's name. */
  function openList(content, file, separators) {
    return openSource({ file, read: (choices) => ask("decks/read", { file, choices }, content) }, separators);
  }

  /** Opens on { file, read }, where `read` gives the reading for some choices. */
  async function openSource(given, separators) {
    [source, version, name.value] = [given, null, ""];
    notes.begin(separators, given.hasNoList);
    list.show([]);
    await read({}, list.show);
  }

  async function read(choices, showTokens) {
    const reading = await onlyLatest(source.read(JSON.stringify(choices)));
    notes.show(choices, reading.remarks);
    if (reading.tokens.length) showTokens(reading.tokens);
    if (source.file) name.value ||= reading.name ?? "";
    show(reading.tokens.length > 0);
    if (reading.tokens.length) keepDraft();
  }

  function save(replaces) {
    if (!name.value.trim()) {
      status.tell("Give the deck a name.", true);
      return name.focus();
    }
    return status.attempt(async () => {
      await list.soundsCut();
      list.forgetChecks();
      const sent = JSON.stringify({ name: name.value, tokens: list.tokens(), replaces });
      const outcome = await onlyLatest(ask("decks/save", {}, sent));
      if (outcome.taken) return askAboutRival(outcome);
      if (outcome.obstacles) {
        list.showObstacles(outcome.obstacles);
        return list.focusOn(outcome.obstacles[0].line);
      }
      forTab.set(DRAFT, "");
      return onSaved(outcome);
    });
  }

  function askAboutRival({ taken, instead }) {
    const words = `A different deck, with ${taken.count} tokens, is called "${taken.name}".`;
    const keepBoth = button(`Save as "${instead}"`, () => {
      name.value = instead;
      save(null);
    });
    const replace = button("Replace it", () => save(taken.version));
    settle(replace);
    fill(question, [element("p", { dir: "auto" }, words), bar(primary(keepBoth), replace)]);
    question.setAttribute("aria-label", words);
    status.tell("");
    question.hidden = false;
    question.focus();
  }

  return { section: editor.section, show: editor.show, open, openList, openSource, setTokens };
}
