// Recordings for the number games, such as Grandad calling each number.

import { element, fill } from "./dom.js";
import { bar, buttonFor, field, setChoices, step } from "./fields.js";
import { playButton, stopListening } from "./listening.js";
import { button, settle } from "./pressing.js";
import { ask, statusLine } from "./requests.js";
import { cutAll, soundChooser, soundLimits } from "./sound-uploads.js";

const HINT = "Name each file after its number, as in 22.mp3. It is saved at once, and plays before the number is said.";

export function numberRecordings({ onBack }) {
  const status = statusLine();
  const game = element("select", {});
  const chooser = soundChooser((files) => status.attempt(() => add(files)), { multiple: true });
  const remarks = element("ul", { class: "remarks", "aria-label": "Files that were not used" });
  const list = element("ul", { class: "shelf", "aria-label": "Recordings" });
  const actions = bar();
  const hint = element("p", { id: "numbers-hint", class: "hint" }, HINT);
  const screen = step("Recordings for number games", field("Number game", game), field("Add sound files", chooser), hint, status.line, remarks, list, actions);

  chooser.setAttribute("aria-describedby", hint.id);
  game.onchange = () => status.attempt(look);

  async function look() {
    show(await ask("sounds/numbers", { game: game.value }));
  }

  async function add(files) {
    const query = { game: game.value };
    const uploads = await cutAll(files.map((file) => [file, 0]), status);
    const outcome = await ask("sounds/numbers/add", query, JSON.stringify({ uploads }));
    game.value = query.game;
    show(outcome);
  }

  /** With no token, all of them. */
  const remove = (token = "") =>
    status.attempt(async () => {
      show(await ask("sounds/numbers/remove", { game: game.value, token }, ""));
      screen.heading.focus();
    });

  function show({ count, recorded, remarks: texts = [] }) {
    stopListening();
    fill(remarks, texts.map((text) => element("li", { dir: "auto" }, text)));
    fill(list, recorded.map(item));
    const usual = [button("Back", leave), ...(recorded.length > 1 ? [button("Remove all", confirm)] : [])];
    function confirm() {
      const buttons = [button("Remove all for good", () => remove()), button("Keep them", keep)];
      fill(actions, buttons);
      buttons.forEach(settle);
      buttons[1].focus();
    }
    function keep() {
      fill(actions, usual);
      usual[1].focus();
    }
    fill(actions, usual);
    status.tell(`Recordings for ${recorded.length} of ${count} numbers.`);
  }

  function item([token, sound]) {
    const words = element("p", {}, `${token} `, element("bdi", { class: "hint" }, sound.file));
    const removing = buttonFor(sound.file, "Remove", () => remove(token));
    settle(removing);
    return element("li", {}, words, bar(playButton(sound, status), removing));
  }

  function leave() {
    stopListening();
    onBack();
  }

  async function open() {
    setChoices(game, (await soundLimits()).games);
    await look();
    screen.show();
  }

  return { section: screen.section, open };
}
