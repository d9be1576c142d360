"""The benchmark's synthetic clips, each with its right answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from bench.manners import Manner, perform
from bench.splits import Split
from bench.stage import Setting, Stage
from voicecaller.cli.hear import expectation_for
from voicecaller.decks.catalogue import builtin_deck, completed
from voicecaller.dialogue.answers import Letters
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.hearing.vocabulary import is_asked_for
from voicecaller.language.grammar import fixed_list
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules import numbers
from voicecaller.rules.deck import Deck, Token
from voicecaller.sound import Samples

SHOUTS = {"Bingo!": "bingo", "Full house!": "full_house"}
_SHOUTS_WITH_MORE = {
    **dict.fromkeys(("Bingo, green!", "Bingo, red, top row.", "Bingo, four corners!"), "bingo"),
    **dict.fromkeys(("Bingo, bingo!", "Yellow has bingo!", "Line!", "I've got bingo!"), "bingo"),
    **dict.fromkeys(("Full house, purple!", "I've got a full house!"), "full_house"),
}
_SPELLED = ("zappy", "quib", "joxel", "wendt", "frugh", "mcvisk")  # Every letter.
_PLAYERS = ("Oluwaseun", "Priya", "Grandad", "Zofia", "Tom", "Auntie Bev", "Kwame", "Player 8")
_COMMANDS = {
    "Next.": "next",
    "Pause.": "pause",
    "Hang on.": "pause",
    "Pardon?": "repeat",
    "What was that?": "repeat",
    "Help.": "help",
    "Who's winning?": "scores",
    "Louder.": "louder",
    "Call slower.": "call_slower",
    "Last three.": "last_calls",
    "Have we had Marmite?": "have_we_had",
    "What do I need?": "what_do_i_need",
    "Read my top row.": "read_board",
    "I've got a line!": "bingo",
    "Wait.": "pause",
    "Repeat.": "repeat",
    "Say that again.": "repeat",
    "Scores.": "scores",
    "What's the score?": "scores",
    "Quieter.": "quieter",
    "Call faster.": "call_faster",
    "Talk slower.": "talk_slower",
    "What's left?": "whats_left",
    "Where are we?": "where_are_we",
    "Undo.": "undo",
    "Carry on.": "carry_on",
    "Taglines off.": "switch",
    "End the game.": "end_game",
}
_ANSWERS = {
    Topic.CONFIRM: {
        **dict.fromkeys(("Yes.", "Yeah.", "Yep.", "That's right.", "Oh, yes."), "yes"),
        **dict.fromkeys(("No.", "Nope.", "No it isn't.", "Well, no.", "Um, no."), "no"),
        **dict.fromkeys(
            ("Hmm.", "Mm hmm.", "Aha.", "Um.", "Oh.", "Let me look.", "Where are my glasses?")
        ),
    },
    Topic.PLAYER: dict.fromkeys(("Red.", "Green.", "Yellow.", "Purple."), "players"),
    Topic.CLAIM_TYPE: dict.fromkeys(
        ("Top row.", "Four corners.", "Diagonal.", "Second column."), "claim_type"
    ),
    Topic.READBACK: {
        **dict.fromkeys(("Let me look.", "Where are my glasses?", "Oh dear.", "Hmm.")),
        **dict.fromkeys(("No.", "Well, no.", "Oh, no."), "no"),
        **{"Hang on.": "pause", "Pardon?": "repeat", "Cancel.": "cancel"},
    },
}


@dataclass(frozen=True)
class Trial:
    expectation: Expectation
    samples: Samples
    voice: str
    said: str
    act: str | None
    """None if the caller should not act on it."""
    tokens: tuple[str, ...] = ()
    name: str | None = None
    """The player, or the word that is spelled."""
    or_else: tuple[str, ...] = ()
    """Other acts that would serve."""
    people: int | None = None
    """How many are named."""

    def is_named_in(self, intent: Intent | None) -> bool:
        if self.people:
            return intent is not None and len(intent.players) == self.people
        if self.name is None or intent is None:
            return self.name is None
        spelled = (each.letters for each in intent.commands if isinstance(each, Letters))
        return self.name in (*intent.players, *spelled)


def lines(name: str) -> list[str]:
    return (Path(__file__).parent / "data" / name).read_text(encoding="utf-8").splitlines()


def plain_deck(name: str) -> Deck:
    """A list of bare names, as a player would supply it."""
    return Deck(name, tuple(map(Token, lines(f"{name}.txt"))))


def own_deck(stage: Stage) -> Deck:
    """The held-out split has a deck that nothing was tuned on."""
    return plain_deck("unseen-deck" if stage.split is Split.HELD_OUT else "tuning-deck")


def tokens(stage: Stage, setting: Setting, deck: Deck, each: int = 3) -> Iterator[Trial]:
    """One token a clip. A name with no respelling is left to each synthesiser's own rules."""
    game = "numbers" if deck is numbers.DECK else "logo"
    expectation = expectation_for(Topic.READBACK, game, completed(deck))
    for voice, token in stage.cast(deck.tokens, each):
        text = token.say or token.name
        samples = said(stage, setting, voice, text)
        yield Trial(expectation, samples, voice, text, "tokens", (token.name,))


def read_backs(stage: Stage, setting: Setting, deck: Deck, takes: int) -> Iterator[Trial]:
    """Five tokens in one breath, or now and then fewer. Half the numbers have no letters."""
    is_numbers = deck is numbers.DECK
    expectation = expectation_for(
        Topic.READBACK, "numbers" if is_numbers else "logo", completed(deck)
    )
    for voice, take in product(stage.voices, range(takes)):
        random = stage.chance("read-back", deck.name, voice, take)
        places = np.arange(0, 75, 15) + random.integers(15, size=5)
        line = [deck.tokens[i] for i in (places if is_numbers else random.permutation(39)[:5])]
        line = line[: random.choice((2, 3, 4, 4, 5, 5, 5, 5))]
        text = ", ".join(t.name[2 * (take % 2) :] if is_numbers else t.say or t.name for t in line)
        samples = said(stage, setting, voice, text, take)
        yield Trial(expectation, samples, voice, text, "tokens", tuple(t.name for t in line))


def whole_claims(stage: Stage, setting: Setting, takes: int) -> Iterator[Trial]:
    """The shout, the name, the line and its tokens, in one breath."""
    deck = builtin_deck()
    expectation = expectation_for(Topic.PLAY, "logo", deck)
    for voice, take in product(stage.voices, range(takes)):
        five = [deck.tokens[i] for i in stage.chance("claim", voice, take).permutation(39)[:5]]
        opening = ("Bingo, red, top row", "Bingo, yellow, diagonal")[take % 2]
        text = ", ".join([opening, *(token.say or token.name for token in five)])
        samples = said(stage, setting, voice, text, take)
        yield Trial(expectation, samples, voice, text, "bingo", tuple(t.name for t in five))


def shouts_with_more(stage: Stage, setting: Setting) -> Iterator[Trial]:
    return _in_play(stage, setting, builtin_deck(), _SHOUTS_WITH_MORE, 4)


def listed(stage: Stage, setting: Setting, each: int) -> Iterator[Trial]:
    """Some of the sentences with no slots in each topic, the shorter ones more often."""
    for topic in Topic:
        expectation = expectation_for(topic, "logo", builtin_deck())
        book = phrasebook_for(expectation)
        texts = sorted({" ".join(phrase.words) for phrase in book.phrases if phrase.act})
        acts = {text: i.act for text in texts if "{" not in text and (i := book.parse(text))}
        odds = np.array([(1 + 8 * is_asked_for(a, topic)) / len(t) for t, a in acts.items()])
        chosen = stage.chance("listed", topic).choice([*acts], each, p=odds / odds.sum()).tolist()
        for voice, text in stage.cast(chosen, 1):
            yield Trial(expectation, said(stage, setting, voice, text), voice, text, acts[text])


def no_such_balls(stage: Stage, setting: Setting) -> Iterator[Trial]:
    expectation = expectation_for(Topic.READBACK, "numbers", numbers.DECK)
    for voice, number in stage.cast((77, 78, *range(83, 100, 2), 80, 90), 1):
        yield Trial(expectation, said(stage, setting, voice, f"{number}.", 0), voice, "", None)


def shouts(stage: Stage, setting: Setting, deck: Deck, takes: int) -> Iterator[Trial]:
    return _in_play(stage, setting, deck, SHOUTS, len(stage.voices), takes)


def lively_shouts(stage: Stage, setting: Setting, deck: Deck, takes: int) -> Iterator[Trial]:
    """Stretched, sung, shrieked or a child's, and every fourth take said twice."""
    expectation = expectation_for(Topic.PLAY, "logo", deck)
    for key in product(stage.voices, SHOUTS, map(str, Manner), range(takes)):
        voice, text, manner, take = key
        speech, _ = perform(stage.speaker(voice, take).say(text), Manner(manner), stage.chance(key))
        speech = np.tile(speech, 1 + (take % 4 == 3))
        yield Trial(expectation, stage.place(speech, setting, key), voice, manner, SHOUTS[text])


def answers(stage: Stage, setting: Setting, deck: Deck) -> Iterator[Trial]:
    """To the questions of a claim, with some sounds that answer nothing."""
    for topic, acts in _ANSWERS.items():
        expectation = expectation_for(topic, "logo", deck)
        for voice, (text, act) in stage.cast(acts.items(), 1):
            yield Trial(expectation, said(stage, setting, voice, text), voice, text, act)


def commands(stage: Stage, setting: Setting, deck: Deck, each: int = 3) -> Iterator[Trial]:
    return _in_play(stage, setting, deck, _COMMANDS, each)


def near_misses(stage: Stage, setting: Setting, deck: Deck) -> Iterator[Trial]:
    return _in_play(stage, setting, deck, dict.fromkeys(lines(f"near-misses-{stage.split}.txt")), 1)


def echoed_calls(stage: Stage, setting: Setting, deck: Deck) -> Iterator[Trial]:
    """Players repeating a call to themselves."""
    return _in_play(stage, setting, deck, dict.fromkeys(t.say or t.name for t in deck.tokens), 1)


def wake_phrases(stage: Stage, setting: Setting, takes: int) -> Iterator[Trial]:
    text = "Let's play bingo."
    for voice, take in product(stage.voices, range(takes)):
        samples = said(stage, setting, voice, text, take)
        yield Trial(Expectation(Topic.IDLE), samples, voice, text, "start")


def spellings(stage: Stage, setting: Setting, nato: bool) -> Iterator[Trial]:
    for voice, word in product(stage.voices, _SPELLED):
        text = in_nato(word) if nato else ", ".join(word.upper()).replace("A", "eigh")
        samples = said(stage, setting, voice, text)
        yield Trial(Expectation(Topic.SPELL), samples, voice, word, "letters", name=word)


def in_nato(name: str) -> str:
    spoken: dict[str, str] = {}
    for words, letter in fixed_list("letter").items():
        if len(spoken.get(letter, "")) < 2:
            spoken[letter] = " ".join(words)
    return ", ".join(spoken[letter] for letter in name.lower() if letter in spoken)


def players(stage: Stage, setting: Setting) -> Iterator[Trial]:
    expectation = Expectation(Topic.PLAYER, "numbers", numbers.DECK.tokens, _PLAYERS)
    for voice, name in product(stage.voices, _PLAYERS):
        samples = said(stage, setting, voice, name, 0)
        yield Trial(expectation, samples, voice, name, "players", name=name)


def _in_play(
    stage: Stage,
    setting: Setting,
    deck: Deck,
    acts: dict[str, str | None],
    each: int,
    takes: int = 1,
) -> Iterator[Trial]:
    expectation = expectation_for(Topic.PLAY, "logo", deck)
    for (voice, (text, act)), take in product(stage.cast(acts.items(), each), range(takes)):
        yield Trial(expectation, said(stage, setting, voice, text, take), voice, text, act)


def said(stage: Stage, setting: Setting, voice: str, text: str, take: int = 0) -> Samples:
    return stage.place(stage.speaker(voice, text, take).say(text), setting, voice, text, take)
