// Ticking the brands in a Logo Bingo box.

import { alphabetically, element, fill } from "./dom.js";
import { bar, field, primary, step, textBox, tickBox } from "./fields.js";
import { button } from "./pressing.js";
import { ask, statusLine } from "./requests.js";
import { plain } from "./words.js";

export function brandPicker() {
  const status = statusLine();
  const search = textBox({ type: "search" });
  const list = element("ul", { class: "brands", "aria-label": "Brands" });
  const none = element("p", { hidden: "" }, "No brand here is called that. You can add it in the next step.");
  const next = primary(button("Next", () => ways.onDone(tokens())));
  const back = button("Back", () => ways.onBack());
  const top = element("div", { class: "finding stack" }, bar(field("Find a brand", search), next, back), status.line);
  const picker = step("Tick the brands in your box", top, none, list);
  let catalogue, given, ways;

  const boxes = () => [...list.querySelectorAll("input")];
  const shown = () => boxes().filter((box) => !box.closest("li").hidden);

  /** Those that it began with keep their places and taglines, and any other name is left alone. */
  function tokens() {
    const unticked = new Set(boxes().filter((box) => !box.checked).map((box) => plain(box.value)));
    const had = new Set(given.map(({ name }) => plain(name)));
    const added = boxes().filter((box) => box.checked && !had.has(plain(box.value)));
    return [...given.filter(({ name }) => !unticked.has(plain(name))), ...added.map((box) => ({ name: box.value }))];
  }

  function count(news = "") {
    const { length } = tokens();
    const need = length < catalogue.fewest ? `, and Logo Bingo needs at least ${catalogue.fewest}` : "";
    status.tell(`${news}${length} so far. A box has ${catalogue.box}${need}.`);
  }

  function filter() {
    for (const box of boxes()) box.closest("li").hidden = !plain(box.value).includes(plain(search.value));
    none.hidden = shown().length > 0;
  }

  list.onchange = () => count();
  search.oninput = () => {
    filter();
    count(search.value ? `${shown().length} found. ` : "");
  };
  // With the box in one hand: a few letters, Enter, and on to the next token.
  search.onkeydown = ({ key }) => {
    const found = shown().length === 1 ? shown()[0] : shown().find((box) => plain(box.value) === plain(search.value));
    if (key !== "Enter" || !found) return;
    found.checked = true;
    search.value = "";
    filter();
    count(`${found.value} ticked. `);
  };

  /** `onDone` is given the tokens as they now are. */
  async function open(tokensSoFar, waysOut) {
    catalogue ??= await ask("decks/brands");
    [given, ways, search.value] = [tokensSoFar, waysOut, ""];
    const had = new Set(given.map(({ name }) => plain(name)));
    const item = (name) => {
      const box = element("input", { type: "checkbox", value: name });
      box.checked = had.has(plain(name));
      return element("li", {}, tickBox(name, box));
    };
    fill(list, [...catalogue.brands].sort(alphabetically).map(item));
    filter();
    picker.show();
    count();
  }

  return { section: picker.section, show: picker.show, open };
}
