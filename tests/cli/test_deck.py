import json
import os
import subprocess
import sys

import pytest

from tests.decks.samples import BRANDS, CHRISTMAS, lines, table
from voicecaller import paths
from voicecaller.cli import main
from voicecaller.cli.options import default_deck, resolve_deck
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.errors import UserError
from voicecaller.rules.variants import LOGO
from voicecaller.storage.database import FILE_NAME


@pytest.fixture
def deck(capsys):
    """Runs `voicecaller deck`, and gives what it printed."""

    def run(*arguments, status=0):
        assert main(["deck", *map(str, arguments)]) == status
        printed = capsys.readouterr()
        assert printed.err.count("\n") == (status != 0)
        return printed.err if status else printed.out

    return run


@pytest.fixture
def saved(tmp_path):
    def save(content, name="Winter.txt"):
        (tmp_path / name).write_bytes(content.encode())
        return tmp_path / name

    return save


def stored_files():
    return {path: path.read_bytes() for path in paths.home().rglob("*") if path.is_file()}


def test_check_prints_json_and_stores_nothing(deck, saved):
    file = saved(table([("name", "tagline"), ("Twix", "Two"), *zip(BRANDS)]))
    assert json.loads(deck("check", file, "--json")) == {
        "tokens": [
            {"name": "Twix", "tagline": "Two", "sound": None},
            *({"name": name, "tagline": None, "sound": None} for name in BRANDS),
        ],
        "warnings": ["The deck has 31 tokens; the Logo Bingo box has 39."],
    }
    assert stored_files() == {}


def test_the_built_in_deck_draws_no_warning(deck, saved):
    file = saved(deck("export", "built-in"))
    assert json.loads(deck("check", file, "--json"))["warnings"] == []


@pytest.mark.parametrize(
    ("one", "other"),
    [("Knight", "Night"), ("Holly", "Polly"), ("Jelly Belly", "Jelly Baby"), ("Twix", "Twigs")],
)
def test_check_warns_of_names_that_sound_alike(deck, saved, one, other):
    printed = deck("check", saved(lines([*CHRISTMAS, one, other])))
    assert f'Warning: "{one}" and "{other}" sound alike' in printed


@pytest.mark.parametrize("name", ["雪人", "Снеговик", "Ho ho " * 20 + "ho"])
def test_check_warns_of_a_name_that_cannot_be_heard_until_it_is_given_a_sound(deck, saved, name):
    assert "cannot be heard" in deck("check", saved(lines([*CHRISTMAS, name])))
    with_sound = table([("name", "say"), *zip(CHRISTMAS), (name, "Frosty")])
    assert "cannot be heard" not in deck("check", saved(with_sound))


@pytest.mark.parametrize("name", ["Next", "Full house", "Pause"])
def test_check_warns_of_a_name_that_is_a_command(deck, saved, name):
    assert f'"{name}" is also a command' in deck("check", saved(lines([*CHRISTMAS, name])))


def test_check_needs_no_model_and_no_unicode_terminal(saved, tmp_path):
    bare = {"VOICECALLER_MODELS": str(tmp_path / "models"), "VOICECALLER_VOSK_MODEL": ""}
    ran = subprocess.run(
        [sys.executable, "-m", "voicecaller", "deck", "check", saved(lines(CHRISTMAS))],
        env=os.environ | bare | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert b"4. No\\xebl" in ran.stdout
    assert not (tmp_path / "models").exists()


def test_an_imported_deck_becomes_the_default_and_says_so(deck, saved):
    printed = deck("import", saved(lines(CHRISTMAS)))
    assert printed.endswith('Imported "Winter": 30 tokens. It is now the default deck.\n')
    assert deck("list") == "built-in: 39 tokens\nWinter: 30 tokens (default)\n"
    assert list(default_deck(LOGO).names) == CHRISTMAS


def test_an_import_never_overwrites_a_different_deck_unless_told_to(deck, saved):
    deck("import", saved(lines(CHRISTMAS)))
    assert 'Imported "Winter":' in deck("import", saved(lines(CHRISTMAS)))
    for _ in range(2):
        printed = deck("import", saved(lines(BRANDS)), "--name", "winter")
        assert 'called "Winter", so this one is stored as "winter 2"' in printed
    assert deck("list") == "built-in: 39 tokens\nWinter: 30 tokens\nwinter 2: 30 tokens (default)\n"
    assert list(resolve_deck("Winter").names) == CHRISTMAS
    assert 'Replaced "Winter"' in deck("import", saved(lines(BRANDS)), "--replace")
    assert list(resolve_deck("Winter").names) == BRANDS


def test_a_numbered_name_is_no_longer_than_any_other_may_be(deck, saved):
    for names in (CHRISTMAS, BRANDS):
        deck("import", saved(lines(names)), "--name", "a" * 200)
    assert list(resolve_deck("a" * 198 + " 2").names) == BRANDS


def test_an_import_says_that_it_hides_a_built_in_theme(deck, saved):
    assert 'hides the built-in theme "Christmas"' in deck(
        "import", saved(lines(CHRISTMAS), "christmas.txt")
    )


def test_a_refused_import_changes_nothing(deck, saved):
    deck("import", saved(lines(CHRISTMAS)))
    before = stored_files()
    assert "Winter.txt: line 31" in deck("import", saved(lines([*BRANDS, "rolo"])), status=2)
    assert "--name" in deck("import", saved(lines(BRANDS), "built-in.csv"), status=2)
    assert "over 200" in deck("import", saved(lines(BRANDS)), "--name", "a" * 201, status=2)
    assert stored_files() == before


def test_an_export_is_safe_in_a_spreadsheet_and_imports_as_the_same_deck(deck, saved):
    risky = ("=1+1", "@home", "+one", "-two")
    header = ("name", "tagline", "say", "aliases")
    deck("import", saved(table([header, risky, *zip(CHRISTMAS)])))
    exported = deck("export", "winter")
    assert exported.startswith("\ufeff")
    assert exported.splitlines()[1] == ",".join(f'"\'{text}"' for text in risky)
    deck("import", saved(exported), "--name", "Copy")
    assert resolve_deck("Copy").tokens == resolve_deck("Winter").tokens
    assert resolve_deck("Copy").names[0] == "=1+1"


def test_the_default_can_be_changed_and_falls_back_when_its_deck_is_removed(deck, saved):
    deck("import", saved(lines(CHRISTMAS)))
    deck("use", "built-in")
    assert default_deck(LOGO) == builtin_deck()
    deck("use", "winter")
    assert default_deck(LOGO).name == "Winter"
    deck("remove", "winter")
    assert deck("list") == "built-in: 39 tokens (default)\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("check", "missing.txt"), "No such file"),
        (("export", "../../x"), "no deck called"),
        (("use", "x"), "no deck called"),
        (("remove", "built-in"), "cannot be removed"),
        ((), "Missing command"),
    ],
)
def test_bad_input_gets_one_line(deck, arguments, cause):
    assert cause in deck(*arguments, status=2)


def test_the_deck_flag_takes_a_file_or_a_name(deck, saved, tmp_path, monkeypatch):
    deck("import", saved(lines(CHRISTMAS)))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "winter").mkdir()
    assert list(resolve_deck("winter").names) == CHRISTMAS
    assert list(resolve_deck(saved(lines(BRANDS)).name).names) == BRANDS
    assert resolve_deck("built-in") == builtin_deck()
    for unknown in ("./built-in", "summer.txt", "", "a" * 5000):
        with pytest.raises(UserError, match="choose from built-in, Winter"):
            resolve_deck(unknown)


@pytest.mark.parametrize("pattern", ["decks/*.json", FILE_NAME])
def test_damage_to_the_default_deck_is_reported_and_does_not_stop_play(
    deck, saved, pattern, capsys
):
    deck("import", saved(lines(CHRISTMAS)))
    next(paths.home().glob(pattern)).write_text("ruined" * 99)
    assert default_deck(LOGO) == builtin_deck()
    assert "is damaged" in capsys.readouterr().err
    assert "is damaged" in deck("list")


def test_check_warns_of_a_name_that_cannot_be_read_back(deck, saved):
    file = saved(lines(["Rocky II", "Rocky 2", "Web 2.0", *BRANDS]))
    warnings = " ".join(json.loads(deck("check", file, "--json"))["warnings"])
    assert "is not understood as" in warnings
    assert "Web" not in warnings
