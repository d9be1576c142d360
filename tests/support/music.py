"""Songs, made as they are needed: chords, a bass, a tune and drums, with words over them."""

import numpy as np
from bench.voices import Speaker

from voicecaller.sound import HEARING_RATE

ORDERS = ("Bingo!", "Next.", "Full house!", "Pause.", "Bingo, bingo!", "Stop the game.", "Louder.")
"""What the caller would obey if a player said it."""
_SINGERS = ("slt", "rms", "awb")
_CHORDS = ((0, 4, 7), (7, 11, 14), (9, 12, 16), (5, 9, 12))


def song(seed, seconds, with_band=True):
    """Its words are orders, as loud as the band, with a clear second between them."""
    chance, length = np.random.default_rng(seed), round(seconds * HEARING_RATE)
    words, at = np.zeros(length), HEARING_RATE // 4
    singer = Speaker(_SINGERS[seed % len(_SINGERS)])
    for line in range(seed, seed + round(seconds)):
        said = singer.say(ORDERS[line % len(ORDERS)])
        _add(words, at, said / said.std())
        at += len(said) + HEARING_RATE
    mixed = words + _band(chance, length) if with_band else words
    return 0.9 * mixed / np.abs(mixed).max()


def _band(chance, length):
    band, key = np.zeros(length), chance.integers(52, 62)
    half_beat = round(30 * HEARING_RATE / chance.uniform(90, 140))
    for count, at in enumerate(range(0, length, half_beat)):
        chord = key + np.array(_CHORDS[count // 8 % len(_CHORDS)])
        _add(band, at, 0.7 * _note(chance.choice(chord) + 12, half_beat, chance))
        _add(band, at, 0.3 * np.diff(_struck(chance.normal(size=800))))  # A hi-hat.
        if count % 2 == 0:
            _add(band, at, _note(chord[0] - 12, 2 * half_beat, chance))
            drum = chance.normal(size=2400) if count % 4 else 3 * np.sin(np.arange(2400) / 40)
            _add(band, at, _struck(drum))
        if count % 4 == 0:
            _add(band, at, 0.5 * sum(_note(pitch, 4 * half_beat, chance) for pitch in chord))
    return band / band.std()


def _note(pitch, length, chance):
    """`pitch` is a MIDI number."""
    turns = 2 * np.pi * 440 * 2 ** ((pitch - 69) / 12) * np.arange(length) / HEARING_RATE
    wave = sum(np.sin(n * turns + chance.uniform(0, 6)) / n for n in range(1, 7))
    return wave * np.interp(np.arange(length), (0, 160, length - 160, length), (0, 1, 0.5, 0))


def _struck(wave):
    return wave * np.exp(np.linspace(0, -5, len(wave)))


def _add(track, at, wave):
    track[at : at + len(wave)] += wave[: max(0, len(track) - at)]
