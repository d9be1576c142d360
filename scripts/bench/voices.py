"""Synthetic speakers, each varied in pitch and speed, and the same on every run."""

import functools
import json
import re
import subprocess
import tempfile
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import soxr
from piper import PiperConfig, PiperVoice, SynthesisConfig

from bench import kokoro
from bench.splits import Split
from bench.store import Wave, cached, chance
from voicecaller import espeak
from voicecaller.sound import HEARING_RATE
from voicecaller.storage.models import voice_files
from voicecaller.words import spell

PIPER = {
    "john": "en_US-john-medium",
    "ljspeech": "en_US-ljspeech-medium",
    "cori": "en_GB-cori-high",
}
FLITE = ("rms", "slt", "awb", "kal16")
TRAINED_VOICES = ("john", "ljspeech", "rms", "slt")
UNTRAINED_VOICES = ("awb", "kal16")
PLAIN_VOICES = (*TRAINED_VOICES, "cori", *UNTRAINED_VOICES)
"""All but Kokoro's."""
VOICES = {
    Split.TRAINING: [
        "af_alloy",
        "af_bella",
        "af_heart",
        "af_kore",
        "af_nicole",
        "af_sarah",
        "am_adam",
        "am_fenrir",
        "am_michael",
        "am_onyx",
        "am_puck",
        "bf_emma",
        "ef_dora",
        "em_alex",
        "em_santa",
        "ff_siwis",
        "im_nicola",
        "jf_alpha",
        "jf_gongitsune",
        "jf_nezumi",
        "jf_tebukuro",
        "jm_kumo",
        "pf_dora",
        "pm_alex",
        "pm_santa",
        "zf_xiaobei",
        "zf_xiaoni",
        "zf_xiaoxiao",
        "zf_xiaoyi",
        "zm_yunjian",
        "zm_yunxi",
        "zm_yunxia",
        "zm_yunyang",
    ],
    Split.TUNING: ["af_aoede", "af_sky", "am_echo", "bm_fable", "hm_psi", "if_sara"],
    Split.HELD_OUT: [
        *("af_jessica", "af_nova", "am_eric", "am_liam", "bf_isabella", "bm_george", "hf_beta")
    ],
}
"""Kokoro's."""

_SILENCE = 0.01  # Of the peak: ends quieter than this are trimmed, so that timings mean speech.


@dataclass(frozen=True)
class Speaker:
    voice: str
    pitch: float = 1.0
    """Formants move with it, as they do between people."""
    speed: float = 1.0
    """Kokoro is too slow to render each speed, so its speed goes with its pitch."""

    @classmethod
    def varied(cls, voice: str, *key: object) -> "Speaker":
        pitch, speed = chance("speaker", voice, *key).uniform((0.9, 0.85), (1.12, 1.15))
        return cls(voice, round(float(pitch), 2), round(float(speed), 2))

    def say(self, text: str) -> Wave:
        if self.voice in PLAIN_VOICES:
            return cached(("speech", self, text), lambda: self.render(text))
        wave = cached(
            ("kokoro", self.voice, text), lambda: _tidied(kokoro.say(self.voice, text), kokoro.RATE)
        )
        return soxr.resample(wave, HEARING_RATE * self.pitch, HEARING_RATE)

    def render(self, text: str) -> Wave:
        # Raising the pitch by resampling also hurries the speech, so it is made longer first.
        synthesise = _piper if self.voice in PIPER else _flite
        wave, rate = synthesise(self.voice, text, self.pitch / self.speed)
        return _tidied(wave, rate * self.pitch)


def _tidied(wave: Wave, rate: float) -> Wave:
    wave = soxr.resample(wave, rate, HEARING_RATE)
    peak = np.abs(wave).max()
    loud = np.flatnonzero(np.abs(wave) > _SILENCE * peak)
    return (wave[loud[0] : loud[-1] + 1] * (20_000 / peak)).astype(np.float32)


def _piper(voice: str, text: str, stretch: float) -> tuple[Wave, int]:
    # Piper's own noise cannot be seeded clip by clip, so it is turned off.
    config = SynthesisConfig(length_scale=stretch, noise_scale=0.0, noise_w_scale=0.0)
    chunks = list(_load_piper(voice).synthesize(text, config))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


class _SharingEspeak(PiperVoice):
    def phonemize(self, text: str) -> list[list[str]]:
        """Piper's own lock knows nothing of the caller's voice, which runs on another thread."""
        return espeak.phonemes(text, self.config.espeak_voice)


@functools.cache
def _load_piper(voice: str) -> PiperVoice:
    model = voice_files(PIPER[voice])
    config = model.with_suffix(".onnx.json")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return _SharingEspeak(
        session=onnxruntime.InferenceSession(str(model), options),
        config=PiperConfig.from_dict(json.loads(config.read_text(encoding="utf-8"))),
    )


def _flite(voice: str, text: str, stretch: float) -> tuple[Wave, int]:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    # Flite reads a row of numerals digit by digit, as if it were a telephone number.
    plain = re.sub(r"\b\d\d?\b", lambda number: " ".join(spell(int(number[0]))), plain)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        options = ["-voice", voice, "--setf", f"duration_stretch={stretch}", "-o", str(path)]
        subprocess.run(["flite", *options, "-t", plain.replace("&", " and ")], check=True)
        wave, rate = soundfile.read(path, dtype="float32")
    return wave, rate
