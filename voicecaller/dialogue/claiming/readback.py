"""Getting a complete, certain and possible list of tokens out of a read-back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.evidence import ReadBack
from voicecaller.dialogue.claiming.outcomes import Finding, Question
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import MOST_TOKENS_SPOKEN, in_words, short_names
from voicecaller.rules.board import Shape, Way
from voicecaller.rules.claims import live_tokens
from voicecaller.rules.facts import Result
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import LONGEST_READ_BACK, Prize

_SOUNDS_LIKE_FREE = "3"


@dataclass(frozen=True)
class Gathering:
    game: Game
    player: str
    prize: Prize
    grace: bool

    def next_step(self, claim: Claim) -> Question | Finding | None:
        """The next question about the read-back, or None once it is whole.

        A finding means that the player has turned down every called token.
        """
        heard, names, layout = claim.read_back, claim.names, self.game.layout
        if doubt := next((mention for mention in heard.tokens if not mention.sure), None):
            say = saying(Line.WAS_THAT, token=doubt.token)
            yes, no = claim.sure_of(doubt.token), claim.without(doubt.token)
            asked, can_wait = (doubt.token,), heard.squares < self._size
            return Question(Topic.CONFIRM, say, claim, yes, no, asked, True, can_wait=can_wait)
        if len(names) > self._most_tokens:
            count, size = in_words(len(names)), in_words(self._most_tokens)
            return self._start_over(claim, saying(Line.TOO_MANY, count=count, size=size))
        if not (ways := self._ways_holding(names)):
            return self._mend(claim)
        if len(names) == self._most_tokens:
            return None
        if len(names) in map(layout.tokens_in, ways):
            is_whole = self._is_whole(heard)
            if is_whole is not False:
                return None if is_whole else self._ask_if_whole(claim)
        if heard.free_space and len(names) == self._size - 1 and (three := self._three(claim)):
            return _offer(claim, three)
        return self._guess(claim) if claim.needs_yes_no else self._ask_for_more(claim)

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

    def _may_add(self, claim: Claim, token: str) -> bool:
        is_fresh = token not in claim.read_back.denied + claim.names + (
            claim.read_back.carried or ()
        )
        return is_fresh and bool(self._ways_holding((*claim.names, token)))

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
        doubted = tuple(replace(mention, sure=mention.token not in odd) for mention in heard.tokens)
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
