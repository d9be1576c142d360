"""Build the graph that turns acoustic units into words (Kaldi's HCL)."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import product
from math import log

from voicecaller.hearing.phones import PHONES, Phones, neighbours
from voicecaller.hearing.pronouncing import Saying, phone_pairs
from voicecaller.hearing.propose.kaldi.fst import Graph
from voicecaller.hearing.propose.kaldi.units import SILENCE, Position, Units, sound

# Costs in nats.
PAUSE_COST = 0.7
SILENCE_COST = 0.3  # Each 30 ms. Without it, one brand in 40 in a kitchen was heard as silence.
ANY_PHONE_WEIGHT = 1.0  # Times how surprising the phone is in English.
SWAP_COST = 8.0  # Times phones.swap_cost.
_LOOSEST_SWAP = 0.55

_Choices = Sequence[tuple[int, float]]  # Sounds, each with its cost.
_Ends = list[tuple[int, int, float]]  # States, each with its latest sound and a cost still owed.
_States = dict[int, tuple[int, int, float]]  # The same, by the unit that each stays on.


class Lexicon:
    """Words share their first sound, to keep the search small; the second carries their label."""

    def __init__(self, units: Units) -> None:
        self._units = units
        self._graph = Graph()
        lasts = [SILENCE, *_sounds(Position.LAST), *_sounds(Position.ALONE)]
        firsts = [*_sounds(Position.FIRST), *_sounds(Position.ALONE)]
        self._ended = {last: self._graph.state(final=True) for last in lasts}
        self._begun = {first: self._graph.state() for first in firsts}
        between = [(state, last, 0.0) for last, state in self._ended.items()]
        for state, first, _ in self._step(between, [(first, 0.0) for first in firsts]):
            self._graph.arc(state, self._begun[first], 0)
        self._end(self._step(between, [(SILENCE, PAUSE_COST)]))

    def add(self, word: int, saying: Saying, loosely: bool) -> None:
        """A word, with room for a pause between its parts."""
        first, *rest = ([_spread(phones, loosely) for phones in ways] for ways in saying)
        reached = [end for way in first for end in self._open(word, way)]
        for ways in rest:
            reached += self._step(reached, [(SILENCE, PAUSE_COST)])
            reached = [end for way in ways for end in reduce(self._step, way, reached)]
        self._end(reached)

    def add_anything(self, word: int) -> None:
        """A word made of any sounds at all, to soak up talk that is not meant for us."""
        loop: _States = {}
        ends: _States = {}
        for previous, current in product(_sounds(Position.INSIDE), repeat=2):
            self._holding(previous, current, loop)
        for phone in PHONES:
            first, inside = sound(phone, Position.FIRST), sound(phone, Position.INSIDE)
            begun = [(self._begun[first], first, _surprise("", phone))]
            for place, states in ((Position.INSIDE, loop), (Position.LAST, ends)):
                onward = [(sound(each, place), _surprise(phone, each)) for each in PHONES]
                self._step(begun, onward, word, states)
                self._step([end for end in loop.values() if end[1] == inside], onward, 0, states)
        self._end(list(ends.values()))

    def to_bytes(self) -> bytes:
        return self._graph.to_bytes()

    def _step(
        self,
        sources: _Ends,
        choices: _Choices,
        word: int = 0,
        states: _States | None = None,
    ) -> _Ends:
        """Lead every source on to every choice of sound."""
        states = {} if states is None else states
        for source, previous, owed in sources:
            for current, cost in choices:
                target = self._holding(previous, current, states)
                self._graph.arc(
                    source, target, self._units.entering[previous][current], word, owed + cost
                )
        return list(states.values())

    def _holding(self, previous: int, current: int, states: _States) -> int:
        """The state that holds a sound for as long as it lasts."""
        staying = self._units.staying[previous][current]
        if staying not in states:
            state = self._graph.state()
            self._graph.arc(state, state, staying, 0, SILENCE_COST * (current == SILENCE))
            states[staying] = (state, current, 0.0)
        return states[staying][0]

    def _open(self, word: int, way: Sequence[_Choices]) -> _Ends:
        begun = [(self._begun[first], first, cost) for first, cost in way[0]]
        if len(way) > 1:
            return reduce(self._step, way[2:], self._step(begun, way[1], word))
        named = [(self._graph.state(), only, 0.0) for _, only, _ in begun]
        for (source, _, cost), (target, _, _) in zip(begun, named, strict=True):
            self._graph.arc(source, target, 0, word, cost)
        return named

    def _end(self, reached: _Ends) -> None:
        for state, last, _ in reached:
            self._graph.arc(state, self._ended[last], 0)


def _surprise(before: str, phone: str) -> float:
    return -ANY_PHONE_WEIGHT * log(phone_pairs()[before, phone])


def _sounds(place: Position) -> Iterable[int]:
    return [sound(phone, place) for phone in PHONES]


def _spread(phones: Phones, loosely: bool) -> list[_Choices]:
    return [_choices(phone, Position.of(i, len(phones)), loosely) for i, phone in enumerate(phones)]


@cache
def _choices(phone: str, place: Position, loosely: bool) -> _Choices:
    near = [pair for pair in neighbours(phone) if loosely and pair[1] <= _LOOSEST_SWAP]
    return [(sound(each, place), SWAP_COST * cost) for each, cost in [(phone, 0.0), *near]]
