"""Speech, phrasebooks and rooms for the tests of hearing."""

import numpy as np
import pytest
from bench.voices import Speaker

from voicecaller.cli.hear import expectation_for
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Topic
from voicecaller.hearing.ears import load_ears
from voicecaller.hearing.listener import Listener
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.language.understanding import Understanding
from voicecaller.rules import numbers
from voicecaller.rules.deck import Deck, Token
from voicecaller.simulation.clips import overhear
from voicecaller.sound import HEARING_RATE
from voicecaller.storage.models import intent_model


def book(topic, *names):
    deck = Deck("test", tuple(map(Token, names))) if names else builtin_deck()
    return phrasebook_for(expectation_for(topic, "logo", deck))


def numbers_book():
    return phrasebook_for(expectation_for(Topic.READBACK, "numbers", numbers.DECK))


def speech(*parts, voice="rms", gain=0.5):
    """Texts, and seconds of silence between them."""
    waves = [
        Speaker(voice).say(part) if isinstance(part, str) else np.zeros(int(part * HEARING_RATE))
        for part in parts
    ]
    return (np.concatenate(waves) * gain).astype(np.int16)


def ears_from(vosk, moonshine=(), notify=pytest.fail):
    return load_ears(vosk, moonshine, Understanding(intent_model()), notify)


def listening(ears, phrasebook):
    listener = Listener(ears)
    listener.expect(phrasebook)
    return listener


def events_of(ears, phrasebook, samples):
    return list(overhear(listening(ears, phrasebook), samples))


def names(intent):
    return [mention.token for mention in intent.tokens]
