import json

import pytest

from voicecaller import paths
from voicecaller.cli import main
from voicecaller.cli.choosing import choose

HAT = '[top-hat]\ndescription = "a brim and a crown"\npictures = [".X. .x. xxx"]\n'


def write(text):
    paths.home().mkdir(parents=True, exist_ok=True)
    (paths.home() / "patterns.toml").write_text(text, encoding="utf-8-sig")


def test_json_gives_each_patterns_ways_on_a_board_five_wide(capsys):
    assert main(["patterns", "--json"]) == 0
    ways = {p["name"]: p["ways"] for p in json.loads(capsys.readouterr().out)["patterns"]}
    assert ways["corners"] == [[[0, 0], [0, 4], [4, 0], [4, 4]]]
    assert [2, 2] in ways["x"][0]
    assert [len(ways[name]) for name in ("line", "two-lines", "stamp")] == [12, 66, 4]


def test_a_household_can_add_its_own(capsys):
    write(HAT)
    assert main(["patterns"]) == 0
    assert "top-hat: A brim and a crown. Boards 3 wide." in capsys.readouterr().out
    variant, _, programme = choose("theme", grid=3, pattern="Top Hat")
    (way,) = programme.patterns[0].ways(variant.layout)
    assert way.squares == ((0, 1), (1, 1), (2, 0), (2, 1), (2, 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[hat", "Expected ']'"),
        (HAT.replace("top-hat", "x"), "is taken"),
        (HAT.replace("xxx", "xx"), "square pictures"),
        (HAT.replace("description", "about"), "needs a description"),
        (HAT + "lines = 2", "either pictures"),
        (HAT + 'turns = "yes"', "wrong kind"),
        (HAT + "#" * 200_000, "over 100,000 bytes"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_slip_in_the_file_is_one_line_that_names_it(capsys, text, cause):
    write(text)
    assert main(["patterns"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "patterns.toml" in line
    assert cause in line
