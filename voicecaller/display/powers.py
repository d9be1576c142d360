"""Buttons for what the table may change in a game. One that has nothing to act on is off."""

from dataclasses import replace
from functools import partial

from voicecaller.dialogue import seating, tailoring
from voicecaller.dialogue.boards import AssignCard, Deal, DropBoard
from voicecaller.dialogue.choosing_prizes import PlayOn, Prizes, SkipPrize
from voicecaller.dialogue.claiming.scene import contest_under_way
from voicecaller.dialogue.editing import AddToken, ReadDeck, Remove, RenameToken
from voicecaller.dialogue.games import at_the_table
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.length import LastRound, MoreRounds, Rounds, Target
from voicecaller.dialogue.moving_on import MoveOn, next_prize
from voicecaller.dialogue.pardoning import AllowLate, LetOff
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.dialogue.points import DockPoints, GivePoints, SetPoints
from voicecaller.dialogue.renaming import Rename, TakeOver
from voicecaller.dialogue.replaying import ReplayRound
from voicecaller.dialogue.revising import Award, MoveWin, ShareWin, TakeBack
from voicecaller.dialogue.scene import open_scenes
from voicecaller.dialogue.seating import Join, Leave
from voicecaller.dialogue.state import State
from voicecaller.display import choices
from voicecaller.display.buttons import PRINT_CARDS, Button, asking
from voicecaller.display.forms import Number, Numbers, OneOf, RefusedError, Text
from voicecaller.display.naming import alphabetically, sentence, shown
from voicecaller.display.player_fields import check_names, new_name, one_player
from voicecaller.rules import revisions
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.facts import Result
from voicecaller.rules.game import Game
from voicecaller.rules.patterns import LINE, Programme
from voicecaller.rules.tickets import STRIP
from voicecaller.rules.variant import MOST_POINTS, MOST_ROUNDS


def players(state: State, game: Game) -> list[Button]:
    seated = at_the_table(state, game).players
    who = partial(one_player, game=game, players=seated)
    # A colour in use is a name for its player, and those who have left keep theirs.
    taken = (*seated, *game.players, *game.colours.values(), *game.departed)
    away = [player for player in game.departed if player not in (*seated, *game.own_players)]
    has_room = len(seated) + len(game.opponents) < game.variant.most_players

    def join(names: tuple[str, ...]) -> Join:
        if known := seating.leavers_called(state, game, names[0]):
            raise RefusedError(
                f"That could be {known[0]}, who left. Use “Bring a player back”, or another name.",
                field="names",
            )
        return Join(names)

    def rename(source: str, names: tuple[str, ...]) -> Rename:
        """Their own name is free to them, so that its capitals or accents can be put right."""
        check_names(names, game.variant, (each for each in taken if each != source), field="names")
        return Rename(source, names)

    def take_over(source: str, names: tuple[str, ...]) -> TakeOver:
        return TakeOver(source, join(names).names)

    name = new_name("Name", game.variant, (*seated, *game.opponents, *game.colours.values()))
    return [
        asking("add a player", join, name, enabled=has_room),
        asking(
            "rename a player",
            rename,
            who("Player", players=game.people, name="source"),
            new_name("New name", game.variant, taken=()),
        ),
        asking("remove a player", Leave, who("Player"), enabled=len(seated) > 1),
        asking("bring a player back", Join, who("Player", players=away, name="names")),
        asking(
            "hand over to someone new",
            take_over,
            who("Whose place", players=(*seated, *away), name="source"),
            replace(name, label="Who takes it"),
        ),
    ]


def points(game: Game) -> list[Button]:
    player = one_player("Player", game, game.players)
    return [
        asking(words, command, player, Number("number", "Points", least, MOST_POINTS))
        for words, command, least in (
            ("give points", GivePoints, 1),
            ("take points away", DockPoints, 1),
            ("set a score", SetPoints, 0),
        )
    ]


def wins(state: State, game: Game) -> list[Button]:
    verdicts = [each for settled in revisions.open_to_revision(game) for each in settled.verdicts]
    paid = [verdict for verdict in reversed(verdicts) if verdict.result is Result.VALID]
    titles = {each.claim: revisions.prize_of(game, each.claim).title for each in paid}
    win = OneOf("win", "Win", {f"{shown(game, v.player)}: {titles[v.claim]}": v for v in paid})
    prize = OneOf("prizes", "Prize", {sentence(t): (claim,) for claim, t in titles.items()})
    who = partial(one_player, game=game, players=game.players)

    contest = contest_under_way(state)
    being_heard = [c.player for c in contest.claims[:1] if c.player] if contest else []
    late = [verdict.player for verdict in verdicts if verdict.result is Result.LATE]
    late += being_heard * game.follows("late=refuse")
    out = (*game.out, *being_heard * game.follows("false-call=out"))
    return [
        asking(
            "give a win",
            lambda award, players: replace(award, players=players),
            who("Player"),
            OneOf("award", "Prize", _awards(game)),
        ),
        asking(
            "move a win",
            lambda win, players: MoveWin(players, (win.claim,), win.player),
            win,
            who("To"),
        ),
        asking("add a winner", ShareWin, prize, who("Player")),
        asking("take back a win", lambda win: TakeBack((), (win.claim,), win.player), win),
        asking("let a player off", LetOff, who("Player", players=out)),
        asking("allow a late claim", AllowLate, who("Player", players=late)),
        _play_on(game),
    ]


def _awards(game: Game) -> dict[str, Award]:
    """Where a race has several prizes, the place on the board says which."""
    return {
        sentence(prize.title): Award(
            place=Place(prize.ways[0].shape, prize.ways[0].index) if stage.is_race else None,
            full_house=bool(game.race) and not stage.is_race,
        )
        for stage in (game.on_offer if game.in_round else ())
        for prize in stage.prizes
    }


def _play_on(game: Game) -> Button:
    is_won = game.approved or any(each.is_win for each in revisions.open_to_revision(game))
    return Button("play on for more winners", Intent.of(PlayOn()), enabled=bool(is_won))


def prizes(state: State, game: Game) -> list[Button]:
    variant, offered = game.variant, []
    if variant.takes_patterns:
        field = choices.patterns(state, game.layout, game.programme)
        offered.append(asking("choose the prizes", _patterns, field))
    elif variant.prize_names and game.players:
        offered.append(asking("choose the prizes", Prizes, choices.prizes(variant)))
    if not game.players:
        return [*offered, *move_on(game)]
    to_come = () if game.is_over else (*game.on_offer, *game.stages_left)
    stages = {sentence(stage.title): (stage.name,) for stage in to_come}
    skip = asking("skip a prize", SkipPrize, OneOf("prizes", "Prize", stages))
    return [*offered, skip, _play_on(game)]


def _patterns(patterns: Programme) -> tailoring.Pattern:
    names = tuple(pattern.name for pattern in patterns.patterns or (LINE,))
    return tailoring.Pattern(surprise=True) if patterns.is_surprise else tailoring.Pattern(names)


def move_on(game: Game) -> list[Button]:
    """With no players, no verdict brings the next prize."""
    stage = next_prize(game)
    return [Button(f"on to {stage.summary}", Intent.of(MoveOn()))] if stage else []


def rounds(game: Game) -> list[Button]:
    word = game.variant.round_word
    has_had_one = bool(game.round) and not game.is_replaying
    replay = Button(f"play the {word} again", Intent.of(ReplayRound()), enabled=has_had_one)
    if not game.players:
        return [replay]
    target = asking("set the points to win", Target, Number("number", "Points", 1, MOST_POINTS))
    return [
        Button(f"make this the last {word}", Intent.of(LastRound()), enabled=not game.is_over),
        Button(f"one more {word}", Intent.of(MoreRounds())),
        asking(
            f"set the number of {word}s",
            Rounds,
            Number("number", f"{word.capitalize()}s in all", 1, MOST_ROUNDS),
        ),
        *[target] * bool(game.variant.default_target),
        replay,
    ]


def boards(game: Game) -> list[Button]:
    noun, card = game.layout.noun, game.layout.card_noun
    who = partial(one_player, "Player", game)
    anyone, holder = who(game.people), who(game.held_for)
    cards = Numbers("cards", f"{card.capitalize()} number", MOST_CARDS, hint="Or several: 4, 5")
    dealing = partial(asking, enabled=not game.in_round)
    strip = dealing("deal a strip", partial(Deal, number=STRIP), anyone)
    return [
        PRINT_CARDS,
        asking(f"say who has a printed {card}", AssignCard, anyone, cards),
        dealing(f"deal a new {noun}", Deal, anyone),
        dealing(f"deal another {noun}", partial(Deal, another=True), holder),
        *[strip] * game.layout.has_blanks,
        dealing(f"drop a {noun}", DropBoard, holder),
    ]


def deck(state: State, game: Game) -> list[Button]:
    """They wait while a question is open, as a claim would take "remove" for its read-back."""
    if game.variant.fixed_deck:
        return []
    names = alphabetically(game.coming_deck.names)
    editing = partial(asking, enabled=not any(each.is_question for each in open_scenes(state)))

    def new_token(label: str) -> Text:
        return Text("tokens", label, lambda name: (Mention(name),))

    return [
        editing("add a token", AddToken, new_token("Name")),
        editing(
            "rename a token",
            RenameToken,
            OneOf("wrong", "Token", {name: (name,) for name in names}),
            new_token("New name"),
        ),
        editing(
            "remove a token",
            Remove,
            OneOf("tokens", "Token", {name: (Mention(name),) for name in names}),
        ),
        Button("read the deck", Intent.of(ReadDeck()), keeps=True),
    ]
