import contextlib
import hashlib
import http.server
import io
import json
import os
import pickle
import re
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.waiting import wait_until
from voicecaller import paths
from voicecaller.cli import main
from voicecaller.errors import UserError
from voicecaller.storage import models
from voicecaller.storage.models import fetching, manifest, receipts
from voicecaller.storage.models.download import matches
from voicecaller.storage.models.manifest import Manifest, Model, RemoteFile

VOICE = models.DEFAULT_VOICE
WEIGHTS = b"weights" * 1000
TO_HEAR = {"Vosk": "small.zip", "Moonshine": "moonshine-base.onnx"}
SIGN_IN = b"<html>Sign in to use this network</html>"
VOSK_FILES = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")


class Hub(http.server.ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.files, self.requests, self.cut_short = {}, [], False
        self.flowing = threading.Event()
        self.flowing.set()

    def publish(self, place, content, **unpacking):
        name = place.removeprefix("voices/")
        self.files[name] = content
        sources = (f"{self.address}gone/{name}", self.address + name)
        digest = hashlib.sha256(content).hexdigest()
        return RemoteFile(place, sources, len(content), digest, **unpacking)


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path[1:])
        content = self.server.files.get(self.path[1:])
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", len(content))
        if content == SIGN_IN:
            self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(content[:10])
        self.server.flowing.wait()
        if not self.server.cut_short:
            with contextlib.suppress(ConnectionError):
                self.wfile.write(content[10:])

    def log_message(self, *_):
        pass


def vosk_archive():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as contents:
        for name in VOSK_FILES:
            contents.writestr(f"small/{name}", name)
        contents.writestr("../../escaped", "outside")
    return archive.getvalue()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path / "a" / "models"))
    monkeypatch.delenv("VOICECALLER_VOSK_MODEL", raising=False)
    return tmp_path / "a" / "models"


@pytest.fixture
def hub(folder, monkeypatch):
    with Hub() as hub:
        voices = {}
        for name in (VOICE, models.PLAYER_VOICE):
            network = hub.publish(f"voices/{name}.onnx", WEIGHTS)
            files = network, hub.publish(f"voices/{name}.onnx.json", b"{}")
            voices[name] = Model(name, "MIT", files, is_voice=True)
        unpacking = {"unpacks_to": ["small"], "receipt": "small/receipt.json"}
        vosk = Model("Vosk", "MIT", (hub.publish("small.zip", vosk_archive(), **unpacking),))
        parts = ("moonshine-base.onnx", "decoder.onnx", "pieces.json")
        files = tuple(hub.publish(name, name.encode() * 100) for name in parts)
        slower = Model("Moonshine", "MIT", files)
        files = (hub.publish("minilm.onnx", WEIGHTS), hub.publish("minilm-tokenizer.json", b"{}"))
        known = Manifest(vosk, slower, Model("MiniLM", "MIT", files), voices, hub.address)
        monkeypatch.setattr(manifest, "load", lambda: known)
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        yield hub
        hub.flowing.set()
        hub.shutdown()


def kept(folder):
    return {path.name for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


def present(found):
    return {name for name in TO_HEAR if getattr(found, name.lower())}


def finish_retrying():
    for thread in threading.enumerate():
        if thread.name == "downloads":
            thread.join()


def test_the_manifest_describes_the_real_moonshine():
    folder = models.hearing_models().moonshine[0].parent
    assert all(matches(file, folder / file.name) for file in manifest.load().moonshine.files)


def test_the_manifest_describes_the_real_voices():
    for name in (VOICE, models.PLAYER_VOICE):
        folder = models.voice_files(name).parents[1]
        assert all(matches(file, folder / file.name) for file in manifest.load().voices[name].files)


def test_first_use_downloads_with_a_progress_bar_on_standard_error(hub, capsys):
    assert models.voice_files(VOICE).read_bytes() == WEIGHTS
    found = models.hearing_models()
    assert (found.vosk / "am/final.mdl").read_text() == "am/final.mdl"
    assert found.moonshine[0].read_text().startswith("moonshine-base")
    assert found.notices == ()
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("100%") >= 5) == ("", True)


def test_later_use_neither_downloads_nor_hashes(hub, monkeypatch):
    first = models.voice_files(VOICE), models.hearing_models()
    hub.requests.clear()
    monkeypatch.delattr(hashlib, "file_digest")
    assert (models.voice_files(VOICE), models.hearing_models()) == first
    models.retry_in_background()
    finish_retrying()
    assert hub.requests == []


def test_copies_that_start_together_download_once(hub):
    with ThreadPoolExecutor(4) as pool:
        found = list(
            pool.map(lambda _: (models.hearing_models(), models.voice_files(VOICE)), range(4))
        )
    assert found == found[:1] * 4
    assert {hub.requests.count(name) for name in (*TO_HEAR.values(), f"{VOICE}.onnx")} == {1}


def test_an_archive_cannot_write_outside_its_folder(hub, tmp_path):
    assert models.hearing_models().vosk
    assert "escaped" not in kept(tmp_path)


@pytest.mark.parametrize("change", [bytes.swapcase, lambda data: data * 200, lambda data: b"hi"])
def test_a_checksum_mismatch_is_an_error_every_time_and_keeps_nothing(hub, folder, change):
    hub.files = {name: change(content) for name, content in hub.files.items()}
    for fetch in [models.hearing_models, lambda: models.voice_files(VOICE)] * 2:
        with pytest.raises(UserError, match=r"checksum.*models download"):
            fetch()
    assert {name for name in kept(folder) if not name.endswith("-unreachable")} == set()


def test_a_file_that_its_publisher_changed_is_not_blamed_on_the_network(hub):
    hub.files["decoder.onnx"] = hub.files["gone/decoder.onnx"] = b"better weights"
    (notice,) = models.hearing_models().notices
    assert re.search("its publisher has probably changed it.*Update voicecaller", notice)
    assert not re.search("Wi-Fi|when online", notice)


def test_a_sign_in_page_is_not_blamed_on_the_publisher(hub):
    hub.files["decoder.onnx"] = hub.files["gone/decoder.onnx"] = SIGN_IN
    (notice,) = models.hearing_models().notices
    assert re.search("Wi-Fi sign-in.*when online", notice)
    assert not re.search("publisher|Update", notice)


@pytest.mark.parametrize("served", [SIGN_IN, b"the wrong file"])
def test_a_source_with_the_wrong_file_gives_way_to_the_next(hub, served):
    hub.files["gone/small.zip"] = served
    assert present(models.hearing_models()) == set(TO_HEAR)


def test_a_download_can_be_read_by_other_users(hub):
    assert models.voice_files(VOICE).stat().st_mode & 0o044 == 0o044


def test_a_dropped_connection_keeps_nothing_and_is_not_called_a_mismatch(hub, folder):
    hub.cut_short = True
    with pytest.raises(UserError, match=r"connection dropped.*--text"):
        models.voice_files(VOICE)
    assert kept(folder) == set()


@pytest.mark.parametrize("name", TO_HEAR)
@pytest.mark.parametrize("served", [None, b"the wrong file"])
def test_a_failed_download_is_a_notice_and_is_tried_again_only_in_the_background(
    hub, name, served, capsys
):
    right, hub.files[TO_HEAR[name]] = hub.files[TO_HEAR[name]], served
    first = models.hearing_models()
    hub.files[TO_HEAR[name]] = right
    hub.requests.clear()
    second = models.hearing_models()
    assert hub.requests == []
    for found in (first, second):
        (notice,) = found.notices
        assert (notice.startswith(name), "models download" in notice) == (True, True)
        assert present(found) == set(TO_HEAR) - {name}

    capsys.readouterr()
    models.retry_in_background()
    finish_retrying()
    assert capsys.readouterr() == ("", "")
    assert present(models.hearing_models()) == set(TO_HEAR)


def test_a_retry_that_fails_is_silent_and_goes_on_to_the_next_model(hub, capsys):
    del hub.files["small.zip"]
    models.retry_in_background()
    finish_retrying()
    assert capsys.readouterr() == ("", "")
    hub.requests.clear()
    assert (present(models.hearing_models()), hub.requests) == ({"Moonshine"}, [])


def test_a_stalled_retry_delays_neither_exit_nor_another_start_and_is_cleared_up(hub, folder):
    archive = hub.files.pop("small.zip")
    models.hearing_models()
    hub.files["small.zip"] = archive
    hub.requests.clear()
    hub.flowing.clear()
    program = (
        "import pickle, sys; from voicecaller.storage import models; "
        "known = pickle.load(sys.stdin.buffer); models.manifest.load = lambda: known; "
        "models.retry_in_background(); sys.stdin.read()"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE) as game:
        game.stdin.write(pickle.dumps(manifest.load()))
        game.stdin.flush()
        wait_until(lambda: "small.zip" in hub.requests, "the download to begin")
        assert models.hearing_models().vosk is None
        game.stdin.close()
        assert game.wait(timeout=10) == 0  # The download would wait for 20 s.
    assert list(folder.glob("*.incoming/*"))
    assert models.hearing_models().vosk is None

    hub.flowing.set()
    assert main(["models", "download"]) == 0
    assert models.hearing_models().vosk
    assert not list(folder.glob("*.incoming"))


def test_with_nothing_to_hear_with_it_is_an_error_and_the_next_start_tries_again(hub):
    files, hub.files = hub.files, {}
    with pytest.raises(UserError, match=r"404.*models download.*--text"):
        models.hearing_models()
    hub.files = files
    assert present(models.hearing_models()) == set(TO_HEAR)


def test_an_earlier_release_that_gave_up_on_vosk_gets_moonshine_and_then_vosk(hub, folder):
    folder.mkdir(parents=True)
    (folder / "vosk-unreachable").touch()
    assert present(models.hearing_models()) == set(TO_HEAR) - {"Vosk"}
    assert "small.zip" not in hub.requests
    models.retry_in_background()
    finish_retrying()
    assert models.hearing_models().vosk
    assert "vosk-unreachable" not in kept(folder)


@pytest.mark.parametrize(
    "absent", [f"{VOICE}.onnx", "minilm.onnx", "decoder.onnx", *TO_HEAR.values()]
)
def test_downloading_everything_goes_on_past_a_failure(hub, absent, capsys):
    del hub.files[absent]
    assert main(["models", "download"]) == 2
    printed = capsys.readouterr()
    assert (printed.out.count(": ready in"), printed.err.count("not be downloaded")) == (4, 1)


def test_files_copied_in_by_hand_are_checked_and_used_offline(hub, folder):
    files, hub.files = hub.files, {}
    assert main(["models", "download"]) == 2
    for name, content in files.items():
        (folder / ("voices" if name.startswith("en_") else "") / name).write_bytes(content)
    hub.requests.clear()
    assert present(models.hearing_models()) == set(TO_HEAR)
    assert models.voice_files(VOICE) == folder / "voices" / f"{VOICE}.onnx"
    assert hub.requests == []


@pytest.mark.parametrize("name", TO_HEAR)
def test_a_wrong_file_copied_in_by_hand_is_named_and_not_used(hub, folder, name):
    folder.mkdir(parents=True)
    (folder / TO_HEAR[name]).write_bytes(b"something else")
    found = models.hearing_models()
    (notice,) = found.notices
    assert f"{TO_HEAR[name]} does not match" in notice
    assert present(found) == set(TO_HEAR) - {name}


def spoil(file, damage):
    file.write_bytes(damage(file.read_bytes()))
    os.utime(file, (1, 1))


@pytest.mark.parametrize("damage", [lambda data: data[:-1], bytes.swapcase])
def test_later_damage_is_reported_and_a_download_repairs_it(hub, damage, capsys):
    found = models.hearing_models()
    files = models.voice_files(VOICE), found.vosk / "graph/Gr.fst", found.moonshine[0]
    sound = [file.read_bytes() for file in files]
    for file in (*files, found.vosk.with_suffix(".zip")):
        spoil(file, damage)
    with pytest.raises(UserError, match="models download"):
        models.voice_files(VOICE)
    assert main(["models"]) == 0
    assert capsys.readouterr().out.count("does not match its checksum") == 3
    assert main(["models", "download"]) == 0
    assert [file.read_bytes() for file in files] == sound


@pytest.mark.parametrize("name", TO_HEAR)
def test_a_damaged_hearing_model_is_left_out_and_replaced_in_the_background(hub, name):
    found = models.hearing_models()
    vosk = found.vosk / "graph/Gr.fst", found.vosk.with_suffix(".zip")
    for file in vosk if name == "Vosk" else found.moonshine[:1]:
        spoil(file, bytes.swapcase)
    hub.requests.clear()
    damaged = models.hearing_models()
    assert (present(damaged), hub.requests) == (set(TO_HEAR) - {name}, [])
    assert ["is damaged" in notice for notice in damaged.notices] == [True]
    models.retry_in_background()
    finish_retrying()
    assert models.hearing_models() == found


def test_damage_to_what_was_unpacked_is_mended_without_the_network(hub):
    found = models.hearing_models()
    spoil(found.vosk / "graph/Gr.fst", bytes.swapcase)
    hub.requests.clear()
    assert (models.hearing_models(), hub.requests) == (found, [])
    assert (found.vosk / "graph/Gr.fst").read_text() == "graph/Gr.fst"


def test_what_earlier_releases_downloaded_is_used_as_it_lies(folder):
    """They deleted Vosk's archive, and gave a voice's two files one receipt."""
    vosk, voice = folder / "vosk-model-small-en-us-0.15", folder / "voices/cy_GB-gwen-low.onnx"
    downloaded = {
        vosk / "receipt.json": [vosk / name for name in VOSK_FILES],
        voice.with_suffix(".receipt"): [voice, voice.with_suffix(".onnx.json")],
    }
    for receipt, files in downloaded.items():
        for file in files:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(file.name)
        receipts.write(receipt, files)
    assert fetching.installed(manifest.load().vosk) == (vosk,)
    assert models.voices.installed(voice.stem) == voice


def test_a_model_that_was_only_copied_is_still_good(hub):
    folder = models.hearing_models().vosk
    os.utime(folder / "graph/Gr.fst", (1, 1))
    assert receipts.holds(folder / "receipt.json")


@pytest.mark.parametrize("missing", VOSK_FILES)
def test_a_bad_supplied_folder_is_an_error_not_a_fallback(hub, tmp_path, monkeypatch, missing):
    zipfile.ZipFile(io.BytesIO(vosk_archive())).extractall(tmp_path)
    monkeypatch.setenv("VOICECALLER_VOSK_MODEL", str(tmp_path / "small"))
    assert models.hearing_models().vosk == tmp_path / "small"
    (tmp_path / "small" / missing).unlink()
    with pytest.raises(UserError, match=f"{missing} is missing"):
        models.hearing_models()
    assert "small.zip" not in hub.requests


@pytest.fixture
def other_voice(hub):
    files = {f"cy/cy_GB-gwen-low.onnx{end}": f"gwen{end}".encode() for end in ("", ".json")}
    listed = {
        place: {"size_bytes": len(content), "md5_digest": hashlib.md5(content).hexdigest()}
        for place, content in files.items()
    }
    hub.files |= files | {"voices.json": json.dumps({"cy_GB-gwen-low": {"files": listed}}).encode()}
    return "cy_GB-gwen-low"


def test_any_voice_in_the_catalogue_is_fetched_once(hub, other_voice):
    assert models.voice_files(other_voice).read_bytes() == b"gwen"
    hub.files.clear()
    assert models.voice_files(other_voice).read_bytes() == b"gwen"


def test_a_catalogue_voice_is_checked_against_the_catalogue(hub, other_voice):
    hub.files[f"cy/{other_voice}.onnx"] = b"glen"
    with pytest.raises(UserError, match="checksum"):
        models.voice_files(other_voice)


def test_a_catalogue_voice_is_replaced_only_if_it_is_damaged(hub, other_voice):
    voice = models.voice_files(other_voice)
    hub.requests.clear()
    assert (main(["models", "download", "--voice", other_voice]), hub.requests) == (0, [])
    spoil(voice, bytes.swapcase)
    with pytest.raises(UserError, match=f"damaged.*download --voice {other_voice}"):
        models.voice_files(other_voice)
    assert main(["models", "download", "--voice", other_voice]) == 0
    assert models.voice_files(other_voice).read_bytes() == b"gwen"


def test_a_misspelt_voice_gets_a_suggestion(other_voice):
    with pytest.raises(UserError, match=f"Try {other_voice}"):
        models.voice_files("cy_GB-gwyn-low")


@pytest.mark.parametrize("name", ["", "bob", "../../a-b-c", "missing.onnx", "x" * 999 + ".onnx"])
def test_what_cannot_be_a_voice_is_refused_without_the_network(hub, name):
    with pytest.raises(UserError, match="Piper voice"):
        models.voice_files(name)
    assert hub.requests == []


def test_a_voice_may_be_given_by_path(hub, tmp_path):
    for name in ("mine.onnx", "mine.onnx.json"):
        (tmp_path / name).touch()
    assert models.voice_files(str(tmp_path / "mine.onnx")) == tmp_path / "mine.onnx"


def test_a_folder_that_cannot_be_written_names_the_variable(hub, folder):
    folder.parent.touch()
    with pytest.raises(UserError, match="VOICECALLER_MODELS"):
        models.voice_files(VOICE)


def test_a_supplied_vosk_plays_although_the_folder_cannot_be_written(
    hub, folder, tmp_path, monkeypatch
):
    zipfile.ZipFile(io.BytesIO(vosk_archive())).extractall(tmp_path)
    monkeypatch.setenv("VOICECALLER_VOSK_MODEL", str(tmp_path / "small"))
    folder.parent.touch()
    found = models.hearing_models()
    assert (present(found), hub.requests) == ({"Vosk"}, [])
    assert ["VOICECALLER_MODELS" in notice for notice in found.notices] == [True]


def test_a_launch_with_every_model_does_not_import_the_downloader(vosk_model):
    program = (
        "import sys; from voicecaller.storage import models; models.hearing_models(); "
        "models.voice_files(models.DEFAULT_VOICE); models.hearing._retry(); "
        "sys.exit('requests' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_listing_the_models_downloads_nothing(hub, capsys):
    models.voice_files(VOICE)
    hub.requests.clear()
    assert main(["models"]) == 0
    listing = capsys.readouterr().out
    assert f"{VOICE}: ready" in listing
    for name in ("small", "moonshine-base", "minilm"):
        assert f"{name}: not downloaded" in listing
    assert hub.requests == []


def test_the_intent_model_is_used_only_when_whole_and_is_fetched_in_the_background(hub):
    assert (models.intent_model(), hub.requests) == (None, [])
    models.retry_in_background()
    finish_retrying()
    _, tokeniser = models.intent_model()
    tokeniser.write_text("cut short")
    assert models.intent_model() is None


def test_the_decoder_is_unpacked_again_if_a_part_is_damaged(tmp_path, monkeypatch):
    moonshine = manifest.load().moonshine
    assert fetching.installed(moonshine), "There is no Moonshine. Run the tests with scripts/test."
    for file in moonshine.files:
        (tmp_path / file.name).symlink_to(paths.models() / file.name)
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    _, attender, *_ = fetching.installed(moonshine)
    whole = attender.read_bytes()
    attender.write_bytes(whole[:100])
    assert fetching.installed(moonshine)
    assert attender.read_bytes() == whole
