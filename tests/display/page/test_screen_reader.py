"""What a screen reader is given: Chromium's accessibility tree, the live regions and the focus."""

import pytest
from playwright.sync_api import expect

from tests.display.page.screens import (
    UPRIGHT,
    button,
    choose_setting,
    each_size,
    in_chromium,
    playing,
    visit,
    zoomed,
)
from voicecaller.dialogue.lines import Line
from voicecaller.language.wording import written
from voicecaller.rules import claims

pytestmark = in_chromium

# Text that is added to any live region, and the name or else the text of whatever takes the focus.
_LISTEN = """() => {
  window.spoken = { live: [], focused: [] };
  const isLive = (node) => {
    const region = node.closest("[aria-live], [role=alert], [role=status], [role=log]");
    return region && region.ariaLive !== "off";
  };
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (isLive(target)) spoken.live.push(...[...addedNodes].map((node) => node.textContent));
    }
  }).observe(document.body, { subtree: true, childList: true });
  addEventListener("focusin", ({ target }) => spoken.focused.push(
    target.ariaLabel ?? (target.ariaLabelledByElements?.[0] ?? target).innerText));
}"""


def listen(page, url):
    visit(page, url, UPRIGHT)
    page.evaluate(_LISTEN)


def spoken(page, hall):
    """Once the page has had all that the caller has said."""
    captions = [event for event in hall.events if event["event"] in ("said", "heard")]
    expect(page.locator("#captions p")).to_have_count(len(captions))
    return page.evaluate("spoken")


def said(hall, step):
    """The caller's replies to one step."""
    before = len(hall.all("said"))
    step()
    hall.until(lambda: len(hall.all("said")) > before)
    return [event["text"] for event in hall.all("said")[before:]]


def table_in_the_tree(page):
    """Its name, and the role and name of each row's cells."""
    devtools = page.context.new_cdp_session(page)
    nodes = {n["nodeId"]: n for n in devtools.send("Accessibility.getFullAXTree")["nodes"]}
    devtools.detach()

    def within(node, *roles):
        if not node["ignored"] and node["role"]["value"] in roles:
            return [node]
        return [found for child in node["childIds"] for found in within(nodes[child], *roles)]

    def cells(row):
        found = within(row, "cell", "rowheader", "columnheader")
        return [(c["role"]["value"], c["name"]["value"].replace(" ,", ",")) for c in found]

    table = within(next(iter(nodes.values())), "table")[0]
    return table["name"]["value"], [cells(row) for row in within(table, "row")]


def test_the_board_is_a_table_with_headers_however_it_is_laid_out(page, open_hall):
    hall = playing(open_hall("ninety", "Nana,Sam"), 1)
    (ticket,) = hall.game.boards["Nana"]
    while len(set(hall.called) & set(ticket.tokens())) < 3:
        hall.say("next")
    states = dict.fromkeys(hall.called, ", marked") | {hall.called[-1]: ", just called"}
    heads = [("columnheader", name) for name in ("Row", *(f"Column {n}" for n in range(1, 10)))]
    rows = [
        [
            ("rowheader", f"Row {at}"),
            *(("cell", n + states.get(n, "") if n else "blank") for n in row),
        ]
        for at, row in enumerate(ticket.rows, start=1)
    ]
    visit(page, f"{hall.url}#player=Nana")
    for _ in each_size(page, UPRIGHT, zoomed(UPRIGHT, 4)):
        assert table_in_the_tree(page) == ("Nana's ticket", [heads, *rows])


def test_each_call_hit_question_and_verdict_of_a_hand_is_announced_once_in_order(page, open_hall):
    hall = playing(open_hall("ninety", "Nana,Sam"), 1)
    (ticket,) = hall.game.boards["Nana"]
    listen(page, f"{hall.url}#player=Nana")
    square = page.locator(".board td").first.element_handle()
    expected = []
    while hall.game.in_round:
        while not claims.can_claim(hall.game, "Nana"):
            replies = said(hall, lambda: hall.say("next"))
            (call,) = (written(say) for say in hall.state.last_said if say.line is Line.CALL)
            expected += replies[: replies.index(call) + 1]  # The rest is about everyone's boards.
            if place := ticket.find(hall.called[-1]):
                expected.append(f"Marked: row {place[0] + 1}, column {place[1] + 1}.")
        prize = hall.game.stage.prizes[0].title
        line = f"{('top', 'middle', 'bottom')[place[0]]} row" if prize == "line" else prize
        expected[-1] += f" {line.capitalize()}: finished. Press Bingo."
        assert spoken(page, hall)["live"] == expected
        cells = [name for row in table_in_the_tree(page)[1] for _, name in row]
        assert f"{hall.called[-1]}, in a finished line" in cells

        expected += said(hall, lambda: button(page, "Bingo").click(delay=500))
        assert expected[-1] == "Anyone else?"
        expect(page.get_by_role("group", name="Question")).to_be_focused()
        expected += said(hall, lambda: button(page, "No").press("Enter"))
        expect(page.get_by_role("group", name="Verdict")).to_be_focused()

    heard = spoken(page, hall)
    assert heard["live"] == expected
    assert [result for _, _, result, _ in hall.verdicts] == ["valid"] * 3
    assert set(heard["focused"]) <= {"Bingo", "Question", "No", "Verdict", "Current call"}
    assert square.evaluate("(square) => square.isConnected"), "The reader would lose its place."


@pytest.mark.parametrize(
    ("setting", "kept"), [(None, ()), ("Everything", (0, 1)), ("Calls only", (0,)), ("Nothing", ())]
)
def test_it_speaks_over_the_callers_own_voice_only_when_asked(page, open_hall, setting, kept):
    hall = open_hall("ninety", "Nana,Sam", aloud=True)
    hall.call(3)
    listen(page, hall.url)
    if setting:
        choose_setting(page, setting)
    (call,), (question,) = said(hall, hall.wait), said(hall, lambda: hall.say("end the game"))
    assert spoken(page, hall)["live"] == [(call, question)[at] for at in kept]
