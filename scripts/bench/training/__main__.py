"""Make the weight files of voicecaller/hearing in a folder. After a stop, it carries on."""

import argparse
from pathlib import Path

from bench.corpora import Corpora
from bench.recordings import Recordings
from bench.splits import Split

_STEPS = ("gather", "prepare", "vosk", "base", "tiny")


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.training", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("--steps", nargs="+", choices=_STEPS, default=_STEPS, help="the last two can run at once")
    add("--recordings", type=Path, metavar="FOLDER", help="to gather from")
    add("--corpora", type=Path, metavar="FOLDER", help="to gather from")
    add("--share", type=float, default=1, help="of the full amount of training, for a trial")
    options = parser.parse_args()
    if "gather" in options.steps and not (options.recordings and options.corpora):
        parser.error("gathering needs --recordings and --corpora; see docs/training.md")
    options.folder.mkdir(parents=True, exist_ok=True)
    for step in options.steps:
        if step == "gather":
            _gather(options.recordings, options.corpora, options.folder)
        else:
            _train(step, options.folder, options.share)


def _gather(recordings: Path, corpora: Path, folder: Path) -> None:
    from bench.training.corpus import gather  # A machine that only trains needs no synthesiser.

    bundle = gather(Recordings(recordings, Split.TRAINING), Corpora(corpora, Split.TRAINING))
    bundle.save(folder / "bundle")


def _train(step: str, folder: Path, share: float) -> None:
    import torch

    # First, as the modules make tensors when they are imported.
    torch.set_default_device("cuda" if torch.cuda.is_available() else "cpu")
    from bench.training.networks import run

    run(step, folder, share)


if __name__ == "__main__":
    main()
