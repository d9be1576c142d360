"""Make the weight files of voicecaller/hearing in a folder. After a stop, it carries on."""

import argparse
from pathlib import Path

import torch

_STAGES = ("prepare", "vosk", "moonshine")


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.training", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("--recordings", type=Path, required=True, metavar="FOLDER")
    add("--corpora", type=Path, required=True, metavar="FOLDER")
    add("--stages", nargs="+", choices=_STAGES, default=_STAGES)
    add("--resume", action="store_true", help="go on from the present weights")
    add("--share", type=float, default=1, help="of the full amount of training")
    options = parser.parse_args()
    if torch.cuda.is_available():  # First, as the modules make tensors when they are imported.
        torch.set_default_device("cuda")
    torch.set_flush_denormal(True)
    from bench.training.course import Course

    options.folder.mkdir(parents=True, exist_ok=True)
    course = Course(options.folder, options.share, options.resume)
    if "prepare" in options.stages:
        course.prepare(options.recordings, options.corpora)
    if "vosk" in options.stages:
        course.train_vosk()
    if "moonshine" in options.stages:
        course.train_moonshine()


if __name__ == "__main__":
    main()
