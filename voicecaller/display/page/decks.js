// The host's lists: where a new one starts, the decks that there are, and what follows a save.

import { brandPicker } from "./deck-brands.js";
import { deckEditor, draft } from "./deck-editor.js";
import { element, fill, setText } from "./dom.js";
import { bar, buttonFor, field, primary, step } from "./fields.js";
import { addHostTool, openHostTool } from "./host-tools.js";
import { forTab } from "./memory.js";
import { button, settle } from "./pressing.js";
import { ask, Refusal, statusLine } from "./requests.js";
import { numberRecordings } from "./sound-numbers.js";
import { soundChooser, soundSource } from "./sound-uploads.js";

const PASTED = "deck-pasted";
const KINDS = ".txt,.csv,.tsv,.json,.yaml,.yml,.md,.markdown,.docx,.xlsx,.xls,.ods,text/*";

const { dialog, body } = addHostTool({ id: "decks", title: "Lists and decks", onOpen: resume });
const status = statusLine();
const pasted = element("textarea", { rows: 6, dir: "auto", "aria-describedby": "paste-hint" });
const hint = "One token to a line, with any tagline after a dash: Cow - It says moo.";
const upload = element("input", { type: "file", accept: KINDS });
const sounds = soundChooser(readSounds, { multiple: true, also: `.m3u,.m3u8,${KINDS}` });
const numbers = numberRecordings({ onBack: showStart });
const carryOn = button("Carry on with the list that is not saved", () => editor.open(draft()));
const shelf = element("ul", { class: "shelf", "aria-labelledby": "shelf-heading" });
const start = step(
  "Make a deck",
  status.line,
  bar(carryOn),
  field("Paste or type your list", pasted),
  element("p", { id: "paste-hint", class: "hint" }, hint),
  bar(primary(button("Read the list", readPasted)), button("Tick the brands in my Logo box", tickBrands)),
  field("Or upload a list: text, CSV, Excel or Word", upload),
  field("Or upload sound files, for music or sound bingo: MP3, WAV, FLAC or Ogg", sounds),
  element("h3", { id: "shelf-heading" }, "Decks"),
  shelf,
  bar(button("Recordings for number games", () => status.attempt(numbers.open))),
);
const next = bar();
const saved = step("", next);
const picker = brandPicker();
const editor = deckEditor({
  onBack: showStart,
  onBrands: (tokens) => picker.open(tokens, { onDone: editor.setTokens, onBack: editor.show }),
  onSaved: showSaved,
});
let stock = null;

dialog.classList.add("desk");
body.append(start.section, picker.section, editor.section, saved.section, numbers.section);
pasted.value = forTab.get(PASTED) ?? "";
pasted.oninput = () => forTab.set(PASTED, pasted.value);
upload.onchange = () => upload.files[0] && readList(upload.files[0], upload.files[0].name);

/** Closing the sheet, perhaps by a slip of Escape, loses no work. */
function resume() {
  const inHand = [picker, editor].find(({ section }) => !section.hidden);
  if (inHand) inHand.show();
  else showStart();
}

function showStart() {
  carryOn.parentElement.hidden = !draft();
  status.tell("");
  start.show();
  status.attempt(restock);
}

async function restock() {
  stock = await ask("decks");
  const troubles = stock.troubles.map((trouble) => element("li", { class: "news trouble" }, trouble));
  fill(shelf, [...stock.decks.map(shelved), ...troubles]);
}

function shelved({ name, count, is_own }) {
  const edit = () => status.attempt(async () => editor.open(await ask("decks/open", { name })));
  const usual = [buttonFor(name, is_own ? "Edit" : "Copy", edit), buttonFor(`for ${name}`, "Cards", () => printCards(name))];
  const actions = bar(...usual);
  const remove = () =>
    status.attempt(async () => {
      const { news } = await ask("decks/remove", { name }, "");
      await restock();
      start.heading.focus();
      status.tell(news);
    });
  function offer(...buttons) {
    fill(actions, buttons);
    buttons.forEach(settle);
    buttons.at(-1).focus();
  }
  const keep = buttonFor(name, "Keep", () => offer(...usual));
  if (is_own) usual.push(buttonFor(name, "Delete", () => offer(buttonFor(name, "Delete for good", remove), keep)));
  fill(actions, usual);
  return element("li", {}, element("p", {}, element("bdi", {}, name), element("span", { class: "hint" }, ` ${count} tokens`)), actions);
}

function readPasted() {
  if (pasted.value.trim()) return readList(new Blob([pasted.value]), "");
  status.tell("Paste or type a list first.", true);
  return pasted.focus();
}

function readList(blob, fileName) {
  status.tell("Reading the list…");
  return status.attempt(async () => {
    if (!stock) await restock();
    // One byte over the limit is enough for it to be refused.
    const content = await blob.slice(0, stock.most_bytes + 1).arrayBuffer().catch(() => null);
    upload.value = ""; // So that the same file can be chosen again, once it is mended.
    if (!content) throw new Refusal("That file cannot be opened. Choose another.");
    await editor.openList(content, fileName, stock.separators);
  });
}

function readSounds(files) {
  return status.attempt(async () => {
    if (!stock) await restock();
    await editor.openSource(await soundSource(files, stock.most_bytes, status), stock.separators);
  });
}

function tickBrands() {
  const onDone = (tokens) => editor.open({ name: "my box", tokens });
  status.attempt(() => picker.open([], { onDone, onBack: showStart }));
}

function showSaved({ saved: name, news }) {
  forTab.set(PASTED, (pasted.value = ""));
  setText(saved.heading, news);
  const done = button("Done", () => dialog.close());
  fill(next, [primary(button("Print cards", () => printCards(name))), done, button("Make another", showStart)]);
  saved.show();
  document.dispatchEvent(new CustomEvent("deck-saved", { detail: { name } }));
}

function printCards(name) {
  dialog.close();
  openHostTool("cards", name);
}
