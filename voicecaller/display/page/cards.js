// Cards to download, with a preview of the very file.

import { element, fill, setText } from "./dom.js";
import { bar, field, fold, setChoices, tickBox } from "./fields.js";
import { addHostTool } from "./host-tools.js";
import { button, enable } from "./pressing.js";
import { ask, latestOnly, statusLine } from "./requests.js";

const KINDS = { ".pdf": "Large print (PDF)", ".txt": "Plain text", ".brf": "Braille (BRF)" };
const PAPERS = { a4: "A4", letter: "US Letter" };
const TYPING_MS = 250; // A preview makes the whole file, so it waits for the last digit.
const FOR_TOKENS = ["blank_boards", "token_sets", "label_width"];

const { dialog, body } = addHostTool({ id: "cards", title: "Print cards", onOpen: open });
const select = (name) => element("select", { name });
const number = (name) => element("input", { name, type: "number", inputmode: "numeric" });
const form = element(
  "form",
  { class: "stack" },
  element(
    "div",
    { class: "fields" },
    field("Game", select("game")),
    field("Deck", select("deck")),
    field("Board", select("size")),
    field("How many cards", number("count")),
    field("Format", setChoices(select("kind"), Object.entries(KINDS))),
    field("Cards to a page", select("per_page")),
  ),
  fold(
    "More choices",
    element(
      "div",
      { class: "fields" },
      field("First card's number", number("first")),
      field("Paper", select("paper")),
      field("Blank boards", number("blank_boards")),
      field("Sets of tokens or labels", number("token_sets")),
      field("Label's width, in cells", number("label_width")),
      tickBox("Add a caller's checklist", element("input", { name: "checklist", type: "checkbox" })),
    ),
  ),
);
const controls = form.elements;
const status = statusLine();
const download = element("a", { class: "download primary", download: "" }, "Download");
const reminder = element("p", { class: "hint" }, "Play with the same deck and board, so that the caller can check a card by its number.");
const picture = element("img", {});
const text = element("pre", { tabindex: 0, role: "group", "aria-label": "Preview" });
const place = element("p", { role: "status" });
const [earlier, later] = [button("Previous page", () => preview(page - 1)), button("Next page", () => preview(page + 1))];
const inWords = element("pre", {});
const firstCard = fold("The first card, in words", inWords);
const result = element("div", { class: "stack", hidden: "" }, bar(download), reminder);
const onlyLatest = latestOnly();
let offered = null;
let page = 1;
let typing;

result.append(element("div", { class: "preview stack" }, bar(earlier, place, later), picture, text, firstCard));
body.append(element("div", { class: "cards" }, form, element("div", { class: "stack" }, status.line, result)));
dialog.classList.add("desk");
form.onsubmit = (event) => event.preventDefault();
form.oninput = () => {
  arrange();
  clearTimeout(typing);
  typing = setTimeout(preview, TYPING_MS, 1);
};

/** With a deck's name, on the cards for that deck. Otherwise on those for the game in play. */
function open(deck) {
  form.hidden = result.hidden = true;
  status.tell("");
  status.attempt(async () => {
    const isFirstTime = !offered;
    offered = await ask("cards");
    if (isFirstTime) setLimits();
    const { games } = offered;
    const fitting = games.filter(({ decks }) => decks.some(({ name }) => name === deck));
    const game = fitting.find(({ decks }) => decks.some(({ name, is_usual }) => name === deck && is_usual)) ?? games[0];
    setChoices(controls.game, games.map(({ name, title }) => [name, title])).value = game.name;
    if (game.players) controls.count.value = game.players;
    fill(controls.size, []);
    arrange(deck);
    form.hidden = false;
    preview(1);
  });
}

function setLimits() {
  for (const [name, limits] of Object.entries(offered.numbers)) Object.assign(controls[name], limits);
  setChoices(controls.per_page, offered.per_page.map((count) => [count, count]));
  setChoices(controls.paper, offered.papers.map((paper) => [paper, PAPERS[paper]]));
}

/** Offers only what suits the game and the format, and points the link at what is chosen. */
function arrange(deck) {
  const game = offered.games.find(({ name }) => name === controls.game.value);
  setChoices(controls.deck, game.decks.map(({ name }) => [name, name]));
  if (deck) controls.deck.value = deck;
  const sizes = game.decks.find(({ name }) => name === controls.deck.value)?.sizes ?? [];
  setChoices(controls.size, sizes.map((size) => [size, size]));
  const [own, special] = [offered.kinds[controls.kind.value], Object.values(offered.kinds).flat()];
  for (const control of controls) {
    const suitsKind = own.includes(control.name) || !special.includes(control.name);
    const suitsGame = game.has_tokens || !FOR_TOKENS.includes(control.name);
    control.disabled = !suitsKind || !suitsGame || control.options?.length === 0;
    control.closest("label").hidden = control.disabled;
  }
  reminder.hidden = !game.decks.length;
  download.href = `cards/file?${new URLSearchParams(new FormData(form))}`;
}

function preview(wanted) {
  const order = Object.fromEntries(new FormData(form));
  const query = { ...order, page: wanted };
  status.attempt(async () => {
    const made = await onlyLatest(ask("cards/preview", query)).catch((refusal) => {
      result.hidden = true;
      throw refusal;
    });
    page = wanted;
    if (status.line.textContent !== made.summary) status.tell(made.summary);
    setText(place, `${order.kind === ".txt" ? "Part" : "Page"} ${page} of ${made.pages}`);
    enable(earlier, page > 1);
    enable(later, page < made.pages);
    [picture.hidden, text.hidden] = [made.text !== null, made.text === null];
    // The version keeps a browser from showing its old picture of a deck that has changed.
    if (made.text === null) picture.src = `cards/picture?${new URLSearchParams({ ...query, version: made.version })}`;
    picture.alt = `Preview of page ${page}`;
    text.classList.toggle("braille", order.kind === ".brf");
    setText(text, made.text ?? "");
    setText(inWords, made.first_card);
    firstCard.hidden = order.kind === ".txt" || !made.first_card;
    result.hidden = false;
  });
}
