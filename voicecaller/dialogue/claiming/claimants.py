"""Who is claiming, and whether they may."""

from voicecaller.dialogue.answers import ClaimPart, FullHouse
from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.outcomes import Question
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.rules.board import Shape
from voicecaller.rules.claims import earliest_call
from voicecaller.rules.game import Game
from voicecaller.rules.players import seat_of
from voicecaller.rules.prizes import Stage

_MOST_NAMES_OFFERED = 4
_WHOSE_CARD = Phrasing("Who has {noun} {card}?")


def stage_claimed(game: Game, is_full_house: bool) -> Stage:
    """Where there is no race, any shout claims what is on offer."""
    return game.race if game.race and not is_full_house else game.stage


def claims_a_missing_prize(game: Game, part: ClaimPart) -> bool:
    """A full house or four corners, when that is not what is being played for."""
    stages = game.stages if game.race else game.on_offer
    shapes = {way.shape for stage in stages for way in stage.ways}
    if isinstance(part, FullHouse):
        return Shape.WHOLE not in shapes
    return bool(part.place and part.place.shape is Shape.CORNERS and Shape.CORNERS not in shapes)


def objection(game: Game, claim: Claim) -> Say | None:
    """Why a claim cannot be heard at all. None of these is punished."""
    if claim.awarded:
        return None
    if claim.player in game.out:
        return saying(Line.IS_OUT, player=claim.player)
    if claim.player and claim.player not in game.still_in:
        return saying(Line.IS_CALLER, player=claim.player)
    if claim.stage.is_race and game.race_is_over:
        return saying(Line.BINGO_GONE)
    if claim.stage.is_race and claim.player and not game.may_race(claim.player):
        return saying(Line.HAD_BINGO, player=claim.player)
    if claim.player and not game.may_claim(claim.player, claim.stage):
        return saying(Line.ALREADY_WON, player=claim.player)
    prize = claim.prize(game)
    needed = earliest_call(game, [prize] if prize else claim.stage.prizes)
    if len(game.called) < needed:
        return saying(Line.TOO_EARLY, needed=needed, calls=len(game.called))
    return None


def who(game: Game, claim: Claim, known: list[str]) -> Question:
    """Ask who shouted; `known` are the players who have owned up to other claims."""
    ruled_out = claim.claimant.ruled_out
    untried = [
        player for player in game.still_in if player not in (*known, *ruled_out, *game.opponents)
    ]
    if claim.needs_yes_no and untried:
        yes = claim.owned_by(untried[0])
        no = claim.ruling_out(*ruled_out, untried[0])
        return Question(Topic.PLAYER, saying(Line.WAS_IT_PLAYER, player=untried[0]), claim, yes, no)
    if claim.card and known and not claim.failures:
        say = saying(_WHOSE_CARD, noun=game.layout.card_noun, card=claim.card.number)
        return Question(Topic.PLAYER, say, claim)
    said_only_me = claim.claimant.has_owned_up and not (claim.names or claim.card)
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
