"""Sound files, made as they are needed."""

import numpy as np
import soundfile

ANIMALS = ("cow", "duck", "horse", "lion", "owl", "pig", "sheep", "wolf", "frog")
KINDS = (".wav", ".flac", ".ogg", ".mp3")


def note(hertz, seconds=0.3, rate=16_000, level=0.3):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def write(path, wave=None, rate=16_000, **tags):
    path.parent.mkdir(parents=True, exist_ok=True)
    wave = note(440, rate=rate) if wave is None else wave
    with soundfile.SoundFile(path, "w", rate, 1 if wave.ndim == 1 else wave.shape[1]) as file:
        for tag, text in tags.items():
            setattr(file, tag, text)
        file.write(wave)
    return path


def pitch_of(animal):
    return 300 + 100 * ANIMALS.index(animal)


def farm(folder):
    """A file for each animal, in each format in turn, and each with a pitch of its own."""
    return [
        write(folder / f"{animal}{KINDS[n % len(KINDS)]}", note(pitch_of(animal)))
        for n, animal in enumerate(ANIMALS)
    ]
