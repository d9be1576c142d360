"""Both models take an utterance down, and each weighs what the other wrote.

In a quiet room Moonshine's open transcription is nearly always right. In a kitchen it gets most
words wrong, and Vosk, which expects the words of a bingo table, does better.
"""

from collections.abc import Callable
from pathlib import Path

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.hearing.dictate.sentences import Sentences
from voicecaller.hearing.dictate.transcriber import Draft, Transcriber
from voicecaller.hearing.dictate.whole_names import with_whole_names
from voicecaller.hearing.dictate.wordlist import Company, Wordlist
from voicecaller.hearing.interpret import transcripts
from voicecaller.hearing.interpret.transcripts import Transcript
from voicecaller.hearing.recognise.vosk_recogniser import Decoder
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.terms import Term
from voicecaller.hearing.verify import spotting
from voicecaller.hearing.verify.moonshine import Impression
from voicecaller.language.inference.corpus import Corpus
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.language.understanding import Understanding
from voicecaller.sound import Samples
from voicecaller.words import key, normalise, spoken

_SHORTLIST = 5  # Of Vosk's guesses. Each costs Moonshine and the intent model about 15 ms.


class Desk:
    def __init__(
        self,
        vosk: Path | None,
        moonshine: tuple[Path, ...],
        understanding: Understanding,
        notify: Callable[[str], None],
    ) -> None:
        self._vosk, self._understanding = vosk, understanding
        self._corpus = Corpus()
        self._wordlist: Wordlist | None = None
        self._sentences: Sentences | None = None
        self._decoder: Decoder | None = None
        self._transcriber: Transcriber | None = None
        try:
            self._transcriber = Transcriber(*moonshine) if moonshine else None
        except Exception as error:
            notify(f"Moonshine's decoder will not load ({error}), so it may hear less well.")

    def prepare(self, expectation: Expectation) -> None:
        self._wordlist_for(expectation)
        if self._sentences:
            self._sentences.decoder(_subject(expectation))
        self._understanding.load()

    def feed(self, samples: Samples, expectation: Expectation) -> None:
        self._wordlist_for(expectation)
        if self._sentences:
            self._decoder = self._decoder or self._sentences.decoder(_subject(expectation))
            self._decoder.feed(samples)

    def draft(self, sound: Floats) -> Draft | None:
        return self._transcriber.draft(sound) if self._transcriber else None

    def abandon(self) -> None:
        decoder, self._decoder = self._decoder, None
        if decoder:
            decoder.finish()

    def finish(
        self,
        draft: Draft | None,
        impression: Impression | None,
        phrasebook: Phrasebook,
        lead_in: str,
    ) -> list[Transcript]:
        expectation = phrasebook.expectation
        wordlist = self._wordlist_for(expectation)
        decoder, self._decoder = self._decoder, None
        versions: dict[str, Transcript] = {}
        for terms, score in decoder.finish() if decoder else ():
            text = wordlist.written(terms)
            versions.setdefault(key(normalise(text)), Transcript(text, by_vosk=score))
        if draft:
            letters = key(normalise(draft.text))
            versions[letters] = _as_draft(draft.text, versions.get(letters, Transcript(draft.text)))
        versions.pop("", None)
        found = [self._with_likelihood(each, wordlist, expectation) for each in versions.values()]
        if impression and found:
            found = _with_phones(found, wordlist, impression)
        ranked = transcripts.ranked(found)
        found = [each for at, each in enumerate(ranked) if at < _SHORTLIST or each.is_draft]
        if draft and found and self._transcriber:
            scores = self._transcriber.likelihoods(draft, [each.text for each in found])
            found = [w._replace(by_moonshine=s) for w, s in zip(found, scores, strict=True)]
        if expectation.takes_names:
            found = [w._replace(text=with_whole_names(w.text, self._corpus.words)) for w in found]
        return [self._with_meaning(each, phrasebook, lead_in) for each in found]

    def _with_meaning(self, version: Transcript, book: Phrasebook, lead_in: str) -> Transcript:
        read = self._understanding.inference
        whole = read(f"{lead_in} {version.text}", book) if lead_in else None
        return version._replace(inference=read(version.text, book), after_lead_in=whole)

    def _with_likelihood(
        self, version: Transcript, wordlist: Wordlist, at: Expectation
    ) -> Transcript:
        masked = self._understanding.masked(version.text, at)
        as_english = self._corpus.likelihood(masked) - wordlist.surprise(masked, version.text)
        return version._replace(as_english=as_english)

    def _wordlist_for(self, expectation: Expectation) -> Wordlist:
        company = Company.of(expectation)
        if self._wordlist is None or self._wordlist.company != company:
            self._sentences = self._decoder = None  # Two at once would raise the peak of memory.
            self._wordlist = Wordlist(self._corpus, company)
            if self._vosk:
                self._sentences = Sentences(self._vosk, self._corpus, self._wordlist)
        return self._wordlist


def _as_draft(text: str, same: Transcript) -> Transcript:
    """The draft's capitals and commas show where names are, but Vosk would not write "lo go"."""
    is_split_alike = normalise(text) == normalise(same.text)
    return same._replace(text=text if is_split_alike else same.text, is_draft=True)


def _subject(expectation: Expectation) -> Topic:
    """The grammar hears the answer to a guess, so dictation listens for what else may be said."""
    return (expectation.beneath or expectation).topic


def _with_phones(
    found: list[Transcript], wordlist: Wordlist, impression: Impression
) -> list[Transcript]:
    strings = [tuple(map(Term, spoken(normalise(each.text)))) for each in found]
    spellings = wordlist.spelled(" ".join(each.text for each in found))
    scores = spotting.likelihoods(spotting.chances_of(impression.phones), strings, spellings)
    return [each._replace(by_phones=score) for each, score in zip(found, scores, strict=True)]
