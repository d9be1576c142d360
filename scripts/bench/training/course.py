"""The stages of training. Each reads and writes one working folder."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer

from bench.corpora import Corpora
from bench.recordings import Recordings
from bench.splits import Split
from bench.training import fast_model, material, slow_model
from bench.training.acoustic_model import AcousticModel
from bench.training.descent import steps_done
from bench.training.enhancer_network import EnhancerNetwork
from bench.training.moonshine_network import MoonshineNetwork
from bench.training.phone_loop import PhoneLoop
from bench.training.scenes import Scenes
from voicecaller.hearing.propose.kaldi import adaptation
from voicecaller.hearing.propose.kaldi.units import read_states, read_table
from voicecaller.hearing.score import moonshine
from voicecaller.hearing.segment.enhancer import WEIGHTS
from voicecaller.storage.models import hearing_models

_TAKES = 30_000
_VOSK_STEPS, _MOONSHINE_STEPS = 10_000, 10_000


@dataclass(frozen=True)
class Course:
    folder: Path
    share: float
    """Of the full number of steps."""
    resumes: bool
    """If not, it starts from the published models and an untrained enhancer."""

    def prepare(self, recordings: Path, corpora: Path) -> None:
        if (prepared := self.folder / "material").exists():
            return
        files, as_published = hearing_models().moonshine, self.folder / "uncorrected.npz"
        MoonshineNetwork(files).save(as_published)
        labeller = moonshine.Moonshine(files, as_published)
        made = material.prepare(
            Recordings(recordings, Split.TRAINING),
            Corpora(corpora, Split.TRAINING),
            _vosk(),
            lambda wave: labeller.hear(wave).transcript()[0],
            round(_TAKES * min(1, 3 * self.share)),
        )
        prepared.with_suffix(".draft").write_bytes(pickle.dumps(made))
        prepared.with_suffix(".draft").replace(prepared)

    def train_vosk(self) -> None:
        scenes, checkpoint = self._scenes("vosk")
        enhancer, (model, loop) = EnhancerNetwork(), _vosk()
        if self.resumes:
            enhancer.load(WEIGHTS)
            model.load(adaptation.CORRECTIONS)
        fast_model.train(scenes, enhancer, model, loop, round(_VOSK_STEPS * self.share), checkpoint)
        enhancer.save(self.folder / WEIGHTS.name)
        model.save(self.folder / adaptation.CORRECTIONS.name)

    def train_moonshine(self) -> None:
        """It hears through the enhancer just trained or, failing that, the present one."""
        (scenes, checkpoint), files = self._scenes("moonshine"), hearing_models().moonshine
        enhancer, network = EnhancerNetwork(), MoonshineNetwork(files)
        enhancer.load(new if (new := self.folder / WEIGHTS.name).exists() else WEIGHTS)
        if self.resumes:
            network.load(moonshine.CORRECTIONS)
        tokeniser, steps = (
            Tokenizer.from_file(str(files[-1])).compile(),
            round(_MOONSHINE_STEPS * self.share),
        )
        slow_model.train(scenes, enhancer, network, tokeniser, steps, checkpoint)
        network.save(self.folder / moonshine.CORRECTIONS.name)

    def _scenes(self, stage: str) -> tuple[Scenes, Path]:
        checkpoint = self.folder / f"{stage}.checkpoint"
        torch.manual_seed(steps_done(checkpoint))  # After a stop, it meets new scenes.
        prepared = pickle.loads((self.folder / "material").read_bytes())
        return Scenes(prepared, torch.initial_seed()), checkpoint


def _vosk() -> tuple[AcousticModel, PhoneLoop]:
    folder = hearing_models().vosk
    network = folder / "am" / "final.mdl"
    outputs = read_states(network)[:, 2:][read_table(folder)[0] // 2 - 1]
    return AcousticModel(network.read_bytes()), PhoneLoop(outputs)
