"""Learning the tokens in a player's own box. Progress lives in the settings, so it is saved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from voicecaller.dialogue import answers, editing, stocking, token_names
from voicecaller.dialogue.choosing_decks import adopt_deck
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.in_hand import variant_in_hand
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Request
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.spelling import Spelling
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.deck import BOX_TOKENS, LOGO_BOARD_TOKENS, MIN_TOKENS, Deck, Token
from voicecaller.rules.variants import LOGO

_RUMMAGING_SECONDS = 20.0

_ADD_TO_BOX = Phrasing("I have {deck}, with {count}. Add to it?")
_ADD_THOSE = Phrasing("That's only {count}. Add to {deck}?")
_READ_THE_REST = Phrasing("Read me the new ones, then say: that's all.")
_SAVE_ANYWAY = Phrasing("That's {count}, and a box has {usual}. Save it anyway?")
_SAVE_AS_THEME = Phrasing("Save it for theme bingo, which has smaller boards?")
_IS_IT_A_TOKEN = Phrasing("Is {token} a token?")
_UNCHANGED = Phrasing("No change to {deck}.")
_PUT_RIGHT = Phrasing("{token} in place of {old}.")


class Learn(Request):
    act = "learn"
    question = "Did you want me to learn your box?"

    def carry_out(self, turn: Turn) -> None:
        begin_learning(turn)


def begin_learning(turn: Turn) -> None:
    box, learned = _box_in_use(turn.state), _learned(turn)
    if learned:
        turn.say(Line.LEARN_RESUMED, count=len(learned), token=learned[-1])
        turn.open(Learning(box if box and learned[: len(box.names)] == box.names else None))
    elif box:
        question = saying(_ADD_TO_BOX, deck=box.name, count=len(box.tokens))
        turn.open(Learning(offer=_Offer(question, Learning(box).take_in_box, _introduce)))
    else:
        _introduce(turn)
        turn.open(Learning())


class _Offer(NamedTuple):
    """A yes-or-no question that another token may answer just as well."""

    question: Say
    if_yes: Callable[[Turn], None]
    if_no: Callable[[Turn], None] = lambda turn: None


@dataclass(frozen=True)
class Learning(Scene):
    topic = Topic.LEARN

    box: Deck | None = None
    """The deck that is being added to. Its names begin the list."""
    count_was_queried: bool = False
    offer: _Offer | None = None
    pending: tuple[Mention, ...] = ()
    """Heard but not yet added, because the first of them is in doubt."""
    doubt: Phrasing = Line.WAS_THAT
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
        if self.offer:
            turn.tell(self.offer.question)
        elif self.pending:
            turn.say(self.doubt, token=self.pending[0].token)
        else:
            turn.remark(Line.LEARN_NEXT)

    def hear(self, turn: Turn, command: Command) -> bool:
        match command:
            case answers.Tokens() | editing.AddToken():
                self._take_tokens(turn, command)
            case answers.Yes() | answers.No():
                self._take_answer(turn, isinstance(command, answers.Yes))
            case editing.RenameToken():
                self._rename(turn, command.wrong[0], command.tokens[0].token)
            case answers.Done() | answers.Ready(assent=False):
                self._finish(turn)
            case answers.ReadBack() | editing.ReadDeck():
                learned = _learned(turn)
                turn.say(Line.SO_FAR if learned else Line.NONE_SO_FAR, tokens=learned)
            case _:
                return isinstance(command, Learn)
        return True

    def take_text(self, turn: Turn, text: str) -> bool:
        if names := token_names.names_in(text, turn.state.shelf.catalogue):
            self._add(turn, list(map(Mention, names)))
        return bool(names)

    def take_leftover(self, turn: Turn, text: str) -> bool:
        if name := token_names.possible_name(text):
            turn.become(replace(self._calm, pending=(Mention(name),), doubt=_IS_IT_A_TOKEN))
        return name is not None

    def take_back(self, turn: Turn) -> bool:
        return self.remove(turn, (), None)

    def remove(self, turn: Turn, tokens: tuple[str, ...], number: int | None) -> bool:
        if not (learned := _learned(turn)):
            turn.say(Line.NONE_SO_FAR)
        else:
            _remove(turn, tokens, len(learned) if number is None else number)
        turn.become(self._calm)
        return True

    def start_over(self, turn: Turn, is_local: bool) -> bool:
        confirm(turn, saying(Line.CONFIRM_FORGET, count=len(_learned(turn))), _forget)
        return True

    def count(self, turn: Turn) -> bool:
        turn.say(Line.LEARN_COUNT, count=len(_learned(turn)))
        return True

    def spell(self, turn: Turn, players: tuple[str, ...]) -> bool:
        turn.become(self._calm)
        turn.open(Spelling(lambda turn, name: self._add(turn, [Mention(name)])))
        return True

    def misheard(self, turn: Turn) -> None:
        """A typed line was not misheard: it was not meant as a token."""
        is_asking = bool(self.pending or self.offer)
        if not turn.state.by_hand:
            turn.remark(Line.SORRY if is_asking else Line.LEARN_MISSED)
            turn.skip_question = not is_asking

    def cancel(self, turn: Turn) -> None:
        if self.pending:
            turn.become(self._calm)
            return
        turn.close()
        if self.box and _learned(turn) == self.box.names:
            turn.remember(learning=None)
        turn.remark(Line.LEARN_KEPT if _learned(turn) else Line.OKAY)

    def take_in_box(self, turn: Turn) -> None:
        """Put the box's own names before any that have been read out, and go on from there."""
        assert self.box is not None
        new = [name for name in _learned(turn) if not token_names.find(name, self.box.tokens)]
        was_finished = bool(_learned(turn))
        turn.remember(learning=(*self.box.names, *new))
        turn.become(self)
        if was_finished:
            self._finish(turn)
        else:
            turn.say(_READ_THE_REST)
            turn.skip_question = True

    @property
    def _calm(self) -> "Learning":
        """With no question open."""
        return Learning(self.box, self.count_was_queried)

    def _take_tokens(self, turn: Turn, heard: answers.Tokens | editing.AddToken) -> None:
        is_read_out = isinstance(heard, answers.Tokens)
        if isinstance(heard, answers.Tokens) and (heard.wrong or heard.corrects):
            _remove(turn, heard.wrong or (_learned(turn)[-1:] if self.just_added else ()))
        elif is_read_out and turn.spoken_to and len(heard.tokens) == 2:
            # Speech has no commas, and the first may be only the maker, as in "Cadbury Roses".
            turn.become(replace(self._calm, pending=heard.tokens, doubt=Line.LEARN_ON_ITS_OWN))
            return
        self._add(turn, heard.tokens)

    def _take_answer(self, turn: Turn, is_yes: bool) -> None:
        if self.offer:
            turn.become(self._calm)
            (self.offer.if_yes if is_yes else self.offer.if_no)(turn)
        elif self.pending:
            self._settle_doubt(turn, is_yes)
        elif not (is_yes or turn.to_do):  # In "no, remove Twix" the rest says what is wrong.
            _remove(turn, _learned(turn)[-1:] if self.just_added else ())
            self._try_instead(turn, self.runners_up)

    def _settle_doubt(self, turn: Turn, confirmed: bool) -> None:
        doubt, *rest = self.pending
        if confirmed:
            self._add(turn, (Mention(doubt.token), *rest))
        elif self.doubt is Line.WAS_THAT:
            self._try_instead(turn, doubt.rivals, rest)
        else:
            self._add(turn, rest)

    def _add(self, turn: Turn, mentions: Sequence[Mention]) -> None:
        scene = self._calm
        for at, mention in enumerate(mentions):
            if not mention.sure:
                scene = replace(self._calm, pending=tuple(mentions[at:]))
                break
            learned, name = _learned(turn), _as_catalogued(turn, mention.token)
            is_new = editing.is_fit_to_add(turn, name, tuple(map(Token, learned)))
            scene = replace(self._calm, runners_up=mention.rivals, just_added=is_new)
            if is_new:
                turn.remember(learning=(*learned, name))
                turn.say(Line.LEARNED, token=name, count=len(learned) + 1)
            if is_new and len(learned) + 1 == BOX_TOKENS:
                turn.say(Line.LEARN_BOXFUL)
        turn.become(scene)
        turn.skip_question = bool(mentions) and not (scene.pending or turn.to_do)

    def _try_instead(self, turn: Turn, rivals: Sequence[str], rest: Sequence[Mention] = ()) -> None:
        """After a "no": try the next likeliest token, or ask for it again."""
        if fresh := [name for name in rivals if name not in _learned(turn)]:
            pending = (Mention(fresh[0], False, tuple(fresh[1:])), *rest)
            turn.become(replace(self._calm, pending=pending))
        elif rest:
            turn.say(Line.LEARN_SKIPPED)
            self._add(turn, rest)
        else:
            turn.become(self._calm)
            self._calm.misheard(turn)

    def _rename(self, turn: Turn, wrong: str, right: str) -> None:
        tokens, name = tuple(map(Token, _learned(turn))), _as_catalogued(turn, right)
        for old in editing.picked(turn, tokens, (wrong,)):
            if editing.is_fit_to_add(turn, name, tuple(t for t in tokens if t != old)):
                turn.remember(learning=tuple(name if t == old else t.name for t in tokens))
                turn.say(_PUT_RIGHT, token=name, old=old.name)
        turn.become(self._calm)

    def _finish(self, turn: Turn) -> None:
        count, box = len(_learned(turn)), _box_in_use(turn.state)
        is_for_a_theme = (variant := variant_in_hand(turn.state)) and variant.is_theme
        if is_for_a_theme and count >= MIN_TOKENS:
            self._save(turn)
        elif 0 < count < LOGO_BOARD_TOKENS and box and not (self.box or self.offer):
            question = saying(_ADD_THOSE, count=count, deck=box.name)
            offer = _Offer(question, Learning(box).take_in_box, self._offer_as_theme)
            turn.become(replace(self._calm, offer=offer))
        elif count < LOGO_BOARD_TOKENS:
            least = MIN_TOKENS if is_for_a_theme else LOGO_BOARD_TOKENS
            turn.say(Line.LEARN_TOO_FEW, count=count, least=least)
            turn.become(self._calm)
            self._offer_as_theme(turn)
        elif count != BOX_TOKENS and not (self.count_was_queried or self.box):
            question = saying(_SAVE_ANYWAY, count=count, usual=BOX_TOKENS)
            turn.become(Learning(count_was_queried=True, offer=_Offer(question, self._save)))
        else:
            self._save(turn)

    def _offer_as_theme(self, turn: Turn) -> None:
        """Too few for Logo Bingo may be plenty for a theme, unless it is Logo that is set up."""
        if len(_learned(turn)) >= MIN_TOKENS and variant_in_hand(turn.state) is not LOGO:
            turn.become(replace(self._calm, offer=_Offer(saying(_SAVE_AS_THEME), self._save)))

    def _save(self, turn: Turn) -> None:
        shelf, own = turn.state.shelf, self.box.tokens if self.box else ()
        known = {token.name: token for token in (*shelf.catalogue, *own)}
        tokens = tuple(known.get(name, Token(name)) for name in _learned(turn))
        turn.close()
        turn.remember(learning=None)
        if self.box is None:
            deck = Deck(stocking.own_name(shelf), tokens)
            stocking.save(turn, deck)
            turn.say(Line.LEARN_DONE, deck=deck.name, count=len(tokens))
            adopt_deck(turn, deck, variant_in_hand(turn.state))
        elif tokens == own:
            turn.say(_UNCHANGED, deck=self.box.name)
        else:
            editing.revise(turn, self.box, tokens)


def _box_in_use(state: State) -> Deck | None:
    deck = state.deck_for(LOGO)
    is_learned = deck in state.shelf.stored and deck.name.startswith(stocking.BOX_NAME)
    return deck if is_learned else None


def _introduce(turn: Turn) -> None:
    turn.say(Line.LEARN_INTRO)
    turn.skip_question = True


def _learned(turn: Turn) -> tuple[str, ...]:
    return turn.state.settings.learning or ()


def _as_catalogued(turn: Turn, name: str) -> str:
    known = token_names.find(name, turn.state.shelf.catalogue)
    return known.name if known else name


def _remove(turn: Turn, names: tuple[str, ...], number: int | None = None) -> None:
    for token in editing.picked(turn, tuple(map(Token, _learned(turn))), names, number):
        turn.remember(learning=tuple(name for name in _learned(turn) if name != token.name))
        turn.say(Line.LEARN_REMOVED, token=token.name, count=len(_learned(turn)))


def _forget(turn: Turn) -> None:
    turn.remember(learning=None)
    turn.become(Learning())
