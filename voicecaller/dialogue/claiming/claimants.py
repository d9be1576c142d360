"""Who is claiming, and whether they may."""

from dataclasses import replace

from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.outcomes import Question
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.lines import Line
from voicecaller.rules.board import Combination
from voicecaller.rules.game import Game

Claims = tuple[Claim, ...]


def is_full_house(game: Game, act: Act) -> bool:
    return act is Act.FULL_HOUSE and game.variant.finale is Combination.FULL_HOUSE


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
    untried = [player for player in game.still_in if player not in (*known, *claim.denied)]
    if claim.needs_yes_no and untried:
        yes = replace(claim, player=untried[0], failures=0, denied=())
        no = replace(claim, denied=(*claim.denied, untried[0]))
        return Question(Topic.PLAYER, saying(Line.WAS_IT_PLAYER, player=untried[0]), claim, yes, no)
    return Question(Topic.PLAYER, saying(Line.WHO_ELSE if known else Line.WHO), claim)


def with_names(game: Game, claims: Claims, intent: Intent) -> Claims:
    """The claims after an utterance that may name, correct or add claimants."""
    current, *queued = claims
    named = list(intent.players)
    shouted = intent.act in (Act.BINGO, Act.FULL_HOUSE)
    full_house = is_full_house(game, intent.act) if shouted else current.full_house
    is_own = not named or named[0] == current.player
    if named and (current.player is None or (intent.corrects and not intent.tokens)):
        current = replace(current, player=named.pop(0), failures=0, denied=(), admitted=None)
        queued = [claim for claim in queued if claim.player != current.player]
        is_own = True
    newcomers: list[str | None] = [*named]
    if full_house and not current.full_house and is_own:
        # "Bingo... I mean full house", unless the bingo is well under way.
        if current.place is None and not current.tokens:
            current = replace(current, full_house=True)
        else:
            newcomers.append(current.player if intent.players else None)
    if intent.me_too and not intent.players:
        newcomers.append(None)
    for player in newcomers:
        claimed = [(claim.player, claim.full_house) for claim in (current, *queued)]
        is_room = len(claimed) < len(game.players) or player is not None or full_house
        if is_room and (player, full_house) not in claimed[player is None :]:
            queued.append(Claim(full_house, player))
    return (current, *queued)
