"""The models that a listener hears with. Either will do without the other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.hearing.dictate.scribe import Scribe, Sources
from voicecaller.hearing.recognise.kaldi.models import units_of
from voicecaller.hearing.recognise.vosk_recogniser import Vosk
from voicecaller.hearing.terms import Vocabulary
from voicecaller.hearing.verify.verifier import Verifier
from voicecaller.hearing.vocabulary import everyday_terms
from voicecaller.language.understanding import Understanding


@dataclass
class Ears:
    recogniser: Vosk | None
    verifier: Verifier | None
    notify: Callable[[str], None]
    scribe: Scribe | None = None
    """Without one, only listed sentences are heard."""

    @property
    def name(self) -> str:
        """What the `started` event calls them."""
        return "vosk" if self.recogniser else "moonshine"

    @property
    def has_second_opinion(self) -> bool:
        """It waits for the model to load."""
        return bool(self.verifier and self.verifier.size())

    def prepare(self, vocabulary: Vocabulary) -> None:
        """New terms make Vosk load again, so it can fail in the middle of a game."""
        terms = (*everyday_terms(), *vocabulary.terms)
        try:
            if self.recogniser:
                self.recogniser.learn(terms)
        except UserError as error:
            self.do_without_vosk(error)
        if self.verifier:
            self.verifier.prepare(terms, vocabulary)

    def do_without_vosk(self, error: UserError) -> None:
        if not self.has_second_opinion:
            raise error
        self.recogniser = None
        self.notify(f"{error} Until then Moonshine listens alone, and hears less well.")


def load_ears(
    vosk: Path | None,
    moonshine: Mapping[str, Path],
    notify: Callable[[str], None],
    is_live: bool = False,
    understanding: Understanding | None = None,
    decoder: tuple[Path, ...] = (),
) -> Ears:
    """A model that will not load is left out, with a notice, unless there is no other."""
    ears = Ears(None, Verifier(moonshine, notify, is_live) if moonshine else None, notify)
    try:
        ears.recogniser = Vosk(vosk, units_of(vosk)) if vosk else None
    except UserError as error:
        ears.do_without_vosk(error)
    if not (ears.recogniser or ears.has_second_opinion):
        raise UserError("No model to hear with will load. Run 'voicecaller models download'.")
    writing = (moonshine["base"], *decoder) if decoder and "base" in moonshine else ()
    if understanding and (ears.recogniser or writing):
        ears.scribe = Scribe(
            Sources(vosk if ears.recogniser else None, writing, understanding), notify
        )
    return ears
