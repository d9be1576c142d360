import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from voicecaller import paths
from voicecaller.cli import main
from voicecaller.dialogue.enquiries import Scores
from voicecaller.dialogue.intents import Intent
from voicecaller.language.inference.deciding import Inference
from voicecaller.language.understanding import Understanding
from voicecaller.storage.store import Store

LOGO = ["--game", "logo", "--players", "Ann,green", "--seed", "5"]


@pytest.fixture
def play(monkeypatch, capsys):
    def play(lines, *flags, command=("play",)):
        typed = "".join(f"{line}\n" for line in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        assert main([*command, "--text", "--events", "-", *flags]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return play


def of(events, name, field):
    return [event[field] for event in events if event["event"] == name]


def test_the_event_stream_tells_a_claim_from_start_to_verdict(play):
    called = of(play(["ready", *["next"] * 4], *LOGO), "call", "token")
    claim = ["bingo", "purple", "diagonal", ", ".join(called)]
    events = play(["ready", *["next"] * 4, "", "what a day", *claim], *LOGO, "--new")
    assert all(event["t"] >= 0 for event in events)
    plain = [{k: v for k, v in event.items() if k != "t"} for event in events]
    assert plain[0] == {"event": "started", "recogniser": "text"}
    assert of(events, "waiting", "for") == [
        "next_round",
        *["play"] * 7,
        "player",
        "claim_type",
        "readback",
        "play",
    ]
    assert of(events, "heard", "intent")[4:8] == ["next", None, None, "bingo"]
    assert {"event": "call", "round": 1, "n": 5, "token": called[4]} in plain
    verdict = {"player": "Ann", "claim": "centre_line", "result": "valid", "points": 110}
    assert {"event": "verdict", **verdict, "tokens": called} in plain
    assert of(events, "scores", "totals") == [{"Ann": 110, "green": 0}]


def test_an_unfinished_game_is_offered_unless_new_is_given(play):
    straight = of(play(["ready", "next", "next"], *LOGO), "call", "token")
    play(["ready", "next"], *LOGO, "--new")
    resumed = play(["yes", "next"])
    assert of(resumed, "waiting", "for") == ["resume", "play", "play"]
    assert of(resumed, "call", "token") == straight[2:]
    assert of(play([], "--new"), "waiting", "for") == ["idle"]


def test_without_a_seed_games_differ(play):
    flags = ("--game", "numbers", "--players", "Ann", "--new")
    first, second = (of(play(["ready", *["next"] * 9], *flags), "call", "token") for _ in range(2))
    assert first != second


@pytest.mark.parametrize(
    ("flags", "question"),
    [
        (["--game", "logo"], "Who's playing?"),
        (["--players", "Ann,Bob"], "Logo Bingo, numbers, ninety ball or a theme?"),
    ],
)
def test_it_asks_for_what_the_flags_leave_out(play, flags, question):
    assert of(play([], *flags), "said", "text")[-1].startswith(question)


def test_house_rules_and_settings_are_remembered(play):
    play(["taglines off"], "--rule", "late=allow")
    events = play(["what are the rules", "ready"], *LOGO)
    assert "Late claims count." in of(events, "said", "text")
    assert of(events, "said", "text")[-1] == of(events, "call", "token")[0] + "."


def test_a_learned_box_survives_an_interruption_and_becomes_the_default(play):
    names = [f"Sweet {letter}z" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"]
    play(names[:10], command=("deck", "learn"))
    play([*names[10:], "that's all", "yes"], command=("deck", "learn"))
    assert sorted(of(play(["ready", *["next"] * 24], *LOGO), "call", "token")) == names


def test_typed_play_prints_plain_lines_and_loads_no_speech_library():
    script = (
        "import sys; from voicecaller.cli import main; main(sys.argv[1:]);"
        "print({'vosk', 'piper', 'sounddevice', 'onnxruntime'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, "play", "--text"]
    done = subprocess.run(
        command, input=b"\xff\xfe\nlet's play bingo\r\n", capture_output=True, check=True
    )
    assert done.stdout.decode().splitlines() == [
        "Say: let's play bingo.",
        "(Not understood. Type help for choices.)",
        "Logo Bingo, numbers, ninety ball or a theme?",
        "set()",
    ]


def test_typed_calls_can_be_timed():
    command = [
        sys.executable,
        "-m",
        "voicecaller",
        "play",
        "--text",
        "--events",
        "-",
        "--pace",
        "2",
        *LOGO,
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        print("ready", file=process.stdin, flush=True)
        calls = (e for e in map(json.loads, process.stdout) if e["event"] == "call")
        first, second = next(calls), next(calls)
        process.terminate()
        assert process.wait() == 0
    assert second["t"] - first["t"] >= 2


@pytest.mark.parametrize("is_there", [False, True])
def test_an_events_file_with_the_displays_keys_is_for_its_owner_alone(tmp_path, is_there):
    file = tmp_path / "events.jsonl"
    if is_there:
        file.touch()
        file.chmod(0o666)
    assert main(["play", "--text", "--display", "0", "--events", str(file)]) == 0
    display = json.loads(file.read_text().splitlines()[1])
    assert display["url"] != display["players_url"]
    assert file.stat().st_mode & 0o777 == 0o600


def test_events_never_overwrite_a_file_of_another_kind(tmp_path):
    (deck := tmp_path / "box.txt").write_text("Twix\n")
    assert main(["play", "--text", "--events", str(deck)]) == 2
    assert deck.read_text() == "Twix\n"


@pytest.mark.parametrize(
    ("flags", "prizes"),
    [
        ("--game ninety", ["line", "two_lines", "full_house"]),
        ("--game numbers --pattern corners,x,blackout", ["corners", "x", "blackout"]),
        ("--game theme --grid 3 --free-centre --rule calls=clue", ["line"]),
        ("--game theme --deck christmas --pattern line,frame --opponents 2", ["line", "frame"]),
    ],
)
def test_each_kind_of_game_is_played_by_typing_and_resumed_along_the_way(play, flags, prizes):
    events = play(
        ["deal Ann a board", "ready"],
        *flags.split(),
        "--players",
        "Ann",
        "--rounds",
        "1",
        "--seed",
        "3",
    )
    boards, turns = of(events, "board", "rows"), [*["next"] * 20, "no", "bingo"]
    while not of(events, "game_over", "winners"):
        resumed = play(["yes", *turns])
        assert of(resumed, "board", "rows") == boards
        events += resumed
    verdicts = [event for event in events if event["event"] == "verdict"]
    assert list(dict.fromkeys(v["claim"] for v in verdicts if v["result"] == "valid")) == prizes
    assert list(dict.fromkeys(of(events, "prize", "name"))) == prizes
    assert of(events, "call", "n") == list(range(1, len(of(events, "call", "n")) + 1))


def test_just_calling_and_the_hosts_word_have_flags(play):
    calling = play(["ready", "bingo"], "--game", "ninety", "--just-call")
    assert of(calling, "waiting", "for") == ["next_round", "play", "paused"]
    lines = ["ready", *["next"] * 5, "bingo", "yes"]
    judged = play(lines, "--game", "theme", "--players", "Ann", "--rule", "check=host", "--new")
    assert of(judged, "verdict", "result") == ["valid"]


def test_a_small_deck_becomes_the_default_for_themes_only(play, tmp_path, capsys):
    (file := tmp_path / "Fruit.txt").write_text("\n".join(f"Fruit {n}" for n in range(12)))
    assert main(["deck", "import", str(file)]) == 0
    assert "default deck for --game theme" in capsys.readouterr().out
    assert "Fruit" in of(play(["ready"], "--game", "theme", "--players", "Ann"), "call", "token")[0]
    assert "Fruit" not in of(play(["ready"], *LOGO, "--new"), "call", "token")[0]


def test_a_refused_command_changes_nothing(play, tmp_path):
    (log := tmp_path / "events").write_text('{"event": "started"}\n')
    assert (
        main(["play", "--text", "--rule", "late=allow", "--events", str(log), "--display", "x"])
        == 2
    )
    assert log.read_text() == '{"event": "started"}\n'
    assert "Late claims don't count." in of(play(["what are the rules"]), "said", "text")


def test_a_full_disk_under_the_output_is_one_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "voicecaller", "deck", "export", "built-in"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--game", "poker"], "poker"),
        (["--game", "logo", "--players", "a1,b1,c1,d1,e1"], "2 to 4 players"),
        (["--game", "logo", "--players", "Ann"], "2 to 4 players"),
        (["--players", "Ann,ANN"], "twice"),
        (["--players", "Ann,,Bob"], "no letter"),
        (["--players", "Ann,Bingo"], "means something else"),
        (["--players", "Ann,\x1b[2JBob"], "control character"),
        (["--players", ",".join(f"p{n}" for n in range(101))], "1 to 100"),
        (["--pace", "fast"], "2 to 60"),
        (["--pace", "nan"], "2 to 60"),
        (["--rounds", "0"], "--rounds"),
        (["--rounds", "9" * 30], "--rounds"),
        (["--seed", "x"], "--seed"),
        (["--rule", "late=maybe"], "late=refuse or late=allow"),
        (["--deck", "no-such-deck.txt"], "no-such-deck.txt"),
        (["--game", "numbers", "--deck", "built-in"], "leave out --deck"),
        (["--game", "numbers", "--pattern", "banana"], "'voicecaller patterns' lists them"),
        (["--pattern", "x,X"], "twice"),
        (["--game", "theme", "--grid", "4", "--pattern", "plus"], '"plus" does not fit'),
        (["--game", "theme", "--deck", "first words", "--grid", "5"], "a smaller --grid"),
        (["--game", "logo", "--deck", "first words"], "--game theme"),
        (["--grid", "4", "--free-centre"], "no centre"),
        (["--game", "ninety", "--pattern", "x"], "leave out --pattern"),
        (["--game", "numbers", "--grid", "3"], "leave out --grid"),
        (["--game", "ninety", "--rule", "calls=clue"], "--game theme"),
        (["--game", "numbers", "--rule", "late=allow"], "--game logo or ninety"),
        (["--game", "logo", "--players", "Ann,Bob", "--opponents", "3"], "--opponents"),
        (["--just-call", "--players", "Ann"], "leave out --players"),
        (["--events", "no/such/folder/events"], "Cannot write events"),
        (["--satellite", "tcp://127.0.0.1:1"], "--satellite"),
        (["--deck", ""], "no deck"),
        (["--loud"], "--loud"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(capsys, flags, cause):
    assert main(["play", "--text", *flags]) == 2
    out, error = capsys.readouterr()
    assert (out, len(error.splitlines())) == ("", 1)
    assert cause in error


def test_hear_refuses_a_deck_for_a_game_that_has_its_own_tokens(capsys):
    assert main(["hear", "--for", "play", "--game", "numbers", "--deck", "animals", "a.wav"]) == 2
    assert "leave out --deck" in capsys.readouterr().err


def test_an_unlisted_sentence_is_understood(play):
    events = play(["we're all sat comfortably, do begin", "who is out in front on points?"], *LOGO)
    assert of(events, "heard", "intent") == ["ready", "scores"]


def test_a_guess_may_be_passed_over_for_any_other_request(play, monkeypatch):
    guess = Inference(Intent((Scores(),), inferred=True), chance=0.35, addressed=1)
    monkeypatch.setattr(Understanding, "_inferred", lambda *_: guess)
    events = play(["ready", "mumble", "next"], *LOGO)
    assert of(events, "heard", "intent") == ["ready", None, "next"]
    assert of(events, "waiting", "for")[-2:] == ["confirm", "play"]


def test_without_the_intent_model_it_says_so_once_and_knows_the_listed_sentences(
    monkeypatch, capsys, tmp_path
):
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    typed = b"ready\nwho is out in front on points?\nwhat a day\nscores\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
    assert main(["play", "--text", "--events", "-", *LOGO]) == 0
    printed = capsys.readouterr()
    events = [json.loads(line) for line in printed.out.splitlines()]
    assert of(events, "heard", "intent") == ["ready", None, None, "scores"]
    assert printed.err.count("models download") == 1
    assert not list(tmp_path.glob("minilm*"))


def test_b3_prizes_chooses_90_ball_and_its_prizes_in_order(play):
    events = play(["ready"], "--players", "Ann", "--prizes", "First Five, line,full_house")
    assert of(events, "prize", "name") == ["first_five"]
    game = Store(paths.home()).unfinished_game()
    assert (game.variant.name, game.prizes) == ("ninety", ("first-five", "line", "full-house"))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--prizes", "jackpot"], "some of first-five, corners"),
        (["--prizes", ""], "no prize called"),
        (["--prizes", "line,line"], "twice"),
        (["--prizes", "line", "--game", "logo"], "use --game ninety"),
        (["--prizes", "line", "--pattern", "x"], "leave out --pattern"),
    ],
)
def test_prizes_that_cannot_be_played_for_are_refused(capsys, flags, words):
    assert main(["play", "--text", *flags]) == 2
    assert words in capsys.readouterr().err
