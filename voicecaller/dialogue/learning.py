"""Learning the tokens in a player's own box. Progress lives in the settings, so it is saved."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicecaller.dialogue import preferences
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import SaveDeck, saying
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act, Intent, Mention
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.spelling import Spelling
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.deck import BOX_TOKENS, LOGO_BOARD_TOKENS, MAX_FIELD, MAX_TOKENS, Deck, Token
from voicecaller.words import name_key

_DECK_NAME = "my box"
_RUMMAGING_SECONDS = 20.0


def begin_learning(turn: Turn, intent: Intent | None = None) -> None:
    if learned := _learned(turn):
        turn.say(Line.LEARN_RESUMED, count=len(learned), token=learned[-1])
    else:
        turn.say(Line.LEARN_INTRO)
        turn.skip_question = True
    turn.open(Learning())


@dataclass(frozen=True)
class Learning(Scene):
    topic = Topic.LEARN

    pending: tuple[Mention, ...] = ()
    """Heard but not yet added, because the first of them is in doubt."""
    may_be_maker: bool = False
    """The doubt is whether the first is only the maker, as in "Cadbury Roses"."""
    runners_up: tuple[str, ...] = ()
    """What the token just added may have been instead."""
    just_added: bool = False
    """Only then does "no" remove a token: after "I have that already", it must not."""

    def expectation(self, state: State) -> Expectation:
        known = {token.name for token in state.shelf.catalogue}
        spelled = tuple(Token(name) for name in state.settings.learning or () if name not in known)
        return Expectation(self.topic, tokens=state.shelf.catalogue + spelled, wanted=1)

    @property
    def named_tokens(self) -> tuple[str, ...]:
        return tuple(mention.token for mention in self.pending[:1])

    def patience(self, state: State) -> float | None:
        return None if state.options.typed else _RUMMAGING_SECONDS

    def ask(self, turn: Turn) -> None:
        if self.pending:
            line = Line.LEARN_ON_ITS_OWN if self.may_be_maker else Line.WAS_THAT
            turn.say(line, token=self.pending[0].token)
        else:
            turn.remark(Line.LEARN_NEXT)

    def hear(self, turn: Turn, intent: Intent) -> bool:
        learned = _learned(turn)
        latest = learned[-1:] if self.just_added else ()
        match intent.act:
            case Act.TOKENS if len(intent.tokens) == 2 and not (
                intent.retracted or intent.corrects
            ):
                turn.become(Learning(intent.tokens, may_be_maker=True))
            case Act.TOKENS:
                _remove(turn, intent.retracted or (latest if intent.corrects else ()))
                _add(turn, intent.tokens)
            case Act.YES | Act.NO if self.pending:
                self._settle_doubt(turn, intent.act is Act.YES)
            case Act.NO:
                _remove(turn, latest)
                _offer(turn, self.runners_up)
            case Act.REMOVE | Act.UNDO:
                _remove(turn, [mention.token for mention in intent.tokens] or learned[-1:])
                turn.become(Learning())
            case Act.DONE:
                _finish(turn)
            case Act.READ_BACK:
                turn.say(Line.SO_FAR if learned else Line.NONE_SO_FAR, tokens=learned)
            case Act.HOW_MANY_LEFT:
                turn.say(Line.LEARN_COUNT, count=len(learned))
            case Act.SPELL:
                turn.become(Learning())
                turn.open(Spelling(Learning().take_text))
            case Act.RESTART:
                confirm(turn, saying(Line.CONFIRM_FORGET, count=len(learned)), _forget)
            case _:
                return intent.act is Act.YES
        return True

    def take_text(self, turn: Turn, text: str) -> bool:
        names = [" ".join(name.split()) for name in text.split(",") if name_key(name)]
        if not names or text.rstrip().endswith("?") or not all(map(str.isprintable, names)):
            return False
        _add(turn, [Mention(_as_catalogued(turn, name)) for name in names])
        return True

    def misheard(self, turn: Turn) -> None:
        turn.remark(Line.SORRY if self.pending else Line.LEARN_MISSED)
        turn.skip_question = not self.pending

    def cancel(self, turn: Turn) -> None:
        turn.close()
        turn.remark(Line.LEARN_KEPT if _learned(turn) else Line.OKAY)

    def _settle_doubt(self, turn: Turn, confirmed: bool) -> None:
        doubt, *rest = self.pending
        if confirmed:
            _add(turn, (Mention(doubt.token), *rest))
        elif self.may_be_maker:
            _add(turn, rest)
        else:
            _offer(turn, doubt.rivals, rest)


def _learned(turn: Turn) -> tuple[str, ...]:
    return turn.state.settings.learning or ()


def _as_catalogued(turn: Turn, name: str) -> str:
    known = (token.name for token in turn.state.shelf.catalogue)
    return next((other for other in known if name_key(other) == name_key(name)), name)


def _add(turn: Turn, mentions: Sequence[Mention]) -> None:
    scene = Learning()
    for at, mention in enumerate(mentions):
        learned, name = _learned(turn), mention.token
        if not mention.sure:
            scene = Learning(pending=tuple(mentions[at:]))
            break
        if name_key(name) in map(name_key, learned):
            scene = Learning(runners_up=mention.rivals)
            turn.say(Line.LEARNED_ALREADY, token=name)
        elif len(learned) >= MAX_TOKENS:
            turn.say(Line.LEARN_FULL, most=MAX_TOKENS)
        elif len(name) > MAX_FIELD:
            turn.say(Line.NAME_TOO_LONG, most=MAX_FIELD)
        else:
            turn.remember(learning=(*learned, name))
            turn.say(Line.LEARNED, token=name, count=len(learned) + 1)
            if len(learned) + 1 == BOX_TOKENS:
                turn.say(Line.LEARN_BOXFUL)
            scene = Learning(runners_up=mention.rivals, just_added=True)
    turn.become(scene)
    turn.skip_question = bool(mentions) and not scene.pending


def _offer(turn: Turn, candidates: Sequence[str], rest: Sequence[Mention] = ()) -> None:
    """After a "no": try the next likeliest token, or ask for it again."""
    if fresh := [name for name in candidates if name not in _learned(turn)]:
        turn.become(Learning(pending=(Mention(fresh[0], False, tuple(fresh[1:])), *rest)))
    elif rest:
        turn.say(Line.LEARN_SKIPPED)
        _add(turn, rest)
    else:
        turn.become(Learning())
        Learning().misheard(turn)


def _remove(turn: Turn, names: Sequence[str]) -> None:
    for name in names:
        learned = _learned(turn)
        if name in learned:
            turn.remember(learning=tuple(other for other in learned if other != name))
            turn.say(Line.LEARN_REMOVED, token=name, count=len(learned) - 1)
        else:
            turn.say(Line.LEARN_NOT_THERE, token=name)


def _forget(turn: Turn) -> None:
    turn.remember(learning=None)
    turn.become(Learning())


def _finish(turn: Turn) -> None:
    learned, shelf = _learned(turn), turn.state.shelf
    if len(learned) < LOGO_BOARD_TOKENS:
        turn.say(Line.LEARN_TOO_FEW, count=len(learned), least=LOGO_BOARD_TOKENS)
        return
    taken = {name_key(deck.name) for deck in shelf.decks}
    names = itertools.chain([_DECK_NAME], (f"{_DECK_NAME} {n}" for n in itertools.count(2)))
    name = next(name for name in names if name_key(name) not in taken)
    # Only names are stored; taglines come from the catalogue when calling.
    turn.saves.append(SaveDeck(Deck(name, tuple(map(Token, learned)))))
    known = {token.name: token for token in shelf.catalogue}
    deck = Deck(name, tuple(known.get(token, Token(token)) for token in learned))
    turn.update(shelf=replace(shelf, stored=(*shelf.stored, deck)))
    turn.close()
    turn.remember(learning=None)
    turn.say(Line.LEARN_DONE, deck=name, count=len(learned))
    preferences.adopt_deck(turn, deck)
