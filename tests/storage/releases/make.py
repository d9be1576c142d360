"""Have a release make a home, and write down what it then says of it. Never edit what it leaves.

git archive COMMIT | tar x -C FOLDER
PYTHONPATH=FOLDER python tests/storage/releases/make.py tests/storage/releases/COMMIT
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from voicecaller.rules import cards
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.variants import VARIANTS

NAMES = ["Crème fraîche", "Fish & chips", "Za'atar", *(f"Jar {n}" for n in range(1, 28))]
LIST = "\n".join(["name,tagline,say,aliases", 'Müsli,"Oats, mostly",moosly,granola', *NAMES])
CARD_NUMBERS = (1, 7, 999)
GOING_ON = ["yes", *["next"] * 5]


def run(home, *arguments, lines=()):
    env = {**os.environ, "VOICECALLER_HOME": str(home), "VOICECALLER_MODELS": str(home.parent)}
    return subprocess.run(
        [sys.executable, "-m", "voicecaller", *arguments],
        input="\n".join(lines),
        env=env,
        cwd=home.parent,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


def play(home, lines, flags=""):
    events = run(home, "play", "--text", "--events", "-", *flags.split(), lines=lines)
    return [json.loads(line) for line in events.splitlines()]


def field(events, kind, name):
    return [event[name] for event in events if event["event"] == kind]


def evenings():
    """Each game's flags, and the lines that win a prize in it. All but the first are left there."""
    yield (
        "--game logo --players Zoë,green --rounds 1 --rule late=allow",
        ["ready", *["next"] * 30, "full house, green", "no"],
    )
    yield (
        "--game logo --players red,Bob --rounds 2",
        ["deal red a board", "ready", *["next"] * 28, "bingo, red", "taglines off"],
    )
    yield (
        "--game numbers --players Ann,Bob --rounds 3",
        ["deal Ann a board", "ready", *["next"] * 70, "bingo, Ann", "no", "ready", "next"],
    )
    if "ninety" in VARIANTS:
        yield (
            "--game ninety --players Ann,Bob",
            ["deal Bob a ticket", "ready", *["next"] * 80, "line, Bob", "no"],
        )
        yield (
            "--game theme --deck Larder --grid 3 --pattern corners,blackout --players Ann,Kit",
            ["deal Kit a board", "ready", *["next"] * 29, "bingo, Kit", "no"],
        )


def played(home, flags, lines):
    events = play(home, lines, f"{flags} --new --seed 4")
    copy = shutil.copytree(home, home.with_name("copy"))
    later = play(copy, GOING_ON)
    shutil.rmtree(copy)
    verdicts = [e for e in events if e["event"] == "verdict" and e["result"] == "valid"]
    return {
        "calls": field(events, "call", "token"),
        "wins": [[each["claim"], each["player"], each["points"]] for each in verdicts],
        "totals": field(events, "scores", "totals")[-1],
        "winners": next(iter(field(events, "game_over", "winners")), []),
        "boards": {e["player"]: e["rows"] for e in events if e["event"] == "board"},
        "next_calls": field(later, "call", "token"),
    }


def printed():
    """The flags of `cards`, with the squares that its printer is given."""
    larder = Deck("Larder", tuple(map(Token, ("Müsli", *NAMES))))
    sets = {"--game logo": (VARIANTS["logo"], larder)}
    for name, variant in VARIANTS.items():
        if variant.fixed_deck:
            sets[f"--game {name}"] = variant, variant.fixed_deck
    if "theme" in VARIANTS:
        from voicecaller.rules.variant import Grid

        for grid in Grid(3, True), Grid(4), Grid(5):
            flags = f"--game theme --grid {grid.width}{' --free-centre' * grid.free_centre}"
            sets[flags] = VARIANTS["theme"].tailored(grid), larder
    return {
        flags: {number: cards.card(*of, number).rows for number in CARD_NUMBERS}
        for flags, of in sets.items()
    }


def main(out):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        Path(folder, "Larder.csv").write_text(LIST, encoding="utf-8")
        run(home, "deck", "import", "Larder.csv")
        told = {
            "games": [played(home, flags, lines) for flags, lines in evenings()],
            "deck": run(home, "deck", "export", "Larder"),
            "cards": printed(),
        }
        shutil.copytree(home, out / "home", ignore=shutil.ignore_patterns("*.lock"))
    (out / "told.json").write_text(json.dumps(told) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
