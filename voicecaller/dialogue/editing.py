"""Changing the deck in use, a token at a time, and taking a change back."""

from dataclasses import dataclass, replace

from voicecaller.dialogue import games, scoring, stocking
from voicecaller.dialogue.command import Cost
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.in_hand import deck_in_hand, likely_variant
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.request import Gathering, Request
from voicecaller.dialogue.state import DeckEdit, State
from voicecaller.dialogue.token_names import find
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.deck import MAX_FIELD, MAX_TOKENS, MIN_TOKENS, Deck, Token
from voicecaller.rules.facts import DeckChanged
from voicecaller.rules.game import Game
from voicecaller.words import name_key

_NO_DECK = Phrasing("{title} has numbers, and no deck of tokens.")
_DECK = Phrasing("{deck:^} has {count}: {tokens:list}.", "{tokens:list}.")
_ADDED = Phrasing("{tokens:and} added")
_REMOVED = Phrasing("{tokens:and} removed")
_RENAMED = Phrasing("{old} is now {new}")
_EDITED = Phrasing("{change}. {deck:^} has {count}.", "{change}.")
_COPIED = Phrasing("{change}. I've made your own copy, {deck}, with {count}.")
_FROM_NEXT_ROUND = Phrasing("That's from the next {word}.", "From the next {word}.")
_REPRINT = Phrasing("Print new cards before the next game, as the old ones won't match.")
_WHICH_TOKEN = Phrasing("To take a token out, say: remove, and its name.")
_NO_SUCH_PLACE = Phrasing("There's no number {number}: I have {count}.")
_FULL = Phrasing("A deck holds {most} at most.")
_TOO_FEW = Phrasing("That would leave {count}, and a board needs {least}.")
_NOT_A_NAME = Phrasing("That can't be a token's name.")
_CONFIRM_UNDO = Phrasing("Undo the change to {deck}: {change}?")
_REMOVE_THAT = Phrasing("Did you want to remove {tokens:and}?")


@dataclass(frozen=True)
class AboutADeck(Request):
    """The one that it names, or else the one in use."""

    takes_new_tokens = True

    deck: str | None = None

    def carry_out(self, turn: Turn) -> None:
        deck, variant = deck_in_hand(turn.state), likely_variant(turn.state)
        if self.deck not in (None, deck.name):
            self.apply_to(turn, turn.state.shelf.deck(self.deck))
        elif not variant.takes_a_deck:
            turn.say(_NO_DECK, title=variant.title)
        else:
            self.apply_to(turn, deck)

    def apply_to(self, turn: Turn, deck: Deck) -> None:
        raise NotImplementedError


class ReadDeck(AboutADeck):
    act = "read_deck"
    question = "Did you want to hear the deck?"
    alike = ("read_back",)
    cost = Cost.NONE
    is_aside = True

    def apply_to(self, turn: Turn, deck: Deck) -> None:
        turn.say(_DECK, deck=deck.name, count=len(deck.tokens), tokens=deck.names)


@dataclass(frozen=True)
class AddToken(AboutADeck):
    act = "add_token"
    cost = Cost.DEAR
    question = "Did you want to add {tokens:and} to the deck?"
    opposite = ("remove",)
    needs = ("tokens",)

    tokens: tuple[Mention, ...] = ()

    def apply_to(self, turn: Turn, deck: Deck) -> None:
        tokens = deck.tokens
        for mention in self.tokens:
            if token := _newcomer(turn, mention.token, tokens):
                tokens = (*tokens, token)
        revise(turn, deck, tokens)


@dataclass(frozen=True)
class Remove(AboutADeck):
    """By name or by place. From a list that is being read out, with neither, the last."""

    act = "remove"
    cost = Cost.DEAR
    opposite = ("add_token",)

    tokens: tuple[Mention, ...] = ()
    number: int | None = None

    @property
    def token_names(self) -> tuple[str, ...]:
        return tuple(mention.token for mention in self.tokens)

    def guess(self) -> Say:
        unnamed = f"number {self.number}" if self.number else "the last one"
        return saying(_REMOVE_THAT, tokens=self.token_names or [unnamed])

    def within(self, turn: Turn, scene: Gathering) -> bool:
        return scene.remove(turn, self.token_names, self.number)

    def apply_to(self, turn: Turn, deck: Deck) -> None:
        if self.tokens or self.number is not None:
            gone = picked(turn, deck.tokens, self.token_names, self.number)
            revise(turn, deck, tuple(token for token in deck.tokens if token not in gone))
        else:
            turn.remark(_WHICH_TOKEN)


@dataclass(frozen=True)
class RenameToken(AboutADeck):
    act = "rename_token"
    cost = Cost.DEAR
    question = "Did you want to change {wrong:and} to {tokens:and}?"
    needs = ("tokens", "wrong")

    tokens: tuple[Mention, ...] = ()
    wrong: tuple[str, ...] = ()

    def apply_to(self, turn: Turn, deck: Deck) -> None:
        tokens = deck.tokens
        for wrong, mention in zip(self.wrong, self.tokens, strict=False):
            for old in picked(turn, tokens, (wrong,)):
                others = tuple(token for token in tokens if token != old)
                new = _newcomer(turn, mention.token, others)
                if new and new.name == old.name:
                    turn.say(Line.LEARNED_ALREADY, token=old.name)
                elif new:
                    own = stocking.households_own(turn.state.shelf, old)
                    new = replace(
                        new, tagline=own.tagline or new.tagline, aliases=own.aliases or new.aliases
                    )
                    new = replace(new, sound=old.sound)
                    tokens = tuple(new if token == old else token for token in tokens)
        revise(turn, deck, tokens)


def picked(
    turn: Turn, tokens: tuple[Token, ...], names: tuple[str, ...], number: int | None = None
) -> list[Token]:
    """Those with these names, or else the one in that place. The caller says which it lacks."""
    if number is not None and not names:
        if not 1 <= number <= len(tokens):
            turn.say(_NO_SUCH_PLACE, number=number, count=len(tokens))
            return []
        return [tokens[number - 1]]
    found = {name: find(name, tokens) for name in names}
    for name in (name for name, token in found.items() if token is None):
        turn.say(Line.LEARN_NOT_THERE, token=name)
    return [token for token in found.values() if token]


def is_fit_to_add(turn: Turn, name: str, tokens: tuple[Token, ...]) -> bool:
    """If not, the caller says why."""
    if len(name) > MAX_FIELD:
        turn.say(Line.NAME_TOO_LONG, most=MAX_FIELD)
    elif not (name_key(name) and name.isprintable()):
        turn.say(_NOT_A_NAME)
    elif twin := find(name, tokens):
        turn.say(Line.LEARNED_ALREADY, token=twin.name)
    elif len(tokens) >= MAX_TOKENS:
        turn.say(_FULL, most=MAX_TOKENS)
    else:
        return True
    return False


def revise(turn: Turn, deck: Deck, tokens: tuple[Token, ...]) -> None:
    """Give a deck these tokens, in a copy if it is not the household's own, and say so."""
    state, game = turn.state, turn.state.game
    if tuple(token.name for token in tokens) == deck.names:
        return
    if len(tokens) < (least := _fewest_tokens(state, deck)):
        turn.say(_TOO_FEW, count=len(tokens), least=least)
        return
    edited = Deck(stocking.own_name(state.shelf, deck), tokens)
    line = _EDITED if stocking.is_stored(state.shelf, deck) else _COPIED
    turn.say(line, change=_change(deck, edited), deck=edited.name, count=len(tokens))
    stocking.save(turn, edited)
    stocking.use_instead(turn, deck, edited)
    if game is None or game.coming_deck != deck:
        latest = game.changes[-1:] if game else ()
        turn.update(deck_edits=(*state.deck_edits, DeckEdit(deck, edited, latest)))
        return
    turn.record(DeckChanged(edited))
    scoring.report_new_boards(turn, game)
    if game.in_round:
        turn.say(_FROM_NEXT_ROUND, word=game.variant.round_word)
    if game.cards and deck == game.setup.deck:
        turn.say(_REPRINT)


def take_back(turn: Turn) -> bool:
    """Offer to undo an edit that no game has a fact for. False unless it is the latest change."""
    edits, game = turn.state.deck_edits, turn.state.game
    if not edits:
        return False
    before, after, game_changes = edits[-1]
    is_in_play = game is not None and game.coming_deck == after
    if game and (game.changes[-1:] != game_changes or (is_in_play and game.has_begun)):
        return False

    def undo(turn: Turn) -> None:
        turn.update(deck_edits=edits[:-1])
        turn.say(Line.UNDONE)
        _restore(turn, after, before)
        if is_in_play:
            games.rearrange(turn, deck=before)

    confirm(turn, saying(_CONFIRM_UNDO, deck=after.name, change=_change(before, after)), undo)
    return True


def follow_game(turn: Turn, before: Game) -> None:
    """After a game's own undo, keep the stored deck in step with it."""
    if before.coming_deck != turn.game.coming_deck:
        _restore(turn, before.coming_deck, turn.game.coming_deck)


def _restore(turn: Turn, edited: Deck, original: Deck) -> None:
    """A copy stays on the shelf, as it was before the edit, and the next edit takes it up."""
    if stocking.is_stored(turn.state.shelf, edited):
        stocking.save(turn, Deck(edited.name, original.tokens))
    stocking.use_instead(turn, edited, original)


def _newcomer(turn: Turn, name: str, tokens: tuple[Token, ...]) -> Token | None:
    if not is_fit_to_add(turn, name, tokens):
        return None
    known = find(name, turn.state.shelf.catalogue)
    if known is None or name_key(known.name) != name_key(name):
        return Token(name)
    return replace(known, aliases=tuple(each for each in known.aliases if not find(each, tokens)))


def _fewest_tokens(state: State, deck: Deck) -> int:
    if deck != deck_in_hand(state):
        return MIN_TOKENS
    return max(MIN_TOKENS, likely_variant(state).fewest_tokens(is_set_up=state.game is not None))


def _change(before: Deck, after: Deck) -> Say:
    gone = [name for name in before.names if name not in after.names]
    new = [name for name in after.names if name not in before.names]
    if len(gone) == len(new) == 1:
        return saying(_RENAMED, old=gone[0], new=new[0])
    return saying(_ADDED if new else _REMOVED, tokens=new or gone)
