"""What the model is shown: a sentence in a topic, alone or in company, with the right reading."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from intents.examples import Example, Request, is_live
from intents.filling import Filler, Marked, Moment, marked
from intents.varying import Varier
from voicecaller.dialogue.expectation import AT_REST, SETTING_UP, Topic
from voicecaller.language.inference.labels import TALK
from voicecaller.language.inference.reading import Role
from voicecaller.language.inference.sentence import BREAK, MARKS

_ASIDES = Path(__file__).with_name("asides.txt")
_TALK_SHARE = 0.22
_EVENING_OUT = 0.35
"""Labels are shown in proportion to their sentences at 0, and all equally at 1."""
_OUT_OF_PLACE_SHARE = 0.2
"""Of an answer's showings, those in a topic where it is only table talk."""
_REVISING_SHARE = 0.2
"""How often a sentence that has been learned is shown, beside one that has not."""
_HOW_USUAL = {
    **dict.fromkeys(Topic, 1.0),
    **dict.fromkeys((Topic.PLAYERS, Topic.LOBBY, Topic.GO_AHEAD, Topic.AGAIN, Topic.OTHERS), 2.5),
    **dict.fromkeys((Topic.LENGTH, Topic.GAME, Topic.READBACK, Topic.PLAYER), 1.5),
    **{Topic.PLAY: 12, Topic.NEXT_ROUND: 5, Topic.PAUSED: 3, Topic.SPELL: 0.4, Topic.IDLE: 0.8},
}
_ANSWERS = frozenset(
    {"yes", "no", "done", "players", "tokens", "card", "claim_type", "me_too", "dont_know"}
)
_SHOUTS = frozenset({"bingo", "full_house"})
_SET_UP = frozenset(
    {"start", "players", "player_count", "rounds", "target", "pattern", "grid", "opponents"}
    | {"prizes", "just_call", "look_after", "choose_deck", "play_again"}
)
# Beside another request, these are mostly a manner of speaking.
_NOT_JOINED = _ANSWERS | _SHOUTS | {TALK, "thanks", "hello", "cancel", "help", "why", "ready"}
_JOINS = (" and", " and", ", and", ", then", " and then", ",", ",", ", also", ", oh and")
_PUT_TO_PEOPLE_TOO = frozenset(
    {"repeat", "louder", "quieter", "help", "call_slower", "call_faster", "pause", "next"}
    | {"talk_slower", "thanks", "hello", "cant"}
)
_QUOTING = (
    *("he said", "she said", "I told him", "and then she goes", "you have to say", "you just say"),
    *("I was going to say", "last time he shouted", "when you want it to, say", "I dreamt that"),
    *("imagine if I said", "my teacher always says", "she keeps saying", "I nearly said"),
    *("the man on the telly said",),
)
_REFUSALS = (
    *("don't", "don't", "do not", "please don't", "no need to", "no, don't", "you don't need to"),
    *("I don't want you to", "let's not", "there's no need to", "we don't want to", "you needn't"),
    *("I didn't ask you to", "better not", "never"),
)
_REFUSABLE = frozenset(
    {"pause", "end_game", "undo", "restart", "repeat", "louder", "quieter", "deal", "leave", "join"}
    | {"give_points", "dock_points", "set_points", "scores", "last_calls", "all_called", "award"}
    | {"skip_prize", "replay_round", "call_faster", "talk_faster", "call_slower", "read_board"}
    | {"learn", "drop_board", "rename", "take_back", "move_win", "share_win", "more_rounds"}
    | {"jump_to_prize", "remove", "add_token", "stop_for_now", "start", "last_round"}
)
_IMPERATIVES = frozenset(
    {"pause", "end", "undo", "restart", "repeat", "turn", "deal", "take", "give", "add", "read"}
    | {"tell", "say", "go", "speed", "slow", "start", "skip", "remove", "drop", "reset", "finish"}
    | {"quit", "split", "share", "move", "change", "make", "put", "dock", "knock", "award"}
    | {"replay", "speak", "wipe", "delete", "rename", "jump", "play", "learn", "list", "scrap"}
    | {"kick"}
)


class Shown(NamedTuple):
    """One request of a showing."""

    label: str
    words: list[Marked]


class Showing(NamedTuple):
    moment: Moment
    requests: list[Shown]
    example: Example


class Shower:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._examples, self._chance = examples, chance
        self._filler = Filler(examples, chance)
        parts = (part for each in examples for request in each.requests for part in request.parts)
        words = (w.word.text for part in parts if not part.slot for w in marked(part.text))
        self.varier = Varier((w for w in words if w not in MARKS), self._filler.theme_words, chance)
        self._odds = list(accumulate(_weights(examples)))
        self._doubts: dict[Example, float] = {}
        lines = _ASIDES.read_text(encoding="utf-8").splitlines()
        self._asides = [Example(line, "", (TALK,)) for line in lines if not line.startswith("#")]
        anywhere = [e for e in examples if len(e.requests) == 1 and len(e.topics) == len(Topic)]
        self._talk = [each for each in anywhere if each.act == TALK and _length(each) >= 4]
        self._joined = [e for e in anywhere if e.act not in _NOT_JOINED and _length(e) <= 9]
        self._set_up = [e for e in examples if e.act in _SET_UP and len(e.requests) == 1]
        self._refusable = [each for each in self._joined if _is_refusable(each)]

    def next(self) -> Showing:
        chance = self._chance
        while True:
            (example,) = chance.choices(self._examples, cum_weights=self._odds)
            if chance.random() < _REVISING_SHARE + self._doubts.get(example, 1):
                break
        moment = self.moment_for(example)
        if example.act == "refrain" and chance.random() < 0.6:
            example = self._refusal()
        is_heard = chance.random() < 0.28
        is_bare = is_heard or chance.random() < 0.18
        requests = self._accompanied(example, moment, is_bare)
        return Showing(moment, self._delivered(_merged(requests), is_heard, is_bare), example)

    def note(self, example: Example, doubt: float) -> None:
        """`doubt` is the probability that the model gave to wrong labels."""
        self._doubts[example] = max(2 * doubt, self._doubts.get(example, 0) / 2)

    def moment_for(self, example: Example) -> Moment:
        (topic,) = self._chance.choices(
            example.topics, cum_weights=_topic_odds(example.labels, example.topics)
        )
        has_none = topic in (Topic.IDLE, Topic.LOBBY, Topic.GAME, Topic.LEARN)
        return Moment(topic, self._chance.random() < (0.1 if has_none else 0.45))

    def plainly(self, example: Example, moment: Moment) -> list[Shown]:
        """With its placeholders filled, and nothing else changed."""
        return [self._shown(request, moment) for request in example.requests]

    def _shown(self, request: Request, moment: Moment) -> Shown:
        words = self._filler.fill(request, moment)
        return Shown(request.label_in(moment.topic), self.varier.questioning(words))

    def _accompanied(self, example: Example, moment: Moment, is_bare: bool) -> list[Shown]:
        """Perhaps with a second request or with chatter, or spoilt into table talk."""
        chance, act, length = self._chance, example.act, _length(example)
        own = self.plainly(example, moment)
        words = [word for request in own for word in request.words]
        # With marks to set it apart, even one word among chatter is a request.
        if not is_bare and length <= 8 and chance.random() < 0.2:
            return self._beside(own, self._chatter(self._talk, moment), act in _ANSWERS)
        luck = chance.random() * (1 if length <= 10 else 2)
        if luck < 0.13:
            return self._with_another(example, own, moment)
        if luck < 0.27:
            return self._beside(own, self._chatter(self._asides, moment))
        if luck < 0.34 and length >= 3 and act not in _ANSWERS:
            return self._beside(own, self._chatter(self._talk, moment))
        if 0.34 <= luck < 0.36 and act not in _ANSWERS and not example.slots:
            return [Shown(TALK, [*marked(chance.choice(_QUOTING)), *words])]
        if 0.36 <= luck < 0.385:
            return [Shown(TALK, self._babble(moment))]
        if 0.385 <= luck < 0.41 and length > 2 and act not in _SHOUTS | _ANSWERS:
            return [Shown(TALK, self._spliced(words, self._chatter(self._talk, moment).words))]
        if 0.41 <= luck < 0.45:
            vocative = self._chatter([Example("{other}", "", (TALK,))], moment)
            if act in _PUT_TO_PEOPLE_TOO and not example.slots and length > 2:
                return self._beside([Shown(TALK, words)], vocative)
            if act not in _ANSWERS and example.slots & {"player", "name"} and length > 2:
                return [_ending_in_a_break(vocative), *own]
        return own

    def _with_another(self, example: Example, own: list[Shown], moment: Moment) -> list[Shown]:
        chance, topic = self._chance, moment.topic
        is_setting_up = example.act in _SET_UP and topic in SETTING_UP
        other = chance.choice(self._set_up if is_setting_up else self._joined)
        is_answer = example.act in ("yes", "no", "done") and topic not in AT_REST
        may_lead = is_setting_up or is_answer or example.act not in _NOT_JOINED
        is_pair = other.act != example.act and own[-1].label != TALK and topic in other.topics
        if not (may_lead and is_pair and is_live(other.labels[0], topic)):
            return own
        join = chance.choice(_JOINS + (", but",) * 3 * is_answer)
        if example.act == "pause" and join == BREAK:
            return own
        ((label, words),) = self.plainly(other, moment)
        if join.startswith(BREAK):
            own = [*own[:-1], _ending_in_a_break(own[-1])]
        return [*own, Shown(label, [*marked(join.lstrip(BREAK)), *words])]

    def _chatter(self, pool: Sequence[Example], moment: Moment) -> Shown:
        return self.plainly(self._chance.choice(pool), moment)[0]

    def _beside(self, own: list[Shown], chatter: Shown, leads: bool = False) -> list[Shown]:
        if not leads and self._chance.random() < 0.65:
            return [_ending_in_a_break(chatter), *own]
        return [*own[:-1], _ending_in_a_break(own[-1]), chatter]

    def _refusal(self) -> Example:
        text = f"{self._chance.choice(_REFUSALS)} {self._chance.choice(self._refusable).text}"
        return Example(text, "", ("refrain",))

    def _spliced(self, words: list[Marked], talk: list[Marked]) -> list[Marked]:
        """Table talk that begins or ends with a scrap of a request."""
        scrap, rest = self._chance.randint(1, max(1, len(words) // 2)), max(3, len(talk) // 2)
        return self._chance.choice((words[:scrap] + talk[-rest:], talk[:rest] + words[-scrap:]))

    def _babble(self, moment: Moment) -> list[Marked]:
        """What dictation makes of talk that it cannot follow: scraps of familiar sentences."""
        scraps = []
        for example in self._chance.sample(self._examples, self._chance.randint(3, 5)):
            words = _unpunctuated(self._filler.fill(example.requests[0], moment))
            at = self._chance.randrange(len(words))
            scraps += words[at : at + self._chance.choice((1, 1, 2))]
        return scraps

    def _delivered(self, requests: list[Shown], is_heard: bool, is_bare: bool) -> list[Shown]:
        """As it might be typed, or as a recogniser might write it."""
        chance, varier = self._chance, self.varier
        has_capitals = chance.random() < (0.6 if is_heard else 0.3 if is_bare else 0.8)
        is_opening = has_capitals and chance.random() < (0.2 if is_heard else 0.5)
        delivered: list[Shown] = []
        for label, words in requests:
            words = varier.reworded(varier.softened(words, 0.2 / len(requests) ** 2))
            words = varier.heard(words) if is_heard else varier.typed(words)
            words = _unpunctuated(words) if is_bare else _tidied(words)
            words = varier.cased(words, has_capitals, is_opening and not delivered)
            delivered.append(Shown(label, words))
        if delivered[-1].words[-1].word.text == BREAK:
            delivered[-1].words.pop()
        return delivered


def _weights(examples: Sequence[Example]) -> list[float]:
    counts = Counter(example.labels[0] for example in examples)
    weights = {label: count**-_EVENING_OUT for label, count in counts.items()}
    requests = sum(counts[label] * weights[label] for label in counts if label != TALK)
    weights[TALK] = requests * _TALK_SHARE / (1 - _TALK_SHARE) / counts[TALK]
    # An answer has many topics to serve, and lines written as evenings are nearest to real use.
    return [
        weights[each.labels[0]] * (1 + (each.act in _ANSWERS)) * (1 + ("evening" in each.style))
        for each in examples
    ]


@cache
def _topic_odds(labels: tuple[str, ...], topics: tuple[Topic, ...]) -> list[float]:
    """Cumulative. A request is seldom shown while the caller sleeps."""
    is_wanted = {topic: any(is_live(label, topic) for label in labels) for topic in topics}
    usual = _HOW_USUAL | (dict.fromkeys(SETTING_UP, 4) if labels[0] in _SET_UP else {})
    usual |= {Topic.PLAYERS: 12, Topic.NEXT_ROUND: 2} if labels[0] == "players" else {}
    inside, outside = (
        sum(usual[t] for t in topics if is_wanted[t] is is_) for is_ in (True, False)
    )
    damping = min(1, _OUT_OF_PLACE_SHARE * inside / outside) if inside and outside else 1
    return list(accumulate(usual[topic] * (1 if is_wanted[topic] else damping) for topic in topics))


def _merged(requests: list[Shown]) -> list[Shown]:
    """Table talk is part of the request beside it, and nothing that it names plays a part."""
    merged: list[Shown] = []
    for label, words in requests:
        if label == TALK:
            words = [each._replace(role=Role.ASIDE) if each.role else each for each in words]
        if merged and TALK in (label, merged[-1].label):
            before = merged.pop()
            label, words = before.label if label == TALK else label, before.words + words
        merged.append(Shown(label, words))
    return merged


def _ending_in_a_break(request: Shown) -> Shown:
    return Shown(request.label, [*request.words, *marked(BREAK)])


def _unpunctuated(words: list[Marked]) -> list[Marked]:
    return [each for each in words if each.word.text not in MARKS]


def _tidied(words: list[Marked]) -> list[Marked]:
    """With no mark at the start or after another."""
    is_mark = [True, *(each.word.text in MARKS for each in words)]
    return [each for at, each in enumerate(words) if not (is_mark[at] and is_mark[at + 1])]


def _is_refusable(example: Example) -> bool:
    is_an_order = example.text.split()[0] in _IMPERATIVES and BREAK not in example.text
    return example.act in _REFUSABLE and is_an_order


def _length(example: Example) -> int:
    return example.text.count(" ") + 1
