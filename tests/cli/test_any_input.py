"""Whatever is typed, or written in a file of patterns, there is never a traceback."""

import io
import json
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from voicecaller.cli import main
from voicecaller.dialogue.events import LONGEST_LINE
from voicecaller.runtime.inbox import Inbox

WORDS = (
    "ready next bingo house line yes no undo scores green Ann and not card ticket 0 7 36 91 1e9 "
    "99999999999999999999 ٣ ² N Haribo Oxo free , . ? ' {0} %s \\ \x1b[2J 雪 call me my name is "
    "play to rounds hands learn box spell it have we had last join leave pattern x cancel"
)
TYPED = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=6).map(
    lambda words: " ".join(words).encode()
)
LINE = (TYPED | TYPED | st.binary(max_size=20)).map(lambda line: line.replace(b"\n", b" "))
GAMES = st.sampled_from([None, "logo", "numbers", "ninety", "theme"])

PICTURE = st.sampled_from([3, 4, 5]).flatmap(
    lambda width: st.lists(
        st.text("x.X", min_size=width, max_size=width), min_size=width, max_size=width
    ).map(" ".join)
)
ODD = st.text(max_size=8) | st.integers(-1, 5) | st.booleans() | st.lists(st.text(max_size=3))
NAME = st.sampled_from(["kite", "big-z", "7", "x", "yes", "{a}", "é", "_"])
SOUND = st.fixed_dictionaries(
    {"description": NAME, "pictures": st.lists(PICTURE, min_size=1, max_size=2)},
    optional={"turns": st.booleans(), "title": NAME, "aliases": st.lists(NAME, max_size=2)},
)
KEY = st.sampled_from(["description", "pictures", "turns", "title", "aliases", "lines", "name"])
ENTRY = st.builds(lambda sound, odd: sound | odd, SOUND, st.dictionaries(KEY, ODD, max_size=1))


def run(*arguments, typed=b"", patterns=None):
    """The exit status, the JSON that was printed, and standard error."""
    out, err = io.StringIO(), io.StringIO()
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict("os.environ", VOICECALLER_HOME=home),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        if patterns is not None:
            Path(home, "patterns.toml").write_bytes(patterns)
        status = main(arguments)
    return status, [json.loads(line) for line in out.getvalue().splitlines()], err.getvalue()


def play(lines, *flags, patterns=None):
    typed = b"".join(line + b"\n" for line in lines)
    return run("play", "--text", "--events", "-", *flags, typed=typed, patterns=patterns)


def count(events, name):
    return sum(event["event"] == name for event in events)


@settings(max_examples=15)
@given(GAMES, st.lists(LINE, min_size=10, max_size=25))
def test_every_typed_line_is_answered_once(game, lines):
    flags = ("--game", game, "--players", "Ann,green", "--seed", "1") if game else ()
    status, events, _ = play([b"ready", *lines], *flags)
    assert (status, count(events, "waiting")) == (0, len(lines) + 2)


def test_a_huge_line_is_refused_once_and_is_not_repeated_in_the_events():
    status, events, _ = play(["é".encode() * 5_000_000, b"x" * 10_000_000, b"let's play bingo"])
    assert (status, count(events, "waiting")) == (0, 4)
    assert [event.get("text") for event in events].count("That's too long for me.") == 2
    assert max(len(event.get("text", "")) for event in events) < 5 * LONGEST_LINE
    assert events[-1]["for"] == "setup"


def test_a_huge_line_is_not_fetched_byte_by_byte():
    stream = mock.Mock(wraps=io.BytesIO(b"x" * 10_000_000 + b"\r\nnext"))
    inbox = Inbox()
    inbox.read_from(stream)
    taken = []
    while not inbox.is_closed:
        taken.append(inbox.take(1))
    assert [line[:4] for line in taken if line] == ["xxxx", "next"]
    assert {call[0] for call in stream.method_calls} == {"read"}
    assert stream.read.call_count < 1000


@settings(max_examples=40)
@given(NAME, ENTRY, st.just(b"") | st.binary(max_size=8), st.sampled_from(["numbers", "theme"]))
def test_any_pattern_file_gives_a_game_or_one_line(name, entry, junk, game):
    fields = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in entry.items())
    patterns = "\n".join([f'["{name}"]', *fields, ""]).encode() + junk
    flags = ("--game", game, "--players", "Ann", "--pattern", name)
    status, events, error = play([b"ready", b"what wins", b"bingo"], *flags, patterns=patterns)
    assert (status, count(events, "waiting")) == (0, 4) or (status, error.count("\n")) == (2, 1)
