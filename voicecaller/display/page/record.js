// Looking back: the league table, each game's winners, and a group's players.

import { element, fill, setText } from "./dom.js";
import { bar, buttonFor, field, fold, primary, setChoices, step } from "./fields.js";
import { addHostTool } from "./host-tools.js";
import { button } from "./pressing.js";
import { ask, latestOnly, request, statusLine } from "./requests.js";
import { counted } from "./words.js";

const COLUMNS = { games_won: "Games won", prizes: "Prizes", points: "Points", played: "Played" };

const { dialog, body } = addHostTool({ id: "record", title: "Winners and league", onOpen: open });
const [group, month] = [element("select", {}), element("select", {})];
const status = statusLine();
const standings = element("tbody", {});
const headings = ["Place", "Player", ...Object.values(COLUMNS)].map((text) => element("th", { scope: "col" }, text));
const table = element("table", {}, element("thead", {}, element("tr", {}, ...headings)), standings);
const link = (label) => element("a", { class: "download", download: "" }, label);
const downloads = { league: link("Download the league (CSV)"), winners: link("Download the winners (CSV)") };
const league = element("div", { class: "league", role: "region", "aria-label": "League table", tabindex: 0 }, table);
const games = element("ol", { class: "games" });
const more = button("Show earlier games", showEarlier);
const results = element(
  "div",
  { class: "stack" },
  league,
  bar(...Object.values(downloads)),
  element("h3", {}, "Winners"),
  games,
  bar(more),
);
const members = element("textarea", { rows: 6, dir: "auto" });
const saving = statusLine();
const membership = fold(
  "This group's players",
  element(
    "div",
    { class: "stack" },
    field("One player on each line", members),
    bar(primary(button("Save the players", saveMembers)), button("Delete this group", askToDeleteGroup)),
    saving.line,
  ),
);
const choosing = element("div", { class: "fields" }, field("Group", group), field("Period", month));
const looking = step("League", choosing, membership, status.line, results);
const consequence = element("p", { dir: "auto" });
const refusal = statusLine();
const confirming = step(
  "Delete for good?",
  consequence,
  bar(primary(button("No, keep it", looking.show)), button("Yes, delete it", deleteDoomed)),
  refusal.line,
);
const onlyLatest = latestOnly();
let doomed = null;
let read = 0;
let listed = null;

body.append(looking.section, confirming.section);
dialog.classList.add("desk");
group.onchange = () => {
  month.value = "";
  saving.tell("");
  refresh();
};
month.onchange = () => refresh();

const scope = () => ({ group: group.value, month: month.value });

function open() {
  looking.show();
  refresh();
}

function refresh(news = "") {
  return status.attempt(async () => {
    const asked = scope();
    const found = await onlyLatest(ask("record", asked));
    setChoices(group, [["", "All games"], ...found.groups.map(({ name }) => [name, name])]);
    setChoices(month, [["", "All time"], ...found.months]);
    // What was chosen may have been deleted.
    if (group.value !== asked.group || month.value !== asked.month) return refresh(news);
    showMembers(found.groups.find(({ name }) => name === group.value));
    for (const [name, each] of Object.entries(downloads)) each.href = `record/${name}.csv?${new URLSearchParams(asked)}`;
    fill(standings, found.league.map(standing));
    fill(games, []);
    read = 0;
    addGames(found);
    [results.hidden, league.hidden] = [!found.count, !found.league.length];
    const damaged = found.damaged ? `${counted(found.damaged, "game")} could not be read.` : "";
    status.tell([news, found.count ? `${counted(found.count, "game")}.` : "No games yet.", damaged].join(" ").trim());
  });
}

/** Names that are typed but not saved stay, unless it is another group or its list has changed. */
function showMembers(chosen) {
  membership.hidden = !chosen;
  if (JSON.stringify(chosen) !== listed) members.value = chosen?.players.join("\n") ?? "";
  listed = JSON.stringify(chosen);
}

function showEarlier() {
  status.attempt(async () => {
    const first = games.children.length;
    addGames(await onlyLatest(ask("record", { ...scope(), skip: read })));
    (games.children[first] ?? games.lastChild).querySelector("h4").focus();
  });
}

function addGames(found) {
  games.append(...found.games.map(game));
  read += found.games.length + found.damaged;
  more.hidden = read >= found.count;
}

function standing(row) {
  const cell = (number) => element("td", {}, number.toLocaleString("en-GB"));
  const player = element("th", { scope: "row" }, element("bdi", {}, row.player));
  return element("tr", {}, cell(row.place), player, ...Object.keys(COLUMNS).map((name) => cell(row[name])));
}

function game({ key, date, title, outcome, wins }) {
  const win = ({ prize, players }) => element("li", {}, `${prize}: `, element("b", { dir: "auto" }, players.join(", ")));
  const about = `${date}, ${title}`;
  const erase = () => askToDelete({ game: key }, `${about}. ${outcome}. Its wins will leave the league.`);
  return element(
    "li",
    {},
    element(
      "div",
      {},
      element("h4", { tabindex: -1 }, date),
      element("p", { dir: "auto" }, `${title}. ${outcome}.`),
      element("ul", {}, ...wins.map(win)),
    ),
    buttonFor(about, "Delete", erase),
  );
}

function saveMembers() {
  saving.attempt(async () => {
    await request("record/members", { group: group.value }, members.value);
    saving.tell("Saved. They will be seated when this group is next chosen.");
  });
}

function askToDeleteGroup() {
  saving.attempt(async () => {
    const { count } = await ask("record", { group: group.value });
    askToDelete({ group: group.value }, `${group.value}, its list of players and its ${counted(count, "game")}.`);
  });
}

function askToDelete(what, words) {
  doomed = what;
  setText(consequence, `${words} This cannot be undone.`);
  refusal.tell("");
  confirming.show();
}

function deleteDoomed() {
  refusal.attempt(async () => {
    await request("record/delete", doomed, "");
    looking.show();
    await refresh("Deleted.");
  });
}
