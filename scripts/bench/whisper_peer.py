"""Transcribes clips with openai/whisper-base. It runs alone, so PyTorch can live in any Python.

Usage: whisper_peer.py CLIPS.npz PROMPT. Prints the texts and the CPU seconds they took, as JSON.
"""

import json
import sys
import time

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

_MODEL = "openai/whisper-base"


def main() -> None:
    torch.set_num_threads(1)
    processor = WhisperProcessor.from_pretrained(_MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(_MODEL).eval()
    prompt = processor.get_prompt_ids(sys.argv[2], return_tensors="pt")
    texts, start = [], time.process_time()
    with np.load(sys.argv[1]) as clips, torch.no_grad():
        for clip in clips.values():
            features = processor(clip / 32768, sampling_rate=16_000, return_tensors="pt")
            heard = model.generate(
                features.input_features, prompt_ids=prompt, language="en", max_new_tokens=12
            )
            texts.append(processor.decode(heard[0], skip_special_tokens=True))
    print(json.dumps({"texts": texts, "seconds": time.process_time() - start}))


if __name__ == "__main__":
    main()
