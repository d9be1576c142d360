"""Getting a complete, certain and possible list of tokens out of a read-back."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from voicecaller.dialogue.claiming import doubts
from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.evidence import ReadBack
from voicecaller.dialogue.claiming.outcomes import Finding, Question
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import MOST_TOKENS_SPOKEN, in_words, short_names
from voicecaller.rules.board import Shape, Way
from voicecaller.rules.claims import live_tokens, points, uncalled
from voicecaller.rules.facts import Result
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import LONGEST_READ_BACK, Prize

_SOUNDS_LIKE_FREE = "3"


@dataclass(frozen=True)
class Gathering:
    game: Game
    player: str
    claimed: Prize
    prize: Prize
    """What is to be read: the prize claimed, or only what it adds to the last."""
    grace: bool

    def next_step(self, claim: Claim) -> Question | Finding | None:
        """The next question about the read-back, or None once it is whole.

        A finding means that the player has turned down every called token.
        """
        heard, names = claim.read_back, claim.names
        if doubt := doubts.unweighable(heard):
            return doubts.was_that(claim, doubt, can_wait=heard.squares < self._size)
        if len(names) > self._most_tokens:
            count, size = in_words(len(names)), in_words(self._most_tokens)
            return self._start_over(claim, saying(Line.TOO_MANY, count=count, size=size))
        if question := self._ask_if_one_number(claim):
            return question
        if not self._is_possible(names):
            return self._weigh(claim, self._is_possible) or self._mend(claim)
        if self._fills_a_way(names):
            is_whole = len(names) == self._most_tokens or self._is_whole(heard)
            if is_whole:
                return self._weigh(claim, self._fills_a_way)
            if is_whole is None:
                return self._ask_if_whole(claim)
        if heard.free_space and len(names) == self._size - 1 and (three := self._three(claim)):
            return _offer(claim, three)
        return self._guess(claim) if claim.needs_yes_no else self._ask_for_more(claim)

    def as_possible(self, claim: Claim) -> Claim:
        """A number that was heard in halves is two, if no board has it as one."""
        heard = claim.read_back
        if self._is_possible(heard.names):
            return claim
        parted = (heard.settling(number, is_one=False) for number in heard.rejoined)
        return claim.reading(next((p for p in parted if self._is_possible(p.names)), heard))

    def _ask_if_one_number(self, claim: Claim) -> Question | None:
        """Only if the read-back would be whole with its halves as two numbers."""
        heard = claim.read_back
        for number in heard.rejoined:
            one, two = (heard.settling(number, is_one) for is_one in (True, False))
            if len(two.tokens) > len(heard.tokens) and self._fills_a_way(two.names):
                asked = doubts.was_that(claim, number.token, can_wait=True)
                yes, no = claim.reading(one), claim.reading(two)
                return replace(asked, if_yes=yes, if_no=no, if_another=asked.if_no)
        return None

    def _weigh(self, claim: Claim, fits: Callable[[doubts.Reading], bool]) -> Question | None:
        possible = doubts.readings(claim.read_back, fits)
        return doubts.deciding_question(self.game, claim, possible, partial(self._outcome, claim))

    def _outcome(self, claim: Claim, names: doubts.Reading) -> tuple[Result, int]:
        game, tokens = self.game, (*(claim.read_back.carried or ()), *names)
        if uncalled(game, names):
            return Result.FALSE, 0
        if claim.is_late(game, self.claimed, tokens, self.grace):
            return Result.LATE, 0
        return Result.VALID, points(game, self.claimed, tokens)

    @property
    def _size(self) -> int:
        return max(map(self.game.layout.squares_in, self.prize.ways))

    @property
    def _most_tokens(self) -> int:
        return max(map(self.game.layout.tokens_in, self.prize.ways))

    @property
    def _sizes_differ(self) -> bool:
        """As they do when two lines may cross."""
        return min(map(self.game.layout.squares_in, self.prize.ways)) < self._size

    def _is_whole(self, heard: ReadBack) -> bool | None:
        """For tokens that make up one way, though another has more: one may have been missed."""
        if not self._sizes_differ or heard.squares == self._size:
            return heard.free_space
        count, answer = heard.said_whole or (0, None)
        return answer if count == len(heard.tokens) else None

    def _ask_if_whole(self, claim: Claim) -> Question:
        heard, answers = claim.read_back, (True, False)
        if self._sizes_differ:
            line, (yes, no) = Line.IS_THAT_ALL, map(heard.ending_here, answers)
        else:
            line, (yes, no) = Line.FREE_SPACE, (replace(heard, free_space=has) for has in answers)
        if_yes, if_no = claim.reading(yes), claim.reading(no)
        return Question(Topic.CONFIRM, saying(line), claim, if_yes, if_no, can_wait=True)

    def _ways_holding(self, names: Sequence[str]) -> list[Way]:
        return self.game.layout.ways_holding(names, self.prize.ways)

    def _is_possible(self, names: Sequence[str]) -> bool:
        return bool(self._ways_holding(names))

    def _fills_a_way(self, names: Sequence[str]) -> bool:
        return len(names) in map(self.game.layout.tokens_in, self._ways_holding(names))

    def _may_add(self, claim: Claim, token: str) -> bool:
        is_fresh = token not in claim.read_back.denied + claim.names + (
            claim.read_back.carried or ()
        )
        return is_fresh and self._is_possible((*claim.names, token))

    def _three(self, claim: Claim) -> str | None:
        short_name = self.game.variant.short_name
        alike = (name for name in self.game.deck.names if short_name(name) == _SOUNDS_LIKE_FREE)
        return next((name for name in alike if self._may_add(claim, name)), None)

    def _ask_for_more(self, claim: Claim) -> Question:
        heard, names = claim.read_back, claim.names
        # Most claims are true, so an uncalled runner-up is not worth a question.
        for hint in heard.hints:
            if hint in self.game.called and self._may_add(claim, hint):
                return _offer(claim, hint)
        wanted = max(1, min(self._size - heard.squares, self._most_tokens - len(names)))
        if not names:
            line = self._opening_line(heard)
        elif self._sizes_differ:
            line = Line.READ_ON
        else:
            line = Line.READ_MANY_MORE if self._size > MOST_TOKENS_SPOKEN else Line.READ_MORE
        say = saying(
            line,
            player=self.player,
            tokens=short_names(self.game, names),
            count=len(names),
            size=self._most_tokens,
            noun=self.game.layout.card_noun,
            missing=in_words(wanted),
        )
        undone = claim.reading(heard.less(names[-1:])) if names else None
        return Question(
            Topic.READBACK, say, claim, if_no=undone, wanted=wanted, can_wait=bool(names)
        )

    def _opening_line(self, heard: ReadBack) -> Line:
        if heard.has_latest or heard.carried:
            rows = Line.READ_ROWS if self.prize.rows > 1 else Line.READ_ROW
            return Line.READ_AGAIN if heard.has_latest else rows
        if self._size > LONGEST_READ_BACK and not self.game.race:
            return Line.READ_OR_QUICK
        is_counted = self._size > MOST_TOKENS_SPOKEN and not self._sizes_differ
        return Line.READ_ALL if is_counted else Line.READ_THEM

    def _guess(self, claim: Claim) -> Question | Finding:
        """Offer called tokens one by one, likeliest first, so that yes and no are enough to win."""
        game, heard = self.game, claim.read_back
        if doubt := next((mention for mention in heard.tokens if not mention.sure), None):
            # Misheard, it would keep a true token from being offered.
            return doubts.was_that(claim, doubt.token, can_wait=True)
        live = live_tokens(game, self.grace)[::-1]
        needed = live if claim.is_late(game, self.prize, claim.names, self.grace) else ()
        overheard = (token for token, _ in Counter(heard.overheard).most_common())
        for token in (*needed, *heard.hints, *overheard, *live, *game.called[::-1]):
            if token in game.called and self._may_add(claim, token):
                yes = claim.reading(replace(heard.sure_of(token), hints=heard.hints))
                say, no = saying(Line.IS_IT_ONE, token=token), claim.without(token)
                return Question(Topic.CONFIRM, say, claim, yes, no, (token,), can_wait=True)
        return Finding(self.player, self.prize, Result.WITHDRAWN, claim.names)

    def _mend(self, claim: Claim) -> Question | Finding | None:
        """No board has these together, so something was misheard. Ask again for the least."""
        heard, names = claim.read_back, claim.names
        odd = [name for name in names if self._ways_holding([n for n in names if n != name])]
        if len(odd) > 1:
            odd = [name for name in odd if name not in self.game.called] or odd
        if not odd or heard.mended:
            is_a_line = self.prize.ways[0].shape is Shape.ROW
            line = Line.NOT_A_LINE if is_a_line else Line.NOT_THE_PRIZE
            say = saying(line, tokens=short_names(self.game, names), summary=self.prize.summary)
            return self._start_over(claim, say)
        doubted = tuple(
            replace(mention, sure=False, is_among_rivals=False) if mention.token in odd else mention
            for mention in heard.tokens
        )
        return self.next_step(claim.reading(replace(heard, tokens=doubted, mended=True)))

    def _start_over(self, claim: Claim, say: Say) -> Question:
        afresh = replace(
            claim.read_back.from_the_top(), hints=claim.names if claim.failures else ()
        )
        return Question(
            Topic.READBACK, say, claim.reading(afresh).failed(), wanted=self._most_tokens
        )


def _offer(claim: Claim, token: str) -> Question:
    say = saying(Line.WAS_THAT, token=token)
    no = claim.reading(replace(claim.read_back.without(token), hints=()))
    return Question(Topic.CONFIRM, say, claim, claim.sure_of(token), no, (token,), disputed=True)
