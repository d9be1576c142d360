"""Questions about the calls, and about where the round stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicecaller.dialogue import prizes, recorded
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words, last_call, short_names
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Gathering, Request
from voicecaller.dialogue.spelling import letters_of
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.claims import uncalled
from voicecaller.rules.tokens import as_sentence

RECENT_CALLS = 3
BETWEEN_CALLS = (Topic.PLAY, Topic.PAUSED)

_HAD = Phrasing("We've had {tokens:and}.")
_KEEP_GOING = Phrasing("Keep your {noun}s as they are. We're playing for the {prizes:or}.")
_START_CLEAR = Phrasing("Clear your {noun}s, and say ready. Points carry over to the next {word}.")
_FIRST_ROUND = Phrasing("When everyone has a {noun}, say ready.")


class Query(Request):
    """A question about the game in play."""

    requires = Requires.GAME
    cost = Cost.NONE
    is_aside = True


@dataclass(frozen=True)
class HaveWeHad(Query):
    act = "have_we_had"
    expected = dict.fromkeys(BETWEEN_CALLS, 2)
    question = "Did you want to know if we've had {tokens:or}?"
    needs = ("tokens",)

    tokens: tuple[Mention, ...] = ()

    def within(self, turn: Turn, scene: Gathering) -> bool:
        """While a box is being learned, it asks about the tokens read out so far."""
        if scene.topic is not Topic.LEARN:
            return False
        for mention in self.tokens:
            is_learned = mention.token in (turn.state.settings.learning or ())
            line = Line.LEARNED_ALREADY if is_learned else Line.LEARN_NOT_THERE
            turn.say(line, token=mention.token)
        return True

    def carry_out(self, turn: Turn) -> None:
        game, tokens = turn.game, list(dict.fromkeys(mention.token for mention in self.tokens))
        missing = uncalled(game, tokens)
        had = [token for token in tokens if token not in missing]
        if len(tokens) > 1:
            for line, some in ((_HAD, had), (Line.SOME_NOT_CALLED, missing)):
                if some:
                    turn.say(line, tokens=some)
        elif had:
            turn.say(Line.CALLED_AT, number=game.called.index(had[0]) + 1, token=had[0])
        else:
            turn.say(Line.NOT_CALLED, token=missing[0])


@dataclass(frozen=True)
class LastCalls(Query):
    act = "last_calls"
    expected = dict.fromkeys(BETWEEN_CALLS, 3)
    question = "Did you want the last calls?"
    alike = ("repeat",)

    number: int | None = None

    def carry_out(self, turn: Turn) -> None:
        recent = turn.game.called[-(self.number or RECENT_CALLS) :]
        if not recent:
            turn.say(Line.NO_CALLS)
        elif len(recent) == 1:
            turn.tell(last_call(turn.game))
        elif not _say_clues(turn, recent):
            tokens = short_names(turn.game, recent)
            turn.say(Line.LAST_CALLS, count=in_words(len(recent)), tokens=tokens)


class TellAnswer(Query):
    act = "answer"
    cost = Cost.SLIGHT  # It would spoil a clue.
    question = "Did you want the answer?"

    def carry_out(self, turn: Turn) -> None:
        if latest := turn.game.called[-1:]:
            turn.update(answers_told=turn.state.answers_told + latest)
            turn.say(Line.ANSWER, token=latest[0])
        else:
            turn.say(Line.NO_CALLS)


class AllCalled(Query):
    act = "all_called"
    question = "Did you want all the calls so far?"
    alike = ("what_did_i_miss",)

    def carry_out(self, turn: Turn) -> None:
        if not (called := turn.game.called):
            turn.say(Line.NO_CALLS)
        elif not _say_clues(turn, called):
            turn.say(Line.ALL_CALLED, count=len(called), tokens=short_names(turn.game, called))


class WhatsLeft(Query):
    act = "whats_left"
    question = "Did you want to know what's left?"
    alike = ("how_many_left",)

    def carry_out(self, turn: Turn) -> None:
        if box := turn.game.box:
            turn.say(Line.LEFT_IN_BOX, count=len(box), tokens=short_names(turn.game, box))
        else:
            turn.say(Line.BOX_EMPTY)


class WhereAreWe(Query):
    act = "where_are_we"
    question = "Did you want to know where we're up to?"

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        if game.is_over:
            turn.say(Line.GAME_ENDED)
            return
        if game.in_round:
            say_where_we_are(turn)
        else:
            turn.say(Line.NEXT_ROUND, word=game.variant.round_word, round=game.round + 1)
        if game.target:
            turn.say(Line.PLAYING_TO, target=game.target)


class WhatNow(Query):
    """As in "do we clear our boards?"."""

    act = "what_now"
    question = "Did you want to know what happens now?"
    alike = ("where_are_we",)

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        noun, word = game.layout.noun, game.variant.round_word
        if game.is_over:
            turn.say(Line.GAME_ENDED)
        elif game.in_round:
            turn.say(_KEEP_GOING, noun=noun, prizes=[stage.title for stage in game.on_offer])
        else:
            turn.say(_START_CLEAR if game.round else _FIRST_ROUND, noun=noun, word=word)


class WhatWins(Query):
    act = "what_wins"
    question = "Did you want to know what wins?"

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        # With no players there are no verdicts, so the caller cannot tell which prize is next.
        is_in_turn = game.in_round and game.players and not game.race
        for stage in game.on_offer if is_in_turn else game.stages:
            turn.say(Line.TEXT, text=stage.description)
        is_summed = game.stage.prizes[0].points is None and not game.follows("check=host")
        if game.players and game.programme.patterns and is_summed:
            turn.say(Line.SCORES_ITS_TOTAL)


def say_whether_called(turn: Turn, tokens: Sequence[str]) -> None:
    """For a host who reads out a claim in order to judge it."""
    missing = uncalled(turn.game, tokens)
    line = Line.SOME_NOT_CALLED if missing else Line.ALL_OF_THEM_CALLED
    turn.say(line, tokens=short_names(turn.game, missing or tokens))


def say_where_we_are(turn: Turn) -> None:
    game = turn.game
    turn.say(
        Line.WHERE_OF if game.rounds else Line.WHERE,
        word=game.variant.round_word,
        round=game.round,
        rounds=game.rounds,
        calls=len(game.called),
    )
    if game.out:
        turn.say(Line.PLAYERS_OUT, players=game.out)
    if game.race_is_over:
        turn.say(Line.BINGO_GONE)
    prizes.remind(turn)


def spell(turn: Turn, tokens: Sequence[str]) -> None:
    """The tokens that were named, or else the last call."""
    if not (wanted := tokens or turn.game.called[-1:]):
        turn.say(Line.NO_CALLS)
    elif not (tokens or turn.state.may_show(wanted[0])):
        turn.remark(Line.WOULD_TELL)
    else:
        for token in wanted:
            turn.say(Line.SPELLING, token=token, letters=letters_of(token))


def _say_clues(turn: Turn, tokens: Sequence[str]) -> bool:
    """In place of their names, which would give the answers away. False if none has one."""
    clues = [turn.game.clue_for(token) for token in tokens]
    for token, clue in zip(tokens, clues, strict=True) if any(clues) else ():
        spoken = saying(Line.TEXT, text=as_sentence(clue or token))
        turn.tell(recorded.reminder(turn.game, token) or spoken)
    return any(clues)
