"""What looks like part of a name or like a tagline and is not, and the other way about."""

import pytest

from tests.decks.samples import (
    BRANDS,
    CHRISTMAS,
    lines,
    names_in,
    pairs_in,
    said_of,
    table,
    workbook,
)

MOODS = ["Best of all", "Hot, dark and rich", "Gran's first choice", "Good (in parts) for tea"]


@pytest.fixture(params=[BRANDS, CHRISTMAS], ids=["brands", "christmas"])
def names(request):
    return request.param


@pytest.fixture
def pairs(names):
    return [(name, f"{MOODS[n % 4]} on day {n}") for n, name in enumerate(names)]


def bare(names):
    return [(name, "") for name in names]


@pytest.mark.parametrize(
    "pattern",
    [
        *("o\t{0}", "o   {0}", "\to\t{0}", "§\t{0}", "\uf0a7\t{0}", "Ø\t{0}", "✅ {0}", "⭐ {0}"),
        *("“{0}”", "\u2018{0}\u2019", "'{0}'", "'{0}',", "«{0}»", '{1}. "{0}"', "- “{0}”"),
        *("**{0}**", "- *{0}*", "`{0}`", "{0}.", "{0} x4", "{1}-{0}", "{1}- {0}", "{1}:{0}"),
    ],
)
def test_what_is_round_every_name_is_not_part_of_it(pattern, names):
    names = [*names, "Rice 'n' Peas", "'Tis the season", "5 Gold Rings"]
    content = lines(pattern.format(name, n) for n, name in enumerate(names, 1))
    assert pairs_in(content) == bare(names)


def test_bullets_of_several_levels_are_all_passed_over():
    bullets = ["•\t", "\to\t", "\t\t§\t"]
    assert pairs_in(lines(bullets[n % 3] + name for n, name in enumerate(BRANDS))) == bare(BRANDS)


@pytest.mark.parametrize(
    "name",
    [
        *("Cadbury (Dairy Milk)", "Jack-in-the-box", "AC/DC", "Salt / pepper", "Re:member", "Jr."),
        *('Dwayne "Rock"', "Rice 'n' Peas", "'Allo 'Allo'", "o come ye"),
    ],
)
def test_punctuation_in_a_lone_name_stays(name, names):
    expected = [*names[:9], name, *names[9:]]
    assert pairs_in(lines(expected)) == bare(expected)


def test_curly_quotes_keep_a_name_whole():
    assert names_in(lines([*CHRISTMAS, "“Love, Actually”"]))[-1] == "Love, Actually"


def test_a_deck_may_be_times_of_day():
    times = [f"{hour}:{minute}" for hour in range(1, 11) for minute in (15, 30, 45)]
    assert names_in(lines(times)) == times


@pytest.mark.parametrize(
    "pattern",
    [
        *("{0} ({1})", "{0}({1})", "{0} [{1}]", '{0} "{1}"', "{0} “{1}”", "{0} '{1}'", "{0}- {1}"),
        *("{0} -{1}", "{0}:{1}", "{0} / {1}", "{0}/{1}", "{0} -> {1}", "{0}={1}", "{0}, “{1}”"),
        *("{2}. {0} ({1})", "o\t{0}\t{1}", "**{0}** - {1}", "{0}\n{1}", "{0}\n{1}\n"),
        *("{0}\n  {1}", "{0}\n\t{1}", "{0}\n- {1}", "{2}. {0}\n{1}", "•\t{0}\no\t{1}"),
    ],
)
@pytest.mark.parametrize("gap", [None, 7], ids=["all", "one missing"])
def test_a_tagline_is_found_beside_or_under_its_name(pattern, gap, pairs):
    written = [pattern.format(*pair, n) for n, pair in enumerate(pairs, 1)]
    if gap:
        name = pairs[gap][0]
        pairs[gap] = (name, "")
        written[gap] = written[gap].partition(name)[0] + name + "**" * ("*" in pattern)
        written[gap] += "\n" * pattern.endswith("\n")
    assert pairs_in(lines(written)) == pairs


def test_taglines_in_brackets_on_only_a_few_lines_are_queried():
    content = lines([*CHRISTMAS[:4], "Holly (Mind your fingers)", *CHRISTMAS[4:]])
    assert 'Line 5: "Holly (Mind your fingers)" was read whole' in said_of(content)


@pytest.mark.parametrize(
    "values",
    [(True, False), ("x", ""), ("Yes", "no"), ("Blue bag",), ("Food", "Toy"), ("£1.20", "50p")],
    ids=str,
)
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("save", [table, workbook])
def test_a_checklist_column_is_ignored_with_a_warning(save, order, values, names):
    content = save((name, values[n % len(values)])[::order] for n, name in enumerate(names))
    assert pairs_in(content) == bare(names)
    assert f'Ignored: column {1 + (order > 0)} ("{values[0]}")' in said_of(content)


@pytest.mark.parametrize("pattern", ["{0},{1}", "{1},{0}", "{1} {0}"])
def test_a_name_without_a_tick_is_still_a_token(pattern, names):
    content = lines(pattern.format(name, "✓" * bool(n % 7 - 3)) for n, name in enumerate(names))
    assert pairs_in(content) == bare(names)


def test_a_checklist_column_may_stand_beside_the_taglines(pairs):
    assert pairs_in(workbook((*pair, True) for pair in pairs)) == pairs


def test_a_header_keeps_a_tagline_that_is_always_the_same(names):
    rows = [(name, "Ho ho ho") for name in names]
    assert pairs_in(table([("name", "tagline"), *rows])) == rows


@pytest.mark.parametrize(
    ("heading", "item"),
    [
        *(("{}", item) for item in ("- {0}", "{1}. {0}", "{1} {0}", "•\t{0}", "  {0}", "\t{0}")),
        *(("•\t{}", "o\t{0}"), ("1. {}", "- {0}"), ("**{}**", "* {0}"), ("\n{}", "{1}.\t{0}")),
    ],
)
def test_a_heading_over_part_of_a_list_is_passed_over(heading, item, names):
    written = [item.format(name, n) for n, name in enumerate(names, 1)]
    written.insert(12, heading.format("Loft"))
    content = lines([heading.format("Shed"), *written])
    assert pairs_in(content) == bare(names)
    assert "Loft" in said_of(content)


def test_a_title_that_makes_a_box_one_too_many_is_queried_by_line():
    box = [*CHRISTMAS, *(f"Wish {n}" for n in range(9))]
    assert 'Line 1: "Winter" was read as a token' in said_of(lines(["Winter", *box]))
    assert said_of(lines(box)) == ""


def test_headings_in_capitals_are_queried_by_line():
    content = lines(["SHED", *CHRISTMAS[:9], "LOFT", *CHRISTMAS[9:]])
    assert 'Line 11: "LOFT" was read as a token' in said_of(content)


@pytest.mark.parametrize("joiner", [";", " - ", "\t"])
def test_a_tagline_on_every_other_line_does_not_join_the_lines(joiner, pairs):
    pairs = [(name, tagline * (n % 2 == 0)) for n, (name, tagline) in enumerate(pairs)]
    assert pairs_in(lines(joiner.join(filter(None, pair)) for pair in pairs)) == pairs


@pytest.mark.parametrize("starts", [("", "  ", "   ", "\t"), ("1. ", "- ", "* ", "• ")], ids=str)
def test_ragged_typing_makes_no_headings(starts, names):
    assert names_in(lines(starts[n % 4] + name for n, name in enumerate(names))) == names


def test_a_heading_under_a_header_is_passed_over(pairs):
    rows = [("name", "tagline"), ("Shed", ""), *((f"- {name}", line) for name, line in pairs)]
    assert pairs_in(table(rows, "\t")) == pairs


def test_a_title_may_stand_over_names_with_taglines_under_them(names):
    pairs = [(name, f"So {'- ' * (n == 3)}very nice {n}") for n, name in enumerate(names)]
    assert pairs_in("Winter\n\n" + lines(f"{name}\n{line}\n" for name, line in pairs)) == pairs


def test_numbering_may_skip(names):
    assert names_in(lines(f"{n + 3 * (n == 30)}-{x}" for n, x in enumerate(names, 1))) == names
