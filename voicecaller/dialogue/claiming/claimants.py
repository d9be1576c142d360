"""Who is claiming, and whether they may."""

from dataclasses import replace

from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.outcomes import Question
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.lines import Line
from voicecaller.rules.board import Combination, Shape
from voicecaller.rules.game import Game
from voicecaller.rules.players import seat_of

_MOST_NAMES_OFFERED = 4


def is_full_house(game: Game, act: Act) -> bool:
    return act is Act.FULL_HOUSE and game.variant.finale is Combination.FULL_HOUSE


def claims_a_missing_prize(game: Game, intent: Intent) -> bool:
    """A full house or four corners, in a game that only a line wins."""
    if intent.act is Act.FULL_HOUSE:
        return not is_full_house(game, intent.act)
    has_corners = Combination.CORNERS in game.variant.bingos
    return bool(intent.place and intent.place.shape is Shape.CORNERS and not has_corners)


def objection(game: Game, claim: Claim) -> Say | None:
    """Why a claim cannot be heard at all. None of these is punished."""
    if claim.awarded:
        return None
    if claim.player in game.out:
        return saying(Line.IS_OUT, player=claim.player)
    if claim.player and claim.player not in game.still_in:
        return saying(Line.IS_CALLER, player=claim.player)
    if not claim.full_house and not game.bingo_is_open:
        return saying(Line.BINGO_GONE)
    if not claim.full_house and claim.player and not game.may_bingo(claim.player):
        return saying(Line.HAD_BINGO, player=claim.player)
    combination = claim.combination(game)
    needed = min(
        map(game.variant.earliest_call, [combination] if combination else game.variant.bingos)
    )
    if len(game.called) < needed:
        return saying(Line.TOO_EARLY, needed=needed, calls=len(game.called))
    return None


def who(game: Game, claim: Claim, known: list[str]) -> Question:
    """Ask who shouted; `known` are the players who have owned up to other claims."""
    untried = [player for player in game.still_in if player not in (*known, *claim.not_players)]
    if claim.needs_yes_no and untried:
        yes = claim.owned_by(untried[0])
        no = replace(claim, not_players=(*claim.not_players, untried[0]))
        return Question(Topic.PLAYER, saying(Line.WAS_IT_PLAYER, player=untried[0]), claim, yes, no)
    said_only_me = claim.is_owned and not (claim.tokens or claim.card)
    if claim.failures or (said_only_me and not known):
        return Question(Topic.PLAYER, _who_exactly(untried), claim)
    return Question(Topic.PLAYER, saying(Line.WHO_ELSE if known else Line.WHO), claim)


def _who_exactly(players: list[str]) -> Say:
    """Asks only for what will be understood: a table of colours has no use for a first name."""
    if 1 < len(players) <= _MOST_NAMES_OFFERED:
        return saying(Line.WHO_OF, players=players)
    if len(players) <= 1:
        return saying(Line.WHO)
    return saying(Line.YOUR_NUMBER if all(map(seat_of, players)) else Line.YOUR_NAME)
