"""From a label and its sentence to a whole intent."""

from dataclasses import replace

from voicecaller.dialogue.intents import SHOUTS, Act, Intent, Mention
from voicecaller.language.inference.labels import act_and_value
from voicecaller.language.inference.newcomers import SETTING_UP, newcomers_in
from voicecaller.language.inference.places import place_in
from voicecaller.language.inference.sentence import Sentence
from voicecaller.language.inference.tailoring import (
    TAILORING,
    game_in,
    tailoring_in,
    without_titles,
)
from voicecaller.rules.tickets import STRIP

_SET_UP_DETAILS = (Act.START, Act.PLAYERS, Act.PLAYER_COUNT, Act.ROUNDS, Act.TARGET)
_CLAIM_DETAILS = (*SHOUTS, Act.TOKENS, Act.CLAIM_TYPE, Act.PLAYERS, Act.ME_TOO)
_ABOUT_A_TOKEN = (Act.HAVE_WE_HAD, Act.WHERE_IS, Act.SPELL, Act.REMOVE)
_WITH_A_NUMBER = (Act.CARD, Act.SET_GAP, Act.LAST_CALLS)
_WITH_A_PLACE = (Act.READ_BOARD, Act.AWARD)
_NEEDS = {
    Act.TOKENS: "tokens",
    Act.HAVE_WE_HAD: "tokens",
    Act.WHERE_IS: "tokens",
    Act.PLAYERS: "players",
    Act.JOIN: "players",
    Act.LEAVE: "players",
    Act.AWARD: "players",
    Act.CLAIM_TYPE: "place",
    Act.CARD: "number",
    Act.SET_GAP: "number",
    Act.ROUNDS: "number",
    Act.TARGET: "number",
    Act.PLAYER_COUNT: "number",
    Act.CHOOSE_DECK: "value",
}
_UNITS = {
    **dict.fromkeys(("round", "rounds", "hand", "hands", "games"), Act.ROUNDS),
    **dict.fromkeys(("players", "people", "children", "kids", "pupils", "of"), Act.PLAYER_COUNT),
    "points": Act.TARGET,
}
_BOARDS = frozenset({"boards", "cards", "tickets"})
_INTRODUCING = ("call", "calls", "i'm", "as")
# Fewer, as in "Twix did it, bingo!", are not a read-back.
_FEWEST_READ_IN_PASSING = 3


def filled(label: str, sentence: Sentence, everyday: frozenset[str]) -> Intent | None:
    """None if the sentence lacks something that the act cannot do without."""
    act, value = act_and_value(label)
    players = tuple(dict.fromkeys(found.value for found in sentence.players.values()))
    intent = Intent(act, players=players, value=value, inferred=True)
    is_setting_up = sentence.expectation.topic in SETTING_UP
    if act in _SET_UP_DETAILS and (is_setting_up or act is not Act.PLAYERS):
        intent = _as_set_up(intent, sentence, everyday)
    elif act in TAILORING:
        intent = _as_tailoring(intent, sentence)
    elif act is Act.DEAL:
        intent = replace(intent, number=_boards_wanted(sentence))
    elif act in _CLAIM_DETAILS:
        intent = _as_claim(intent, sentence)
    elif act is Act.JOIN:
        intent = replace(intent, players=newcomers_in(sentence, everyday)[0])
    elif act in (Act.YES, Act.NO):
        intent = replace(intent, answer=act is Act.YES, players=())
    elif act in _ABOUT_A_TOKEN:
        intent = replace(intent, tokens=_mentions(sentence)[-1:])
    elif act in _WITH_A_NUMBER:
        intent = replace(intent, number=_last_amount(sentence))
    elif act in _WITH_A_PLACE:
        intent = replace(intent, place=place_in(sentence.masked))
    elif act is Act.CHOOSE_DECK:
        intent = replace(intent, value=sentence.deck)
    return intent if act not in _NEEDS or getattr(intent, _NEEDS[act]) else None


def _as_set_up(intent: Intent, sentence: Sentence, everyday: frozenset[str]) -> Intent:
    players, colours = newcomers_in(sentence, everyday)
    players, game = without_titles(players, sentence), game_in(sentence)
    units = {
        _UNITS[word]: sentence.amounts[at]
        for at, word in enumerate(sentence.words)
        if word in _UNITS and at in sentence.amounts
    }
    if players:
        units.pop(Act.PLAYER_COUNT, None)
    rest = [Intent(act, number=number) for act, number in units.items() if act is not intent.act]
    if game and intent.act is not Act.START:
        rest.append(Intent(Act.START, value=game))
    rest += tailoring_in(sentence)
    is_among_others = sentence.has("me", "myself") and sentence.has("and")
    return replace(
        intent,
        players=players,
        colours=colours,
        me_too=bool(players) and is_among_others and not sentence.has(*_INTRODUCING),
        number=units.get(intent.act) or _last_amount(sentence),
        value=game if game and intent.act is Act.START else intent.value,
        along_with=tuple(rest),
    )


def _as_tailoring(intent: Intent, sentence: Sentence) -> Intent:
    """Add any other choices in the sentence, such as the game in "just call us ninety ball"."""
    requests = tailoring_in(sentence, meant=intent.act)
    said = next((request for request in requests if request.act is intent.act), intent)
    rest = [request for request in requests if request.act is not intent.act]
    if sentence.expectation.topic in SETTING_UP and (game := game_in(sentence, is_aside=True)):
        rest.insert(0, Intent(Act.START, value=game))
    value = (
        intent.value if intent.value and intent.act is Act.PATTERN else said.value or intent.value
    )
    return replace(intent, players=(), number=said.number, value=value, along_with=tuple(rest))


def _boards_wanted(sentence: Sentence) -> int | None:
    counts = (
        n
        for at, n in sentence.amounts.items()
        if not _BOARDS.isdisjoint(sentence.words[at : at + 2])
    )
    return STRIP if sentence.has("strip") else next(counts, None)


def _as_claim(intent: Intent, sentence: Sentence) -> Intent:
    denied = {at + 1 for at, word in enumerate(sentence.words) if word == "not"}
    retracted = tuple(found.value for at, found in sentence.tokens.items() if at in denied)
    tokens = tuple(mention for mention in _mentions(sentence) if mention.token not in retracted)
    if intent.act is not Act.TOKENS and len(tokens) < _FEWEST_READ_IN_PASSING:
        tokens, retracted = (), ()
    players = (found.value for at, found in sentence.players.items() if at not in denied)
    is_about_people = intent.act in (Act.PLAYERS, Act.ME_TOO)
    variant = sentence.expectation.variant
    return replace(
        intent,
        tokens=tokens,
        retracted=retracted,
        players=tuple(dict.fromkeys(players)),
        place=None if intent.act is Act.FULL_HOUSE else place_in(sentence.masked),
        free_space=bool(variant and variant.may_have_free_space) and sentence.has("free"),
        me_too=is_about_people and sentence.has("too", "also", "same", "so", "as"),
    )


def _mentions(sentence: Sentence) -> tuple[Mention, ...]:
    finds = sentence.tokens.values()
    return tuple(dict.fromkeys(Mention(found.value, sure=not found.distance) for found in finds))


def _last_amount(sentence: Sentence) -> int | None:
    return next(reversed(sentence.amounts.values()), None)
