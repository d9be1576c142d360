"""A token's call as a sound for the host's page. Over the loudspeaker it would pass for a draw."""

import io
from typing import TYPE_CHECKING

from voicecaller import paths
from voicecaller.decks.catalogue import with_catalogue
from voicecaller.decks.tokens import faults_of
from voicecaller.errors import UserError
from voicecaller.language.wording import sentences
from voicecaller.rules.deck import Token
from voicecaller.rules.tokens import Names

if TYPE_CHECKING:
    from voicecaller.voice.speaker import Voice

_NO_VOICE = (
    "The caller has no voice on this computer yet. "
    "Whoever started it can run 'voicecaller models download'."
)


class Audition:
    def __init__(self) -> None:
        self.voice: Voice | None = None
        """The caller's own. Typed play has none, so the usual one is opened when it is wanted."""

    def call(self, token: Token) -> bytes:
        """As a WAV file. A recording is played apart, and leaves only the name to say."""
        import numpy as np
        import soundfile

        if fault := next(faults_of([(1, token)])):
            raise UserError(f"{fault}.")
        voice = self.voice = self.voice or _usual_voice()
        token = with_catalogue(token)
        clips = list(
            map(voice.render, sentences(Names().call(token, not token.recording), [token]))
        )
        samples = np.concatenate([clip.samples for clip in clips])
        soundfile.write(wav := io.BytesIO(), samples, clips[0].rate, "PCM_16", format="WAV")
        return wav.getvalue()


def _usual_voice() -> "Voice":
    """Only if it is here, as typed play downloads nothing."""
    from voicecaller.storage.models import DEFAULT_VOICE, voices
    from voicecaller.voice.speaker import Voice

    if (model := voices.installed(DEFAULT_VOICE)) is None:
        raise UserError(_NO_VOICE)
    return Voice(model, paths.models() / "speech")
