"""Train the intent model, or measure it on styles of speaking that are kept out of training."""

import argparse
import random
import tempfile
from pathlib import Path

import numpy as np
import torch

from intents import examples
from intents.blending import blended
from intents.corpus import save_corpus
from intents.fitting import fit
from intents.measuring import summary
from voicecaller.language.inference.corpus import SENTENCES
from voicecaller.language.inference.model import WEIGHTS, IntentModel
from voicecaller.storage.models import fetching, intent_model, manifest

_STEPS = 11000


def main() -> None:
    parser = argparse.ArgumentParser("python -m intents", description=__doc__)
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--measure", nargs="+", metavar="STYLE", help="hold out; save nothing")
    start.add_argument("--resume", action="store_true", help="go on from the present weights")
    parser.add_argument("--steps", type=int, default=_STEPS, help="fewer are quicker, and worse")
    parser.add_argument("--rate", type=float, default=1, help="a lower one disturbs less")
    parser.add_argument("--back", type=float, default=0, help="with --resume, a share to undo")
    parser.add_argument("--threads", type=int, default=1, help="more help only on idle cores")
    options = parser.parse_args()
    held_out = options.measure or ()
    written = list(examples.written())
    if unknown := set(held_out) - {example.style for example in written}:
        parser.error(f"there is no style called {unknown.pop()}")
    taught = [example for example in written if example.style not in held_out]
    labels = frozenset(example.labels[0] for example in taught)
    taught += examples.listed(labels, random.Random(0))
    fetching.fetch(manifest.load().minilm)
    files = intent_model()
    assert files is not None
    torch.set_num_threads(options.threads)
    fitting = fit(taught, files, options.steps, WEIGHTS if options.resume else None, options.rate)
    if not held_out:
        save_corpus(taught)
        earlier = dict(np.load(WEIGHTS)) if options.resume and options.back else None
        for weights in fitting:
            kept = blended(earlier, weights, options.back) if earlier else weights
            np.savez_compressed(WEIGHTS, **kept)
        print(f"Trained on {len(taught)} sentences, and saved {WEIGHTS.name} and {SENTENCES.name}.")
        return
    *_, weights = fitting
    with tempfile.TemporaryDirectory() as folder:
        np.savez(trial := Path(folder, WEIGHTS.name), **weights)
        model = IntentModel(*files, trial)
    print(summary(model, [example for example in written if example.style in held_out]))


if __name__ == "__main__":
    main()
