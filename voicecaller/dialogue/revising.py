"""Who gets a win: the host's award, and moving, sharing or taking back one that has been paid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicecaller.dialogue.answers import Bingo, FullHouse
from voicecaller.dialogue.changing import one_of, propose, refuse
from voicecaller.dialogue.claiming import steering
from voicecaller.dialogue.command import Cost, Requires
from voicecaller.dialogue.confirming import ask_whose
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.naming import roll_call, stage_called, verdict_title
from voicecaller.dialogue.pardoning import LetOff
from voicecaller.dialogue.parts import Place
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.scoring import score
from voicecaller.dialogue.turn import Turn
from voicecaller.rules import claims, revisions
from voicecaller.rules.facts import CardGiven, Revised, Revision, Settlement, Verdict
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import Stage

_MOVE = Phrasing("Move the {what} from {old:and} to {new:and}?")
_MOVE_WITH_CARD = Phrasing("Move the {what}, and {noun} {card}, from {old:and} to {new:and}?")
_MOVED = Phrasing("The {what} is moved to {new:and}.", "Moved.")
_INSTEAD_OF_WHOM = Phrasing("Instead of whom?")
_SPLIT = Phrasing("Split the {what}: {scores:and}?")
_ADD = Phrasing("Give {players:and} the {what} too, for {points:#point}?")
_ADD_SEVERAL = Phrasing("Give the {what} to these too: {scores:and}?")
_SHARED = Phrasing("{players:^and} share the {what}.", "Shared.")
_CHECK_FIRST = Phrasing("I'll check one claim first. Then ask me to split it.")
_TAKE_BACK = Phrasing("Take the {what} from {players:and}?")
_TAKEN_BACK = Phrasing("Taken back.")

_IS_OUT = Phrasing("{player:^} is out of this {word}.")
_IS_CALLER = Phrasing("{player:^} is Caller this {word}.")
_STILL_NEEDS = Phrasing("By my marking, {player} still needs {token}.")
_AVERAGE = Phrasing("I don't know the numbers, so it scores the average, {points}.")

_HAS_IT_ALREADY = Phrasing("{player:^} has the {what} already.")
_NO_WIN = Phrasing("There's no such win in this {word}.", "No such win.")
_NOT_A_WINNER = Phrasing("{players:^and} had no such win in this {word}.")
_TOO_LATE = Phrasing(
    "The last {word} is closed. I can give or take points instead.", "That {word} is closed."
)


@dataclass(frozen=True)
class _AboutAWin(Request):
    cost = Cost.CONFIRMED
    requires = Requires.PLAYERS
    answers_itself = True

    players: tuple[str, ...] = ()
    prizes: tuple[str, ...] = ()

    def _latest(
        self, game: Game, of: Sequence[str] = (), any_result: bool = False
    ) -> Settlement | None:
        """The latest that can still be changed, of any players and prizes named."""

        def is_meant(each: Settlement) -> bool:
            stages = [revisions.stage_of(game, each.claim)]
            # Where there is no race, "the bingo" is whatever was won.
            named = [name for name in self.prizes if game.race or name != "bingo"]
            is_the_prize = not named or any(stage_called(stages, name) for name in named)
            return is_the_prize and (any_result or each.is_win) and set(of) <= set(each.players)

        return next(filter(is_meant, reversed(revisions.open_to_revision(game))), None)

    def _is_about_a_claim(self, turn: Turn) -> bool:
        """One under way is meant, unless the words name a prize that has been won already."""
        return not (self.prizes and self._latest(turn.game))


@dataclass(frozen=True)
class Award(_AboutAWin):
    """The host pays a claim unchecked. A prize that has gone already is moved or shared."""

    act = "award"
    question = "Did you want to give somebody the win?"
    needs = ("players",)
    opposite = ("take_back",)

    place: Place | None = None
    full_house: bool = False

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        if (stage := self._gone_already(game)) is None:
            first, *others = self.players
            if others:
                turn.to_do.insert(0, replace(self, players=tuple(others)))
            steering.award(turn, first, self._is_for_the_house, self.place)
        else:
            (MoveWin if stage.is_race else ShareWin)(self.players, (stage.name,)).carry_out(turn)

    @property
    def _is_for_the_house(self) -> bool:
        return self.full_house or not {"full-house", "blackout"}.isdisjoint(self.prizes)

    def _gone_already(self, game: Game) -> Stage | None:
        """The prize that is meant, if it has been won and is no longer on offer."""
        prizes = ("full-house",) if self.full_house else self.prizes
        if game.in_round and not prizes:
            if not game.race:
                return None
            prizes = (game.race.title,)
        won = replace(self, prizes=prizes)._latest(game)
        stage = revisions.stage_of(game, won.claim) if won else None
        is_on_offer = stage and game.in_round and stage_called(game.on_offer, stage.name)
        return None if is_on_offer else stage


@dataclass(frozen=True)
class MoveWin(_AboutAWin):
    """It moves a false or late claim too: the wrong player may have been put out."""

    act = "move_win"
    question = "Did I give that to the wrong player?"
    who = Phrasing("Whose was it?")

    source: str | None = None

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        is_claim = self.players and self._is_about_a_claim(turn)
        if is_claim and steering.rename_claimant(turn, self.players[0]):
            if self.players[1:]:
                steering.add_claimants(turn, self.players[1:])
            return
        sources = (self.source,) if self.source else ()
        if (settlement := self._latest(game, sources, any_result=not self.prizes)) is None:
            if not (self.source and steering.drop_claimants(turn, sources)):
                _refuse_for_want_of_a_win(turn, sources)
            return
        if turn.inferred and self.players == settlement.players and not self.players[1:]:
            replace(self, players=(), source=self.players[0]).carry_out(turn)  # "Not hers!"
            return
        others = [player for player in game.people if player not in settlement.players]
        if not (players := self.players or one_of(turn, self, others)):
            return
        if sources or not settlement.verdicts[1:] or set(players) & set(settlement.players):
            losers = [p for p in sources or settlement.players if p not in players]
            if not losers and not settlement.verdicts[1:] and players[1:]:
                losers = list(settlement.players)  # It names both, and can only move one way.
            _move(turn, settlement, losers, [p for p in players if p not in settlement.players])
        else:
            whole = replace(self, players=players)
            ask_whose(turn, saying(_INSTEAD_OF_WHOM), lambda named: replace(whole, source=named[0]))


def _move(turn: Turn, settlement: Settlement, losers: list[str], gainers: list[str]) -> None:
    game, what = turn.game, verdict_title(turn.game, settlement.verdicts[0])
    if not losers:
        refuse(turn, _HAS_IT_ALREADY, player=settlement.players[0], what=what)
        return
    if not gainers:
        _take_back(turn, settlement, losers)
        return
    if settlement.is_win and not _may_win(turn, settlement, gainers):
        return
    lost = next(verdict for verdict in settlement.verdicts if verdict.player in losers)
    card = None if gainers[1:] else _card_claimed_on(game, lost, gainers[0])
    # A held board's numbers are its owner's. Any that were read out were the claimant's.
    tokens = () if lost.player in game.boards else lost.tokens
    if settlement.is_win:
        moved = [revisions.win_for(game, player, lost.claim, tokens) for player in gainers]
    elif game.boards.keys() & {lost.player, *gainers}:
        _hear_afresh(turn, settlement, gainers)
        return
    else:
        moved = [replace(lost, player=player) for player in gainers]
    kept = [verdict for verdict in settlement.verdicts if verdict.player not in losers]
    values = {"what": what, "old": losers, "new": gainers, "noun": game.layout.card_noun}
    propose(
        turn,
        saying(_MOVE_WITH_CARD, **values, card=card.number) if card else Say(_MOVE, values),
        Revised(Revision.MOVED, revisions.with_verdicts(game, settlement, kept + moved), card),
        Say(_MOVED, values),
        _doubts(game, moved, is_borne_out=bool(card)) if settlement.is_win else (),
    )


def _hear_afresh(turn: Turn, failed: Settlement, claimants: list[str]) -> None:
    """A ruling on one player's held board says nothing of another's claim."""
    is_race = revisions.stage_of(turn.game, failed.claim).is_race
    shout = Bingo if is_race or not turn.game.race else FullHouse
    turn.to_do.insert(0, shout(players=tuple(claimants)))
    _take_back(turn, failed, failed.players)


def _card_claimed_on(game: Game, verdict: Verdict, player: str) -> CardGiven | None:
    numbers = game.cards.get(verdict.player, ()) if verdict.tokens else ()
    fitting = (n for n in numbers if set(verdict.tokens) <= set(game.card(n).tokens()))
    known = revisions.best_known(game, player, verdict.claim)
    has_their_own = known and not known.needs
    return None if has_their_own else next((CardGiven(player, n) for n in fitting), None)


class ShareWin(_AboutAWin):
    act = "share_win"
    question = "Did you want to share that win?"
    who = Phrasing("Who shares it?")
    opposite = ("take_back",)

    def carry_out(self, turn: Turn) -> None:
        game = turn.game
        if steering.contest_under_way(turn.state) and self._is_about_a_claim(turn):
            if self.players:
                steering.add_claimants(turn, self.players)
            else:
                refuse(turn, _CHECK_FIRST)
            return
        if (win := self._latest(game)) is None:
            _refuse_for_want_of_a_win(turn)
            return
        others = [player for player in game.people if player not in win.players]
        named = self.players or (one_of(turn, self, others) if others else win.players)
        newcomers = [player for player in named if player not in win.players]
        if named and _may_win(turn, win, newcomers or named):
            _share(turn, win, newcomers)


def _share(turn: Turn, win: Settlement, players: list[str]) -> None:
    game, what = turn.game, verdict_title(turn.game, win.verdicts[0])
    added = [revisions.win_for(game, player, win.claim) for player in players]
    sheet = revisions.with_verdicts(game, win, (*win.verdicts, *added))
    shares = sheet[game.round_settlements.index(win)].verdicts
    points = {verdict.points for verdict in added}
    if shares != (*win.verdicts, *added):
        question = saying(_SPLIT, what=what, scores=[score(v.player, v.points) for v in shares])
    elif len(points) == 1:
        question = saying(_ADD, players=roll_call(players), what=what, points=min(points))
    else:
        question = saying(
            _ADD_SEVERAL, what=what, scores=[score(v.player, v.points) for v in added]
        )
    said = saying(_SHARED, players=roll_call((*win.players, *players)), what=what)
    propose(turn, question, Revised(Revision.SHARED, sheet), said, _doubts(game, added))


@dataclass(frozen=True)
class TakeBack(_AboutAWin):
    act = "take_back"
    question = "Did you want to take back a win?"
    who = Phrasing("Whose share?")
    opposite = ("award", "share_win")

    source: str | None = None

    def carry_out(self, turn: Turn) -> None:
        game, named = turn.game, (self.source,) if self.source else self.players
        if self._is_about_a_claim(turn) and steering.drop_claimants(turn, named):
            return
        if win := self._latest(game, named):
            if players := named or one_of(turn, self, win.players):
                _take_back(turn, win, players)
        elif named[1:]:
            turn.to_do[:0] = (replace(self, players=(player,)) for player in named)
        elif named and named[0] in game.out and not self.prizes:
            LetOff(named).carry_out(turn)
        else:
            _refuse_for_want_of_a_win(turn, named)


def _take_back(turn: Turn, settlement: Settlement, players: Sequence[str]) -> None:
    game = turn.game
    kept = [verdict for verdict in settlement.verdicts if verdict.player not in players]
    change = Revised(Revision.TAKEN_BACK, revisions.with_verdicts(game, settlement, kept))
    what = verdict_title(game, settlement.verdicts[0])
    propose(turn, saying(_TAKE_BACK, what=what, players=players), change, saying(_TAKEN_BACK))


def _may_win(turn: Turn, win: Settlement, players: Sequence[str]) -> bool:
    """Nobody has one prize twice."""
    stage = revisions.stage_of(turn.game, win.claim)
    twice = [verdict.player for verdict in turn.game.wins(stage) if verdict.player in players]
    if twice:
        refuse(turn, _HAS_IT_ALREADY, player=twice[0], what=stage.title)
    return not twice


def _doubts(game: Game, wins: Sequence[Verdict], is_borne_out: bool = False) -> list[Say]:
    """What the table should know before it overrules the caller."""
    word, doubts = game.variant.round_word, []
    for win in wins:
        known = None if is_borne_out else revisions.best_known(game, win.player, win.claim)
        if win.player not in game.still_in:
            line = _IS_OUT if win.player in game.out else _IS_CALLER
            doubts.append(saying(line, player=win.player, word=word))
        elif known and known.needs:
            doubts.append(saying(_STILL_NEEDS, player=win.player, token=known.needs[0]))
    unknown = (
        v for v in wins if claims.is_average(game, revisions.prize_of(game, v.claim), v.tokens)
    )
    return doubts + [saying(_AVERAGE, points=win.points) for win in unknown][:1]


def _refuse_for_want_of_a_win(turn: Turn, players: Sequence[str] = ()) -> None:
    game = turn.game
    earlier = {win.player for win in game.wins_so_far if win.round < game.round_in_view}
    has_moved_on = (game.in_round or game.is_replaying) and earlier and earlier >= set(players)
    if has_moved_on and (players or not revisions.open_to_revision(game)):
        refuse(turn, _TOO_LATE, word=game.variant.round_word)
    else:
        line = _NOT_A_WINNER if players else _NO_WIN
        refuse(turn, line, players=players, word=game.variant.round_word)
