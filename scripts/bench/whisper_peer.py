"""Has Whisper choose among some texts. It runs alone, so PyTorch can live in any Python.

Usage: whisper_peer.py MODEL CLIPS.npz TEXT... Prints each choice and the CPU seconds, as JSON.
"""

import json
import sys
import time

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

_WINDOW_FRAMES = 500  # Ten seconds. The usual thirty take three times as long.


@torch.no_grad()
def main() -> None:
    torch.set_num_threads(1)
    name, file, *texts = sys.argv[1:]
    processor = WhisperProcessor.from_pretrained(name, language="en", task="transcribe")
    model = WhisperForConditionalGeneration.from_pretrained(name).eval()
    encoder, opening = model.get_encoder(), len(processor.tokenizer.prefix_tokens)
    encoder.config.max_source_positions = _WINDOW_FRAMES
    places = encoder.embed_positions.weight[:_WINDOW_FRAMES]
    encoder.embed_positions = torch.nn.Embedding.from_pretrained(places)
    ids = [processor.tokenizer(f" {text}.").input_ids[:-1] for text in texts]
    chosen, start = [], time.process_time()
    with np.load(file) as clips:
        for clip in clips.values():
            features = processor(clip / 32768, sampling_rate=16_000, return_tensors="pt")
            heard = encoder(features.input_features[..., : 2 * _WINDOW_FRAMES])
            chosen.append(_likeliest(model, heard, ids, opening))
    print(json.dumps({"chosen": chosen, "seconds": time.process_time() - start}))


def _likeliest(model, heard, ids: list[list[int]], opening: int) -> int:
    """Best first, so that only the few promising texts are scored to their ends."""
    paths, cache = {tuple(ids[0][:opening]): 0.0}, None
    while list(path := max(paths, key=paths.get)) not in ids:
        if cache:
            cache.self_attention_cache.crop(0)
        found = model(
            encoder_outputs=heard, decoder_input_ids=torch.tensor([path]), past_key_values=cache
        )
        cache, score, onward = (
            found.past_key_values,
            paths.pop(path),
            found.logits[0, -1].log_softmax(-1),
        )
        for piece in {each[len(path)] for each in ids if tuple(each[: len(path)]) == path}:
            paths[(*path, piece)] = score + float(onward[piece])
    return ids.index(list(path))


if __name__ == "__main__":
    main()
