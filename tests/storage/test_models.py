import hashlib
import http.server
import io
import json
import os
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from voicecaller.cli import main
from voicecaller.errors import UserError
from voicecaller.storage import models
from voicecaller.storage.models import manifest, receipts
from voicecaller.storage.models.manifest import Manifest, Model, RemoteFile

VOICE = models.DEFAULT_VOICE
WEIGHTS = b"weights" * 1000
VOSK_FILES = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")


class Hub(http.server.ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.files, self.requests, self.cut_short = {}, [], False

    def publish(self, name, content):
        self.files[name] = content
        sources = (f"{self.address}gone/{name}", self.address + name)
        return RemoteFile(name, sources, len(content), hashlib.sha256(content).hexdigest())


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path[1:])
        content = self.server.files.get(self.path[1:])
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        self.wfile.write(content[:10] if self.server.cut_short else content)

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
        voices = {
            name: Model(
                "MIT",
                (hub.publish(f"{name}.onnx", WEIGHTS), hub.publish(f"{name}.onnx.json", b"{}")),
            )
            for name in (VOICE, models.PLAYER_VOICE)
        }
        vosk = Model("Apache-2.0", (hub.publish("small.zip", vosk_archive()),))
        monkeypatch.setattr(manifest, "load", lambda: Manifest(vosk, voices, hub.address))
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        yield hub
        hub.shutdown()


def kept(folder):
    return {path.name for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


def test_the_manifest_describes_the_real_voices():
    for name in (VOICE, models.PLAYER_VOICE):
        folder = models.voice_files(name).parent
        assert all(file.matches(folder / file.name) for file in manifest.load().voices[name].files)


def test_first_use_downloads_with_a_progress_bar_on_standard_error(hub, capsys):
    assert models.voice_files(VOICE).read_bytes() == WEIGHTS
    assert (models.vosk_model() / "am/final.mdl").read_text() == "am/final.mdl"
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("100%") >= 3) == ("", True)


def test_later_use_neither_downloads_nor_hashes(hub, monkeypatch):
    first = models.voice_files(VOICE), models.vosk_model()
    hub.requests.clear()
    monkeypatch.delattr(hashlib, "file_digest")
    assert (models.voice_files(VOICE), models.vosk_model()) == first
    assert hub.requests == []


def test_copies_that_start_together_download_once(hub):
    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(lambda _: (models.vosk_model(), models.voice_files(VOICE)), range(4)))
    assert len(found) == 1
    assert hub.requests.count("small.zip") == hub.requests.count(f"{VOICE}.onnx") == 1


def test_an_archive_cannot_write_outside_its_folder(hub, tmp_path):
    assert models.vosk_model()
    assert "escaped" not in kept(tmp_path)


@pytest.mark.parametrize("change", [bytes.swapcase, lambda data: data * 200, lambda data: b"hi"])
def test_a_checksum_mismatch_is_an_error_every_time_and_keeps_nothing(hub, folder, change):
    hub.files = {name: change(content) for name, content in hub.files.items()}
    for fetch in [models.vosk_model, lambda: models.voice_files(VOICE)] * 2:
        with pytest.raises(UserError, match=r"checksum.*models download"):
            fetch()
    assert kept(folder) == set()


def test_a_dropped_connection_keeps_nothing_and_is_not_called_a_mismatch(hub, folder):
    hub.cut_short = True
    with pytest.raises(UserError, match=r"connection dropped.*--text"):
        models.voice_files(VOICE)
    assert kept(folder) == set()


def test_an_unreachable_vosk_model_is_tried_once_until_a_download_is_asked_for(hub, capsys):
    archive = hub.files.pop("small.zip")
    assert models.vosk_model() is None
    assert main(["models", "download"]) == 2
    assert "VOICECALLER_VOSK_MODEL" in capsys.readouterr().err
    hub.files["small.zip"] = archive
    hub.requests.clear()
    assert (models.vosk_model(), hub.requests) == (None, [])
    assert main(["models", "download"]) == 0
    assert models.vosk_model()


def test_files_copied_in_by_hand_are_checked_and_used_offline(hub, folder):
    files, hub.files = hub.files, {}
    assert models.vosk_model() is None
    (folder / "voices").mkdir()
    for name, content in files.items():
        (folder / ("voices" if "onnx" in name else "") / name).write_bytes(content)
    assert models.vosk_model() == folder / "small"
    assert models.voice_files(VOICE) == folder / "voices" / f"{VOICE}.onnx"


@pytest.mark.parametrize("damage", [lambda data: data[:-1], bytes.swapcase])
def test_later_damage_is_reported_and_a_download_repairs_it(hub, damage):
    files = models.voice_files(VOICE), models.vosk_model() / "graph/Gr.fst"
    for file in files:
        file.write_bytes(damage(file.read_bytes()))
        os.utime(file, (1, 1))
    for fetch in (models.vosk_model, lambda: models.voice_files(VOICE)):
        with pytest.raises(UserError, match="models download"):
            fetch()
    assert main(["models", "download"]) == 0
    assert [file.read_bytes() for file in files] == [WEIGHTS, b"graph/Gr.fst"]


def test_a_model_that_was_only_copied_is_still_good(hub):
    folder = models.vosk_model()
    os.utime(folder / "graph/Gr.fst", (1, 1))
    assert receipts.holds(folder / "receipt.json")


@pytest.mark.parametrize("missing", VOSK_FILES)
def test_a_bad_supplied_folder_is_an_error_not_a_fallback(hub, tmp_path, monkeypatch, missing):
    zipfile.ZipFile(io.BytesIO(vosk_archive())).extractall(tmp_path)
    monkeypatch.setenv("VOICECALLER_VOSK_MODEL", str(tmp_path / "small"))
    assert models.vosk_model() == tmp_path / "small"
    (tmp_path / "small" / missing).unlink()
    with pytest.raises(UserError, match=f"{missing} is missing"):
        models.vosk_model()
    assert hub.requests == []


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


def test_listing_the_models_downloads_nothing(hub, capsys):
    models.voice_files(VOICE)
    hub.requests.clear()
    assert main(["models"]) == 0
    listing = capsys.readouterr().out
    assert f"{VOICE}: ready" in listing
    assert "small: not downloaded" in listing
    assert hub.requests == []
