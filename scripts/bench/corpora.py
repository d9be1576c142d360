"""Public recordings of people, from the folder given as --corpora, split by speaker.

docs/benchmark.md has the layout, the sources and the licences.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.splits import Split, split_of

_TRAINING_SHARE = 0.66
_OLDEST_CHILD = 12


@dataclass(frozen=True)
class Recording:
    path: Path
    speaker: str
    text: str | None = None
    is_child: bool = False


@dataclass(frozen=True)
class Corpora:
    folder: Path
    split: Split

    def learners(self) -> list[Recording]:
        """speechocean762's training split: adults and children whose first language is Mandarin."""
        root = self.folder / "speechocean762"
        paths, speakers, texts, ages = (
            dict(line.split(maxsplit=1) for line in _lines(root / "train" / name))
            for name in ("wav.scp", "utt2spk", "text", "spk2age")
        )
        return [
            Recording(root / paths[key], who, texts[key].lower(), int(ages[who]) <= _OLDEST_CHILD)
            for key, who in speakers.items()
            if split_of(who, _TRAINING_SHARE) is self.split
        ]

    def spellers(self) -> list[Recording]:
        """AN4's training split: Americans who spell names and say numbers."""
        lines = "\n".join(_lines(self.folder / "an4/etc/an4_train.transcription"))
        return [
            Recording(self.folder / f"an4/wav/an4_clstk/{who}/{name}.wav", who, text.lower())
            for text, name, who in re.findall(r"<s> (.*) </s> \((\w+-(\w+)-b)\)", lines)
            if split_of(who, _TRAINING_SHARE) is self.split
        ]

    def readers(self) -> list[Recording]:
        """Of books. Many who read a little are for training, and a few who read a lot are not."""
        many = [*self._readers("librispeech/many/*.flac")]
        return {
            Split.TRAINING: [*many[30:], *self._readers("arctic/slt/*.wav")],
            Split.TUNING: many[:30],
            Split.HELD_OUT: [
                *self._readers("librispeech/few/*.flac"),
                *self._readers("arctic/bdl/*.wav"),
            ],
        }[self.split]

    def wake_words(self) -> list[Recording]:
        """People calling to a speaker. They are not named, so all are for training."""
        paths = sorted(self.folder.glob("wake-words/*/*.wav")) * (self.split is Split.TRAINING)
        return [Recording(path, "", path.parent.name) for path in paths]

    def shouts(self) -> list[Recording]:
        """They state no licence, so they are only ever measured on. The text is the act."""
        paths = sorted(self.folder.glob("shouts/*/*.mp3")) * (self.split is Split.HELD_OUT)
        return [Recording(path, path.stem, path.parent.name) for path in paths]

    def callers(self) -> list[Recording]:
        """A nickname and then its number, which is the text. As with shouts, all are held out."""
        paths = sorted(self.folder.glob("callers/*/*.mp3")) * (self.split is Split.HELD_OUT)
        return [Recording(path, path.parent.name, path.stem) for path in paths]

    def _readers(self, pattern: str) -> Iterator[Recording]:
        for path in sorted(self.folder.glob(pattern)):
            yield Recording(path, path.stem.split("-")[0] if "-" in path.stem else path.parent.name)


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
