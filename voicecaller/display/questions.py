"""What the caller is waiting for, with a button for each answer that it could take."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from voicecaller.dialogue import games
from voicecaller.dialogue.answers import (
    Card,
    CarryOn,
    ClaimType,
    Done,
    DontKnow,
    MeToo,
    No,
    Players,
    ReadBack,
    Ready,
    Tokens,
    Yes,
)
from voicecaller.dialogue.boards import Deal, Dictate
from voicecaller.dialogue.claiming import progress
from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.contest import Contest
from voicecaller.dialogue.claiming.scene import Claiming
from voicecaller.dialogue.dictation import Dictation
from voicecaller.dialogue.editing import Remove
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.ending import GoBack, Restart
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.helping import Cancel
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.length import Rounds, Target
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words, way_name
from voicecaller.dialogue.pardoning import LetOff
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.dialogue.revising import Award
from voicecaller.dialogue.scene import Paused, Scene
from voicecaller.dialogue.seat import Seat
from voicecaller.dialogue.setup import PlayAgain, PlayerCount, SettingUp, Start
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.tailoring import JustCall, Opponents
from voicecaller.dialogue.turn import Turn
from voicecaller.display import powers
from voicecaller.display.buttons import PRINT_CARDS, Button, asking, setting_up
from voicecaller.display.forms import Numbers
from voicecaller.display.naming import in_order, points, shown
from voicecaller.display.player_fields import new_name
from voicecaller.language.wording import written
from voicecaller.rules.board import Shape
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.claims import points as points_for
from voicecaller.rules.game import Game
from voicecaller.rules.variants import VARIANTS

_YES = Button("yes", Intent.of(Yes()))
_NO = Button("no", Intent.of(No()))
_CANCEL = Button("cancel", Intent.of(Cancel()))
_ME_TOO = Button("me too", Intent.of(MeToo(me_too=True)), is_for_seat=True)
_DONE = Button("that's all", Intent.of(Done()))
_REMOVE = Button("remove that", Intent.of(Remove()))
_ALONE = Button("I'm on my own", Intent.of(Opponents(alone=True)))
_JUST_CALL = Button("just call", Intent.of(JustCall()))
_MOST_DEALS = 4
_COUNTS = {"one player": 1, "two players": 2, "three players": 3, "four players": 4}
_FOR_THE_EYE = {
    Line.WHO: "Who called?",
    Line.READ_THEM: "Pick your squares, {player}",
    Line.READ_OR_QUICK: "Pick your squares, {player}",
    Line.READ_ALL: "Pick all {size} squares, {player}",
    Line.READ_ROW: "Pick the new row, {player}",
    Line.WHICH_GAME: "Which game?",
    Line.WHICH_COLOURS: "Who is playing?",
    Line.WHICH_NAMES: "Who is playing?",
}


@dataclass(frozen=True)
class Picking:
    """Several squares are picked, and then sent together."""

    claim: str
    """Whose picks they are, and for what. The page keeps each claim's apart."""
    tokens: tuple[str, ...]
    """The whole deck, called or not: a claim by button is checked like any other."""
    labels: tuple[str, ...]
    has_free_space: bool

    def button(self, picked: Iterable[int]) -> Button | None:
        """What sending these places among the tokens means. The free space comes after them."""
        labels = (*self.labels, *["free"] * self.has_free_space)
        places = list(dict.fromkeys(picked))
        if not places or not all(0 <= place < len(labels) for place in places):
            return None
        tokens = tuple(Mention(self.tokens[at]) for at in places if at < len(self.tokens))
        intent = Intent.of(Tokens(tokens=tokens, free_space=len(tokens) < len(places)))
        return Button(", ".join(labels[place] for place in places), intent)


@dataclass(frozen=True)
class Offer:
    """A question, as the page puts it."""

    prompt: str = ""
    answers: tuple[Button, ...] = ()
    picking: Picking | None = None
    form: Button | None = None
    """Its fields are laid out with the answers."""
    whose: str | None = None
    """The one player whose own screen shows the picking and the form."""

    @property
    def wording(self) -> tuple[str, ...]:
        return (self.prompt, *(answer.id for answer in self.answers))

    def put_to(self, player: str | None) -> "Offer":
        """Other players' own screens keep their boards in sight, and offer only Me too."""
        answers = (a if a is _ME_TOO else a.put_to(player) for a in self.answers)
        form = self.form and self.form.put_to(player)
        return replace(self, answers=tuple(answers), form=form, whose=player)

    def put_to_the_host(self) -> "Offer":
        return replace(self, answers=tuple(replace(a, is_for_table=True) for a in self.answers))


def question(state: State) -> Offer:
    scene, game = current_scene(state), state.game
    if not scene.is_question:
        return _at_rest(state, scene)
    asked = Offer(_prompt(state, scene))
    match scene:
        case SettingUp():
            return _setting_up(asked, state, scene)
        case Claiming(contest) if game:
            return _claiming(asked, game, scene.topic, contest)
        case Dictation(player) if game and scene.topic is Topic.DICTATION:
            picking = _picking(game, "dictation", player, sum(map(len, scene.rows)))
            return replace(asked, answers=(_REMOVE, _CANCEL), picking=picking).put_to(player)
        case Dictation(player) if not scene.pending:
            again = _rows_again(len(scene.rows))
            return replace(asked, answers=(_YES, _NO, *again, _CANCEL)).put_to(player)
    match scene.topic:
        case Topic.WHOSE:
            seated = scene.expectation(state).players
            named = _it_was_me(game, seated) if game else map(_player, seated)
            # It may finish one of the host's commands.
            answers = (*(replace(each, is_for_seat=False) for each in named), _CANCEL)
        case Topic.LEARN:
            answers = (_REMOVE, Button("read them back", Intent.of(ReadBack())), _DONE)
        case Topic.SPELL:
            answers = (_DONE, _CANCEL)
        case Topic.CONFIRM:
            answers = (_YES, _NO, _CANCEL)
        case _:
            answers = (_YES, _NO)
    return replace(asked, answers=answers)


def _prompt(state: State, scene: Scene) -> str:
    """The question in the caller's own words, asked in a turn that is then dropped."""
    turn = Turn(state)
    scene.ask(turn)
    says = [effect for effect in turn.effects if isinstance(effect, Say)]
    return " ".join(
        _FOR_THE_EYE[say.line].format_map(say.values) if say.line in _FOR_THE_EYE else written(say)
        for say in says
    )


def _at_rest(state: State, scene: Scene) -> Offer:
    topic = scene.topic
    if isinstance(scene, Paused) and scene.for_shout:
        onward = (
            Button("carry on", Intent.of(CarryOn())),
            *(powers.move_on(state.game) if state.game else ()),
            Button("new game", Intent.of(Restart())),
        )
        return Offer("Bingo! Check it, and then:", onward)
    if topic is Topic.NEXT_ROUND and state.game:
        ready = Button("ready", Intent.of(Ready()), primary=True)
        needs_cards = len(state.game.people) > _MOST_DEALS and not state.game.has_begun
        return Offer("Ready?", (ready, *[PRINT_CARDS] * needs_cards, *_deals(state.game)))
    if topic not in (Topic.IDLE, Topic.LOBBY):
        return Offer()
    answers = [setting_up("let's play bingo", primary=True)]
    if state.earlier_games:
        answers.append(Button("carry on the saved game", Intent.of(GoBack())))
    if state.last_finished:
        answers.append(Button("play again", Intent.of(PlayAgain())))
    return Offer("Start a game", tuple(answers))


def _deals(game: Game) -> list[Button]:
    """One that has been used stays in its place, or its neighbour would slide under the finger."""
    noun = game.layout.noun
    each = [
        Button(
            f"deal {player} a {noun}",
            Intent.of(Deal(players=(player,))),
            enabled=player not in game.boards,
            whose=player,
            is_only_own=len(game.people) > _MOST_DEALS,
        )
        for player in game.people
    ]
    everyone = Button(
        f"deal everyone a {noun}",
        Intent.of(Deal(everyone=True)),
        enabled=not game.held_for,
        is_for_table=True,
    )
    return [
        *[everyone] * (len(each) > 1),
        *[Button(f"dictate a {noun}", Intent.of(Dictate()))] * bool(each),
        *each,
    ]


def _setting_up(asked: Offer, state: State, scene: SettingUp) -> Offer:
    variant, answers = scene.plan.variant, []
    if variant is None:
        answers = [Button(v.title, Intent.of(Start(game=v.name))) for v in VARIANTS.values()]
        answers.append(setting_up("all the choices"))
    elif scene.topic is Topic.LENGTH:
        word, target = variant.round_word, variant.default_target
        answers = [
            Button(f"one {word}", Intent.of(Rounds(number=1))),
            Button(f"five {word}s", Intent.of(Rounds(number=5))),
            Button(f"ten {word}s", Intent.of(Rounds(number=10))),
            Button(f"{target} points", Intent.of(Target(number=target))),
        ]
    elif scene.plan.lacks_speaker:
        name = new_name("Your name", variant, scene.plan.roster.players)
        asked = replace(asked, form=asking("that's me", Seat, name))
        answers = [replace(_DONE, label="No name")]
    else:
        answers = [setting_up("type the names", primary=True)]
        answers += [
            Button(words, Intent.of(PlayerCount(number=count)))
            for words, count in _COUNTS.items()
            if variant.fewest_players <= count + scene.plan.opponents <= variant.most_players
        ]
        answers += [_ALONE, _JUST_CALL]
        if games.household(state).players:
            answers.append(Button("same players", Intent.of(PlayAgain(same_players=True))))
    return replace(asked, answers=(*answers, _CANCEL))


def _claiming(asked: Offer, game: Game, topic: Topic, contest: Contest) -> Offer:
    put = contest.question
    if topic is Topic.OTHERS:
        won = {winner.claim.player for winner in contest.winners}
        others = (player for player in game.still_in if player not in won)
        return replace(asked, answers=(_NO, *_it_was_me(game, others)))
    claim = contest.claims[0]
    if put and (put.if_yes or put.say.line is Line.OFFER_COIN):
        offer = replace(asked, answers=(_YES, _NO, _CANCEL))
        if topic is Topic.FIRST:
            return offer
        if topic is Topic.PLAYER and put.if_yes:
            return replace(asked, answers=(_YES.put_to(put.if_yes.player), _NO, _CANCEL))
        if put.is_challenge and claim.player and game.follows("false-call=out"):
            let_off = Button("let them off", Intent.of(LetOff((claim.player,))), is_for_table=True)
            offer = replace(offer, answers=(*offer.answers, let_off))
        return offer.put_to_the_host() if game.follows("check=host") else offer.put_to(claim.player)
    number = Numbers("cards", f"Or {game.layout.card_noun} number", MOST_CARDS)
    card = replace(asking(f"check {game.layout.card_noun}", Card, number), keeps=False)
    match topic:
        case Topic.FIRST:
            racing = progress.rivals(game, contest)
            rivals = _players(game, (player for player in game.players if player in racing))
            return replace(asked, answers=(*rivals, Button("don't know", Intent.of(DontKnow()))))
        case Topic.CLAIM_TYPE:
            places = _places(game)
            return Offer(asked.prompt, (*places, _ME_TOO, _CANCEL), form=card).put_to(claim.player)
        case Topic.READBACK:
            tries = sum(verdict.player == claim.player for verdict in game.verdicts)
            picking = _picking(game, claim.player, claim.stage.is_race, len(game.called), tries)
            is_long = put is not None and put.say.line is Line.READ_OR_QUICK
            answers = (_ME_TOO, _CANCEL, *[_give_the_win(game, claim)] * is_long)
            return Offer(asked.prompt, answers, picking, card).put_to(claim.player)
    claims = (*contest.claims, *(winner.claim for winner in contest.winners))
    known = {other.player for other in claims if other.stage == claim.stage}
    unknown = (player for player in game.still_in if player not in known)
    form = card if game.given or game.holder_of(1) else None  # A card may say whose it is.
    return replace(asked, answers=(*_it_was_me(game, unknown), _CANCEL), form=form)


def _give_the_win(game: Game, claim: Claim) -> Button:
    prize = claim.prize(game) or claim.stage.prizes[0]
    label = f"Give the win: {points(points_for(game, prize, claim.names))}"
    award = Award(players=(claim.player or "",), full_house=prize.is_whole_board)
    return Button("give the win", Intent.of(award), label, is_for_table=True)


def _player(player: str) -> Button:
    return Button(player, Intent.of(Players(players=(player,))))


def _players(game: Game, players: Iterable[str]) -> list[Button]:
    return [
        replace(_player(player), label=shown(game, player), colour=game.colours.get(player))
        for player in in_order(game, players)
        if player not in game.opponents
    ]


def _it_was_me(game: Game, players: Iterable[str]) -> list[Button]:
    return [button.put_to(button.words) for button in _players(game, players)]


def _places(game: Game) -> list[Button]:
    layout = game.layout
    lines = layout.rows + layout.columns
    places = {way_name(way, layout) or "": Place(way.shape, way.index) for way in lines}
    places |= {"diagonal": Place(Shape.DIAGONAL), "four corners": Place(Shape.CORNERS)}
    return [Button(words, Intent.of(ClaimType(place=place))) for words, place in places.items()]


def _rows_again(count: int) -> list[Button]:
    return [
        Button(f"row {in_words(at + 1)} again", Intent.of(ClaimType(place=Place(Shape.ROW, at))))
        for at in range(count)
    ]


def _picking(game: Game, *claim: object) -> Picking:
    names = game.deck.names
    labels = tuple(map(game.variant.short_name, names))
    return Picking(
        repr((game.round, game.replays, *claim)), names, labels, game.layout.has_free_centre
    )
