"""The steps that need PyTorch. Each reads and writes one working folder."""

import io
import pickle
import subprocess
from pathlib import Path

import torch

from bench.training import first_pass, material, second_pass
from bench.training.acoustic_model import AcousticModel
from bench.training.bundle import Bundle
from bench.training.descent import steps_done
from bench.training.enhancer_network import EnhancerNetwork
from bench.training.moonshine_network import MoonshineNetwork
from bench.training.phone_loop import PhoneLoop
from bench.training.scenes import Scenes
from voicecaller.hearing.recognise.kaldi.adaptation import CORRECTIONS
from voicecaller.hearing.segment.enhancer import WEIGHTS
from voicecaller.hearing.verify.moonshine import corrections_for

_TAKES = 30_000
_CLIPS = 12
_SECONDS_A_STEP = 12
STEPS = {"vosk": 1100, "base": 5000, "tiny": 4000}
_FIRST_RELEASE = "caa1356"


def run(step: str, folder: Path, share: float) -> None:
    """With a `share` under 1 it does that much of the work, as a trial."""
    torch.set_flush_denormal(True)
    bundle, prepared = Bundle.load(folder / "bundle"), folder / "material"
    if step == "prepare":
        prepared.write_bytes(pickle.dumps(material.prepare(bundle, round(_TAKES * share))))
        return
    checkpoint = folder / f"{step}.checkpoint"
    torch.manual_seed(steps_done(checkpoint))  # After a stop, it meets new scenes.
    scenes = Scenes(pickle.loads(prepared.read_bytes()), torch.initial_seed())
    enhancer, course = EnhancerNetwork(), (round(STEPS[step] * share), checkpoint)
    if step == "vosk":
        enhancer.load(_as_first_released("enhancer.npz"))
        model, loop = AcousticModel(bundle.acoustic_model), PhoneLoop(bundle.outputs)
        model.load(_as_first_released("kaldi/adaptation.npz"))
        first_pass.train(scenes, enhancer, model, loop, _CLIPS, *course)
        enhancer.save(folder / WEIGHTS.name)
        model.save(folder / CORRECTIONS.name)
    else:
        enhancer.load(folder / WEIGHTS.name)
        network = MoonshineNetwork(bundle.encoders[step])
        second_pass.train(scenes, enhancer, network, _SECONDS_A_STEP, *course)
        network.save(folder / corrections_for(step).name)


def _as_first_released(name: str) -> io.BytesIO:
    """Starting from these weights saves hours."""
    command = ["git", "show", f"{_FIRST_RELEASE}:voicecaller/hearing/{name}"]
    shown = subprocess.run(command, cwd=Path(__file__).parent, check=True, capture_output=True)
    return io.BytesIO(shown.stdout)
