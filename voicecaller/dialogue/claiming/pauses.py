"""A number that a pause cuts in two: "seventy... three"."""

from dataclasses import replace

from voicecaller.dialogue.answers import ClaimPart
from voicecaller.dialogue.claiming.contest import Contest
from voicecaller.dialogue.claiming.evidence import Rejoined
from voicecaller.dialogue.claiming.outcomes import Question
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Mention
from voicecaller.rules.game import Game
from voicecaller.rules.tokens import number_of


def held_open(game: Game, contest: Contest, part: ClaimPart) -> Contest | None:
    """The contest kept waiting, if the last word may be the first half of a called number."""
    claim = contest.claims[0]
    last = claim.read_back.ended_on
    if last is None or part.answer or part.tokens[-1:] != (last,):
        return None
    if not any(name in game.called for name in longer_forms(game, last.token).values()):
        return None
    say, undone = saying(Line.IS_THAT_ALL), claim.reading(claim.read_back.less([last.token]))
    return replace(
        contest, question=Question(Topic.READBACK, say, claim, claim, undone, lapses=True)
    )


def going_on(game: Game, contest: Contest, part: ClaimPart) -> tuple[Contest, ClaimPart]:
    """For the rest of a list. The player has heard no question, so the words dispute none."""
    if not part.tokens or part.answer is not None or part.corrects or part.wrong or part.players:
        return contest, part
    if contest.question:
        contest = replace(contest, question=replace(contest.question, disputed=False))
    claim, (unit, *rest) = contest.claims[0], part.tokens
    heard, ten = claim.read_back, claim.read_back.ended_on
    if ten is None or not (forms := longer_forms(game, ten.token)):
        return contest, part
    whole = forms.get(number_of(unit.token))
    is_starting_over = any(mention.token in heard.names for mention in rest)
    if whole is None or whole in heard.names or is_starting_over:
        return contest, part
    mention = Mention(whole, sure=unit.sure and (ten.sure or whole in ten.rivals))
    heard = replace(heard.less([ten.token]), rejoined=(*heard.rejoined, Rejoined(whole, ten, unit)))
    contest = replace(contest.with_current(claim.reading(heard)), question=None)
    return contest, replace(part, tokens=(mention, *rest))


def longer_forms(game: Game, token: str) -> dict[int, str]:
    """The numbers that begin with this word, by their last digit."""
    if not game.variant.has_numbers or (ten := number_of(token)) % 10 or ten < 20:
        return {}
    units = {number_of(name) - ten: name for name in game.deck.names}
    return {unit: name for unit, name in units.items() if 0 < unit < 10}
