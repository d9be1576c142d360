"""The pure conversation, driven by lines of text."""

import functools

from voicecaller.decks.catalogue import builtin_deck, catalogue
from voicecaller.decks.themes import themes
from voicecaller.dialogue import events
from voicecaller.dialogue.conversation import step, step_unsaved
from voicecaller.dialogue.effects import EndOfCall, Listen, Report, Save, Say
from voicecaller.dialogue.state import Options, Shelf, State
from voicecaller.language.phrasebook import Phrasebook, phrasebook_for
from voicecaller.language.wording import written
from voicecaller.rules.settings import Settings
from voicecaller.rules.variants import VARIANTS
from voicecaller.storage.patterns import builtin_patterns

_parsed = functools.lru_cache(maxsize=256)(Phrasebook.parse)  # Most lines are "next".


class Table:
    """With `aloud`, lines count as speech: there are timers, and calls can be cut short.

    Only listed sentences are known, unless it is given `Understanding(intent_model())`.
    """

    def __init__(
        self,
        game="logo",
        players="green,red",
        *,
        seed=1,
        aloud=False,
        rules=(),
        settings=None,
        unfinished=None,
        put_aside=(),
        stored=(),
        follower=None,
        understanding=None,
        **options,
    ):
        house = Settings(warned_of_stand_ins=True)
        for rule in rules:
            house = house.with_rule(rule, VARIANTS.get(game))
        names = tuple(players.split(",")) if players else ()
        self.state = State(
            Shelf(builtin_deck(), stored, catalogue(), themes(), builtin_patterns()),
            seed,
            Options(game, names, typed=not aloud, **options),
            settings or house,
            pace=6 if aloud else None,
            unfinished=unfinished,
            put_aside=put_aside,
        )
        self.aloud = aloud
        self.events, self.saves, self.intents = [], [], []
        self.now = 0.0
        self.finishes_calls = True
        self.disk_is_full = False
        self._follower = follower or (lambda event: None)
        self._understanding = understanding
        self.happen(events.Launched())

    @property
    def game(self):
        return self.state.game

    @property
    def called(self):
        return list(self.game.called)

    @property
    def waiting(self):
        return self.listen.waiting_for.public_name

    @property
    def asked_about(self):
        return list(self.listen.tokens)

    def all(self, name):
        return [event for event in self.events if event["event"] == name]

    @property
    def verdicts(self):
        return [(v["player"], v["claim"], v["result"], v["points"]) for v in self.all("verdict")]

    def say(self, *lines, **timing):
        """Say each line in turn, and return the reply to the last. A list is read out."""
        for line in lines:
            text = line if isinstance(line, str) else ", ".join(line)
            self.mean(self._intent_of(text), text, **timing)
        return self.reply

    def mean(self, intent, text="", began=None, **timing):
        self.intents.append(intent)
        began = self.now + 1 if began is None else began
        return self.happen(events.Uttered(text, intent, began, typed=not self.aloud, **timing))

    def wait(self, **how):
        """Keep quiet until the caller's patience runs out."""
        assert self.listen.patience is not None
        return self.happen(events.Silence(**how))

    def call(self, count):
        """Play on to this many calls in the round, and return them."""
        if not self.game.in_round:
            self.say("ready")
        while (drawn := len(self.called)) < count:
            self.say("next")
            assert len(self.called) > drawn, self.reply
        return self.called

    def win_full_house(self, player):
        self.call(len(self.game.deck.tokens))
        return self.say(f"full house, {player}", "no")

    def happen(self, event):
        self.now += 2
        before = self.state
        self.state, self.effects = step(before, event)
        if self.disk_is_full and any(isinstance(effect, Save) for effect in self.effects):
            self.state, self.effects = step_unsaved(before, event, self.effects, "Full.")
        said = []
        for effect in self.effects:
            match effect:
                case Say() if text := written(effect, self.state.settings.brief):
                    said.append(text)
                    self._emit(event="said", text=text)
                case Report():
                    self._emit(event=effect.event, **effect.fields)
                case EndOfCall() if self.finishes_calls:
                    self.state, _ = step(self.state, events.CallFinished(self.now))
                case Listen():
                    self.listen = effect
                    tokens = {"tokens": effect.tokens} if effect.tokens else {}
                    self._emit(event="waiting", **{"for": self.waiting}, **tokens)
                case _ if isinstance(effect, Save):
                    self.saves.append(effect)
        self.reply = " ".join(said)
        return self.reply

    def _intent_of(self, text):
        phrasebook = phrasebook_for(self.listen.expectation)
        if self._understanding:
            return self._understanding.intent_of(text, phrasebook)
        return _parsed(phrasebook, text)

    def _emit(self, **event):
        self.events.append(event)
        self._follower(event)


def number_line(table, letters="BINGO", called=True):
    """Draw until there is a called number for each letter, and return them."""
    table.call(1)
    while True:
        pool, line = table.called if called else list(table.game.box), []
        for letter in letters:
            line += [token for token in pool if token[0] == letter and token not in line][:1]
        if len(line) == len(letters):
            return line
        table.call(len(table.called) + 1)


def digits(tokens):
    return [token[2:] for token in tokens]
