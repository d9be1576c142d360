"""The host's commands: undo, overrides, comings and goings, ending and restarting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voicecaller.dialogue import games, prizes, scoring, setup
from voicecaller.dialogue.claiming import verdicts
from voicecaller.dialogue.claiming.claim import Claim, Claimant
from voicecaller.dialogue.claiming.claimants import stage_claimed
from voicecaller.dialogue.claiming.contest import Contest
from voicecaller.dialogue.claiming.evidence import ReadBack
from voicecaller.dialogue.claiming.scene import contest_under_way, take_up
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.intents import Act, Intent, Mention
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import last_call, prize_title
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.scene import Paused
from voicecaller.dialogue.spelling import keep_its_sound
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.facts import Abandoned, Joined, Left, Result, Undid
from voicecaller.rules.game import Game
from voicecaller.rules.players import seats
from voicecaller.words import name_key

_FAILED_CLAIMS = {Result.LATE: "late claim", Result.FALSE: "false call"}


def undo(turn: Turn, intent: Intent) -> None:
    if not turn.game.settlements:
        turn.remark(Line.NOTHING_TO_UNDO)
        return
    game = turn.game
    round_number, latest = game.settlements[-1].round, game.settlements[-1].verdicts
    what = _FAILED_CLAIMS.get(latest[0].result) or prize_title(game, latest[0].claim)
    players = [verdict.player for verdict in latest]
    is_current = game.in_round and round_number == game.round
    line = Line.CONFIRM_UNDO if is_current else Line.CONFIRM_UNDO_EARLIER
    word = game.variant.round_word
    confirm(
        turn, saying(line, what=what, players=players, word=word, round=round_number), _take_back
    )


def correct_name(turn: Turn, contest: Contest, player: str) -> None:
    """A bingo has just been paid to the wrong player."""
    (claim,) = contest.claims

    def pay_again(turn: Turn) -> None:
        _retract(turn)
        turn.say(Line.UNDONE)
        take_up(turn, contest.with_current(claim.owned_by(player)))

    confirm(turn, saying(Line.CONFIRM_NAME, player=player, other=claim.player), pay_again)


def _take_back(turn: Turn) -> None:
    was_in_round, offered = turn.game.in_round, turn.game.on_offer
    _retract(turn)
    turn.say(Line.UNDONE)
    scoring.give_scores(turn)
    if turn.game.in_round and not was_in_round:
        turn.close_all()
        turn.say(Line.REOPENED, word=turn.game.variant.round_word, round=turn.game.round)
        prizes.report(turn)
        turn.tell(last_call(turn.game))
    elif turn.game.on_offer != offered and turn.game.race:
        prizes.report(turn)
    elif turn.game.on_offer != offered:
        turn.close_all()  # Any claim under way was for a prize that is no longer on offer.
        prizes.move_on(turn)


def _retract(turn: Turn) -> None:
    taken_back = turn.game.settlements[-1].verdicts
    turn.record(Undid())
    turn.update(last_contest=None)
    for verdict in taken_back:
        turn.report("undo", player=verdict.player)


def say_round_is_over(turn: Turn) -> None:
    line = Line.ROUND_IS_OVER if turn.game.round else Line.SAY_READY
    turn.remark(line, word=turn.game.variant.round_word)


def award(turn: Turn, intent: Intent) -> None:
    """Pay a claim unchecked. What is not said is taken from the player's last attempt."""
    game, player = turn.game, intent.players[0]
    if not game.in_round:
        say_round_is_over(turn)
        return
    stage = stage_claimed(game, Act.FULL_HOUSE if intent.value == Act.FULL_HOUSE else Act.BINGO)
    if stage.is_race and not game.may_race(player):
        turn.remark(Line.UNDO_FIRST)
        return
    tried = [v for v in game.verdicts if v.player == player and stage.named(v.claim)]
    declared = intent.place.prize_in(stage, game.layout) if intent.place else None
    prize = declared or (stage.named(tried[-1].claim) if tried else None) or stage.prizes[0]
    is_same = tried and tried[-1].claim == prize.name and not prize.most_spares
    read_back = ReadBack(tuple(map(Mention, tried[-1].tokens if is_same else ())), free_space=True)
    claim = Claim(stage, Claimant(player), read_back=read_back, awarded=prize)
    question = saying(Line.CONFIRM_AWARD, player=player, what=prize.title)
    confirm(turn, question, partial(_pay, claim))


def _pay(claim: Claim, turn: Turn) -> None:
    contest = contest_under_way(turn.state) or Contest()
    named = tuple(other for other in contest.claims if other.player)
    take_up(turn, replace(contest, claims=named).led_by(claim))


def join(turn: Turn, intent: Intent) -> None:
    game, newcomer = turn.game, intent.players[0]
    taken = (*game.players, *game.setup.opponents, *game.colours.values())
    if name_key(newcomer) in map(name_key, taken):
        turn.remark(Line.ALREADY_PLAYING, player=newcomer)
    else:
        _change_table(turn, games.roster_of(game).seating(newcomer), Joined(newcomer))


def leave(turn: Turn, intent: Intent) -> None:
    player = intent.players[0]

    def unseat(turn: Turn) -> None:
        _change_table(turn, games.roster_of(turn.game).without(player), Left(player))

    if intent.inferred:
        confirm(turn, saying(Line.CONFIRM_LEAVE, player=player), unseat)
    else:
        unseat(turn)


def _has_room(game: Game, roster: Roster) -> bool:
    return bool(roster.players) and seats(game.variant, roster.players + game.opponents)


def amend_names(turn: Turn, intent: Intent) -> bool:
    """Before the first call, put a name or a colour right. False if the words name no mistake."""
    before = games.roster_of(turn.game)
    if intent.corrects_player and not before.likest(intent.players[0]):
        return False  # "No, Sam" may be said to Sam.
    keep_its_sound(turn, before, intent)
    roster = before.hearing(intent)
    if _has_room(turn.game, roster):
        games.reseat(turn, roster)
    else:
        setup.say_table_size(turn, turn.game.variant)
    return True


def _change_table(turn: Turn, roster: Roster, change: Joined | Left) -> None:
    game = turn.game
    if not all(isinstance(scene, Paused) for scene in turn.state.scenes):
        turn.remark(Line.NOT_NOW)
    elif game.round and not game.variant.open_table:
        turn.remark(Line.TABLE_CLOSED)
    elif not _has_room(game, roster):
        setup.say_table_size(turn, game.variant)
    elif change.player in game.opponents and not game.variant.open_table:
        turn.remark(Line.NOT_NOW)
    elif game.variant.open_table:
        games.remember_household(turn, roster)
        turn.record(change)
        turn.say(Line.JOINED if isinstance(change, Joined) else Line.LEFT, player=change.player)
        turn.report("scores", totals=turn.game.totals)
    else:
        games.reseat(turn, roster)


def change_length(turn: Turn, intent: Intent) -> None:
    if turn.game.round or not intent.number:
        turn.remark(Line.NOT_NOW)
    elif intent.act is Act.ROUNDS:
        games.rearrange(turn, rounds=intent.number, target=None)
    else:
        games.rearrange(turn, rounds=None, target=intent.number)


def end_game(turn: Turn, intent: Intent) -> None:
    confirm(turn, saying(Line.CONFIRM_END), _stop)


def _stop(turn: Turn) -> None:
    _close_game(turn)
    turn.skip_question = True


def _close_game(turn: Turn) -> None:
    contest = contest_under_way(turn.state)
    if contest and contest.winners:
        verdicts.pay(turn, [winner.finding for winner in contest.winners])
    else:
        scoring.give_scores(turn)
    turn.say(Line.GAME_ENDED)
    if any(turn.game.totals.values()):
        scoring.end_game(turn)
    else:
        turn.record(Abandoned())
        turn.report("game_over", winners=())
    games.put_away(turn)


def start(turn: Turn, intent: Intent) -> None:
    """The next family may well find that the last one walked away from a game."""
    if not turn.state.is_playing:
        setup.begin(turn, intent)
    elif turn.game.round or turn.game.held_for:
        offer_new_game(turn, partial(setup.begin, request=intent))
    else:
        setup.revise(turn, intent)


def offer_new_game(turn: Turn, begin: Callable[[Turn], None]) -> None:
    def begin_instead(turn: Turn) -> None:
        _close_game(turn)
        begin(turn)

    confirm(turn, saying(Line.CONFIRM_NEW_GAME, title=turn.game.title), begin_instead)


def play_again(turn: Turn, intent: Intent) -> None:
    """The last game's players, length and boards, with the rules and deck as they now are."""
    last, household = turn.state.last_finished, games.household(turn.state)
    if last and (intent.value != "players" or last.people == household.players):
        turn.update(game=last)
        games.start(turn, last.variant, games.plan_like(last))
    else:
        setup.begin(turn, intent if intent.value == "players" else None)


def restart(turn: Turn, intent: Intent) -> None:
    if any(isinstance(scene, Paused) and scene.for_shout for scene in turn.state.scenes):
        _start_again(turn)  # The caller has just offered it.
    else:
        line = Line.CONFIRM_RESTART if turn.game.players else Line.CONFIRM_FRESH_DRAW
        confirm(turn, saying(line), _start_again)


def _start_again(turn: Turn) -> None:
    turn.record(Abandoned())
    games.start_another(turn)
