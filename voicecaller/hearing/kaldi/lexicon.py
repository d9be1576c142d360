"""Build the graph that turns acoustic units into words (Kaldi's HCL)."""

from collections.abc import Iterable, Sequence
from itertools import product

from voicecaller.hearing.kaldi.fst import Graph
from voicecaller.hearing.kaldi.units import SILENCE, Place, Units, sound
from voicecaller.hearing.phones import PHONES, Phones, neighbours

# Costs in nats.
PAUSE_COST = 0.7
ANY_PHONE_COST = 4.0
SWAP_COST = 8.0  # Times phones.swap_cost.
_LOOSEST_SWAP = 0.55

_Choices = Sequence[tuple[int, float]]  # Sounds, each with its cost.
_Ends = list[tuple[int, int, float]]  # States, each with its latest sound and a cost still owed.


class Lexicon:
    """Words share their first sound, to keep the search small, and are named on their second."""

    def __init__(self, units: Units) -> None:
        self._units = units
        self._graph = Graph()
        lasts = [SILENCE, *_sounds(Place.LAST), *_sounds(Place.ALONE)]
        firsts = [*_sounds(Place.FIRST), *_sounds(Place.ALONE)]
        self._ended = {last: self._graph.state(final=True) for last in lasts}
        self._begun = {first: self._graph.state() for first in firsts}
        between = [(state, last, 0.0) for last, state in self._ended.items()]
        for state, first, _ in self._step(between, [(first, 0.0) for first in firsts]):
            self._graph.arc(state, self._begun[first], 0)
        self._end(self._step(between, [(SILENCE, PAUSE_COST)]))

    def add(self, word: int, parts: Sequence[Phones], loosely: bool) -> None:
        """One way to say a word, with room for a pause between its parts."""
        reached: _Ends = []
        unnamed = word
        for part in parts:
            if reached:
                reached += self._step(reached, [(SILENCE, PAUSE_COST)], unnamed)
            for index, phone in enumerate(part):
                choices = _choices(phone, Place.of(index, len(part)), loosely)
                if not reached:
                    reached = [(self._begun[first], first, cost) for first, cost in choices]
                    if len(part) == 1:
                        reached, unnamed = self._name(reached, word), 0
                else:
                    reached, unnamed = self._step(reached, choices, unnamed), 0
        self._end(reached)

    def add_anything(self, word: int) -> None:
        """A word made of any sounds at all, to soak up talk that is not meant for us."""
        begun = [(self._begun[first], first, ANY_PHONE_COST) for first in _sounds(Place.FIRST)]
        inside = [(each, ANY_PHONE_COST) for each in _sounds(Place.INSIDE)]
        last = [(each, ANY_PHONE_COST) for each in _sounds(Place.LAST)]
        loop: dict[int, tuple[int, int, float]] = {}
        for previous, current in product(_sounds(Place.INSIDE), repeat=2):
            self._holding(previous, current, loop)
        middle = self._step(begun, inside, word, loop)
        self._step(middle, inside, 0, loop)
        ends: dict[int, tuple[int, int, float]] = {}
        self._step(begun, last, word, ends)
        self._end(self._step(middle, last, 0, ends))

    def to_bytes(self) -> bytes:
        return self._graph.to_bytes()

    def _step(
        self,
        sources: _Ends,
        choices: _Choices,
        word: int = 0,
        states: dict[int, tuple[int, int, float]] | None = None,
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

    def _holding(
        self, previous: int, current: int, states: dict[int, tuple[int, int, float]]
    ) -> int:
        """The state that holds a sound for as long as it lasts."""
        staying = self._units.staying[previous][current]
        if staying not in states:
            state = self._graph.state()
            self._graph.arc(state, state, staying)
            states[staying] = (state, current, 0.0)
        return states[staying][0]

    def _name(self, sources: _Ends, word: int) -> _Ends:
        named = [(self._graph.state(), last, 0.0) for _, last, _ in sources]
        for (source, _, owed), (target, _, _) in zip(sources, named, strict=True):
            self._graph.arc(source, target, 0, word, owed)
        return named

    def _end(self, reached: _Ends) -> None:
        for state, last, _ in reached:
            self._graph.arc(state, self._ended[last], 0)


def _sounds(place: Place) -> Iterable[int]:
    return [sound(phone, place) for phone in PHONES]


def _choices(phone: str, place: Place, loosely: bool) -> _Choices:
    near = [pair for pair in neighbours(phone) if loosely and pair[1] <= _LOOSEST_SWAP]
    return [(sound(each, place), SWAP_COST * cost) for each, cost in [(phone, 0.0), *near]]
