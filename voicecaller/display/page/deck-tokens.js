// The editor's tokens: a row for each, checked by the caller's program as they change.

import { FIELDS, tokenRow } from "./deck-row.js";
import { element, fill } from "./dom.js";
import { bar, tickBox } from "./fields.js";
import { listenTo } from "./listening.js";
import { button } from "./pressing.js";
import { ask, latestOnly } from "./requests.js";
import { counted } from "./words.js";
import { allCut } from "./sound-uploads.js";

function copyEdits(from, to) {
  for (const [key, { value }] of Object.entries(from.boxes)) {
    if (value !== from.original[key]) to.boxes[key].value = value;
  }
  if (from.sound.get() !== from.original.sound) to.sound.set(from.sound.get());
  to.setRemoved(from.isRemoved);
}

/** `status` is told the count, and whatever is wrong. */
export function tokenList(status, onChange) {
  const list = element("ol", { class: "tokens", "aria-label": "Tokens" });
  const headings = Object.entries(FIELDS).map(([key, label]) => element("span", { class: key }, label));
  const top = element("div", { class: "token headings", "aria-hidden": "true" }, element("b", {}), ...headings);
  const inFull = element("input", { type: "checkbox" });
  const warnings = element("ul", { class: "remarks", "aria-label": "Warnings" });
  const adding = bar(button("Add a token", () => add({}).boxes.name.focus()));
  const choice = tickBox("Show how each is said, and other names for it", inFull);
  const withSounds = element("input", { type: "checkbox" });
  const under = bar(adding, choice, tickBox("Show recordings", withSounds));
  const part = element("div", { class: "stack" }, top, list, under, warnings);
  const onlyLatestCheck = latestOnly();
  let rows = [];

  inFull.onchange = () => part.classList.toggle("in-full", inFull.checked);
  withSounds.onchange = () => part.classList.toggle("with-sounds", withSounds.checked);

  function add(token) {
    const row = tokenRow(token, rows.length + 1, { status, onChange: changed, onHear: hear });
    rows.push(row);
    list.append(row.item);
    return row;
  }

  const kept = () => rows.filter((row) => !row.isRemoved && !row.isBlank());
  const tokens = () => kept().map((row) => ({ ...row.token(), line: row.line }));

  function show(given) {
    rows = [];
    fill(list, []);
    fill(warnings, []);
    given.forEach(add);
    inFull.checked = given.some(({ say, aliases }) => say || aliases);
    inFull.onchange();
    withSounds.checked = given.some(({ sound }) => sound);
    withSounds.onchange();
  }

  /** Shows another reading of the same list, with the host's work on any token that is in both. */
  function showAgain(given) {
    const before = new Map(rows.map((row) => [row.original.name, row]));
    const added = kept().filter((row) => row.original.name === undefined);
    show(given);
    for (const row of rows) {
      const earlier = before.get(row.original.name);
      if (earlier) copyEdits(earlier, row);
    }
    for (const earlier of added) copyEdits(earlier, add({}));
  }

  function changed() {
    onChange();
    check();
  }

  const check = () =>
    status.attempt(async () => {
      const checked = kept();
      const found = await onlyLatestCheck(ask("decks/check", {}, JSON.stringify({ tokens: tokens() })));
      checked.forEach((row, at) => (row.boxes.tagline.placeholder = found.taglines[at]));
      fill(warnings, found.warnings.map((text) => element("li", { dir: "auto" }, text)));
      const toCheck = found.warnings.length ? ` See the ${counted(found.warnings.length, "warning")} under them.` : "";
      if (!showObstacles(found.obstacles)) status.tell(`${counted(checked.length, "token")}.${toCheck}`);
    });

  /** Returns whether there are any. */
  function showObstacles(obstacles) {
    for (const row of rows) row.setFault(obstacles.find(({ line }) => line === row.line)?.text ?? "");
    if (!obstacles.length) return false;
    const [{ line, text }, ...others] = obstacles;
    const more = others.length ? ` There ${others.length > 1 ? "are" : "is"} ${others.length} more to mend.` : "";
    status.tell(`${line ? `Row ${line}: ` : ""}${text}${more}`, true);
    return true;
  }

  function hear(row) {
    status.attempt(() => listenTo(["decks/say", {}, JSON.stringify(row.token())]));
  }

  /** Settles once each recording is as its row shows it, even one whose box has not been left. */
  function soundsCut() {
    for (const row of rows) row.sound.takeStart();
    return allCut();
  }

  const focusOn = (line) => rows[line - 1]?.boxes.name.focus();
  const forgetChecks = () => onlyLatestCheck(Promise.resolve());
  return { part, adding, tokens, show, showAgain, check, forgetChecks, showObstacles, soundsCut, focusOn };
}
