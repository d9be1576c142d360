"""Public recordings of people, from the folder given as --corpora, split by speaker.

docs/benchmark.md has the layout, the sources and the licences.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.splits import Split, split_of

_TRAINING_SHARE = 0.66
_HALF = 0.5
_OLDEST_CHILD = 12
_HELD_OUT_HOUSE = "Arroyo"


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
        """Of books. Those who read only a sentence have no text, and nearly all are trained on."""
        many = [*self._readers("librispeech/many/*.flac")]
        untranscribed = {
            Split.TRAINING: many[30:],
            Split.TUNING: many[:30],
            Split.HELD_OUT: [*self._readers("librispeech/few/*.flac")],
        }[self.split]
        met = {each.speaker for each in many}
        folder = self.folder / "librispeech/transcribed"
        lines = (line for file in sorted(folder.glob("*.txt")) for line in _lines(file))
        return untranscribed + [
            Recording(folder / f"{name}.flac", who, text.lower())
            for name, text in (line.split(maxsplit=1) for line in lines)
            for who in name.split("-")[:1]
            if (Split.TRAINING if who in met else split_of(who, _TRAINING_SHARE)) is self.split
        ]

    def volunteers(self) -> list[Recording]:
        """Common Voice: a sentence or two each, in many accents, all for training."""
        return [
            Recording(table.with_name(row["path"]), row["client_id"], row["sentence"])
            for table in self._only_in(Split.TRAINING, "common-voice/*/validated.tsv")
            for row in csv.DictReader(_lines(table), delimiter="\t", quoting=csv.QUOTE_NONE)
            if table.with_name(row["path"]).exists()
        ]

    def wake_words(self) -> list[Recording]:
        """People calling to a speaker. They are not named, so all are for training."""
        paths = self._only_in(Split.TRAINING, "wake-words/*/*.wav")
        return [Recording(path, "", path.parent.name) for path in paths]

    def digits(self) -> list[Recording]:
        paths = self._only_in(Split.TRAINING, "digits/*.wav")
        return [Recording(path, path.stem.split("_")[1], path.stem[0]) for path in paths]

    def prompts(self) -> list[Recording]:
        """One person's letters and numbers, by telephone. The text is the file's name."""
        paths = self._only_in(Split.TUNING, "prompts/*/*.wav")
        return [Recording(path, "allison", path.stem) for path in paths]

    def conversation(self) -> list[Recording]:
        return [Recording(p, "") for p in self._only_in(Split.HELD_OUT, "conversation/*.wav")]

    def excited(self) -> list[Recording]:
        """The text is yes or no."""
        paths = self._only_in(Split.HELD_OUT, "excited/*.wav")
        return [Recording(path, "", path.name.split("-")[0]) for path in paths]

    def household(self) -> list[Path]:
        """Dogs, babies, sneezes and clocks. Clips that were cut from one recording go together."""
        paths = sorted(self.folder.glob("household/*/*.ogg"))
        return [p for p in paths if split_of(p.stem.split("-")[1], _HALF) is self.split]

    def houses(self) -> list[Path]:
        """Impulse responses. One house is held out, and training and tuning share the rest."""
        paths = sorted(self.folder.glob("houses/*.wav"))
        is_held_out = self.split is Split.HELD_OUT
        return [path for path in paths if path.stem.startswith(_HELD_OUT_HOUSE) == is_held_out]

    def shouts(self) -> list[Recording]:
        """They state no licence, so they are only ever measured on. The text is the act."""
        paths = self._only_in(Split.HELD_OUT, "shouts/*/*.mp3")
        return [Recording(path, path.stem, path.parent.name) for path in paths]

    def callers(self) -> list[Recording]:
        """A nickname and then its number, which is the text. As with shouts, all are held out."""
        paths = self._only_in(Split.HELD_OUT, "callers/*/*.mp3")
        return [Recording(path, path.parent.name, path.stem) for path in paths]

    def _readers(self, pattern: str) -> Iterator[Recording]:
        for path in sorted(self.folder.glob(pattern)):
            yield Recording(path, path.stem.split("-")[0])

    def _only_in(self, split: Split, pattern: str) -> list[Path]:
        return sorted(self.folder.glob(pattern)) if self.split is split else []


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
