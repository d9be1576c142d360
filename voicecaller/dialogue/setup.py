"""Setting up a game: asking for whatever is missing of which one, who and for how long."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from voicecaller.dialogue import games, membership
from voicecaller.dialogue.answers import CarryOn, Done, No, Ready, Yes
from voicecaller.dialogue.command import AWAKE, Command
from voicecaller.dialogue.confirming import confirm
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.ending import GoBack
from voicecaller.dialogue.expectation import SETTING_UP, Expectation, Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import roll_call
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.plan import Detail, Plan
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.seat import Seat, spell_a_name
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.game import Game
from voicecaller.rules.players import numbered
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import THEME, VARIANTS

_PUT_ASIDE = Phrasing("We're in a game of {title}. Put it aside and start a new one?")


@dataclass(frozen=True)
class Start(Detail):
    act = "start"
    topics = frozenset(Topic)
    expected = {Topic.IDLE: 3, Topic.LOBBY: 20, Topic.GAME: 60}
    dear_in = (Topic.IDLE, Topic.PLAY)
    question = "Did you want a game of bingo?"
    alike = ("play_again",)
    answers_itself = True

    game: str | None = None
    deck: str | None = None
    stranger: bool = False
    """It named a game that there is not."""

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        shelf = turn.state.shelf
        if self.stranger:
            turn.say(
                Line.NO_SUCH_GAME, themes=[d.name for d in shelf.decks if d is not shelf.builtin]
            )
        if self.game or self.deck:
            plan = plan.playing(VARIANTS[self.game] if self.game else plan.variant or THEME)
        return replace(plan, deck=shelf.deck(self.deck)) if self.deck else plan

    def carry_out(self, turn: Turn) -> None:
        start(turn, self)

    def is_for(self, game: Game) -> bool:
        """Whether it names no other."""
        return self.game in (None, game.variant.name) and self.deck in (None, game.deck.name)


@dataclass(frozen=True)
class PlayAgain(Detail):
    """The last game's players, length and boards, with the rules and deck as they now are."""

    act = "play_again"
    dear_in = (Topic.PLAY,)
    question = "Did you want to play again?"
    alike = ("start", "yes")
    answers_itself = True

    same_players: bool = False

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        household = games.household(turn.state)
        if not household.players:
            turn.say(Line.NO_HOUSEHOLD)
            return plan
        group = turn.state.settings.household_group
        return replace(plan, roster=household, head_count=None, is_inherited=False, group=group)

    def carry_out(self, turn: Turn) -> None:
        last, household = turn.state.last_finished, games.household(turn.state)
        if turn.state.is_playing:
            start(turn, Start(turn.game.variant.name), self)
        elif turn.state.game:
            games.start_another(turn)
        elif last and (not self.same_players or last.people == household.players):
            turn.update(game=last)
            games.start(turn, last.variant, games.plan_like(last))
        else:
            begin(turn, *[self] * self.same_players)


@dataclass(frozen=True)
class PlayerCount(Detail):
    act = "player_count"
    topics = AWAKE & SETTING_UP
    needs = ("number",)

    number: int | None = None

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        return replace(plan, head_count=self.number)

    def carry_out(self, turn: Turn) -> None:
        start(turn, self)


def start(turn: Turn, *details: Detail) -> None:
    """The next family may well find that the last one walked away from a game."""
    if not turn.state.is_playing:
        begin(turn, *details)
    elif turn.game.has_begun or turn.game.held_for:
        offer_new_game(turn, lambda turn: begin(turn, *details))
    else:
        _revise(turn, details)


def offer_new_game(turn: Turn, begin_it: Callable[[Turn], None]) -> None:
    def begin_instead(turn: Turn) -> None:
        games.put_aside(turn)
        begin_it(turn)

    confirm(turn, saying(_PUT_ASIDE, title=turn.game.title), begin_instead)


def begin(turn: Turn, *details: Detail) -> None:
    """Start from the command line's choices, and whatever came with the request to play."""
    games.put_aside(turn)
    _open(turn, plan_as_told(turn.state), details)


def plan_as_told(state: State) -> Plan:
    """By the command line."""
    options = state.options
    variant = VARIANTS.get(options.variant or "")
    players = options.players or membership.seats_for(state, options.group, variant)
    return Plan(
        variant,
        Roster(players),
        is_inherited=True,
        rounds=options.rounds,
        target=options.target,
        has_length=bool(players or options.rounds or options.target),
        grid=options.grid,
        programme=options.programme,
        prizes=options.prizes,
        opponents=options.opponents,
        just_calling=options.just_call,
        group=options.group,
    )


def start_as_planned(turn: Turn, variant: Variant, plan: Plan) -> None:
    # Players named on the command line are for the first game; the next table may differ.
    turn.update(options=replace(turn.state.options, players=(), opponents=0, just_call=False))
    games.recall_postponed(turn)
    games.start(turn, variant, plan)


def _revise(turn: Turn, details: tuple[Detail, ...]) -> None:
    """Another game in place of one that has had no call. Whoever was seated stays so."""
    plan = games.plan_to_revise(turn.game)
    games.put_aside(turn)
    has_length = bool(plan.rounds or plan.target)
    _open(turn, replace(plan, is_inherited=True, has_length=has_length), details)


def _open(turn: Turn, plan: Plan, details: tuple[Detail, ...]) -> None:
    turn.update(postponed=())
    turn.open(SettingUp(plan))
    for detail in details:
        plan = _with_detail(turn, plan, detail)
    turn.become(SettingUp(plan))


def say_table_size(turn: Turn, variant: Variant) -> None:
    fewest, most = variant.fewest_players, variant.most_players
    turn.say(Line.TABLE_SIZE, title=variant.title, fewest=fewest, most=most)


@dataclass(frozen=True)
class SettingUp(Scene):
    plan: Plan

    @property
    def topic(self) -> Topic:
        if self.plan.variant is None:
            return Topic.GAME
        has_a_length_to_choose = self.plan.roster.players and self.plan.variant.offers_a_length
        return Topic.LENGTH if has_a_length_to_choose and self.plan.has_everyone else Topic.PLAYERS

    def expectation(self, state: State) -> Expectation:
        variant, roster = self.plan.variant, self.plan.roster
        return replace(
            super().expectation(state),
            game=variant.name if variant else None,
            players=roster.players,
            colours=roster.colours,
        )

    def ask(self, turn: Turn) -> None:
        """The sentence is over by now, so a head count that no names followed can be seated."""
        scene = SettingUp(replace(_counted_in(turn, self.plan), is_inherited=False))
        turn.become(scene)
        plan, variant = scene.plan, scene.plan.variant
        has_length = plan.has_length or turn.state.settings.rules.check == "host"
        if plan.has_everyone and variant and (has_length or scene.topic is Topic.PLAYERS):
            start_as_planned(turn, variant, plan)
        else:
            _ask_for_the_rest(turn, plan)

    def hear(self, turn: Turn, command: Command) -> bool:
        plan = self.plan
        if isinstance(command, Detail):
            turn.become(SettingUp(_with_detail(turn, plan, command)))
        elif isinstance(command, CarryOn):
            return offer_earlier_game(turn)
        elif plan.variant is None:
            return isinstance(command, Ready)
        elif isinstance(command, No) and self.topic is Topic.LENGTH and not turn.to_do:
            turn.remark(Line.WHICH_NAME_IS_WRONG, player=plan.roster.players[-1])
            turn.skip_question = True
        elif isinstance(command, Done | Ready | Yes | No):
            if not turn.to_do:
                self._move_on(turn, plan.variant, accepts_length=not isinstance(command, Done))
        else:
            return False
        return True

    def start_over(self, turn: Turn, is_local: bool) -> bool:
        turn.become(SettingUp(replace(self.plan, roster=Roster(), lacks_speaker=False)))
        return True

    def spell(self, turn: Turn, players: tuple[str, ...]) -> bool:
        spell_a_name(turn, players)
        return True

    def misheard(self, turn: Turn) -> None:
        if self.topic is Topic.PLAYERS and not turn.state.by_hand:
            turn.remark(Line.NAME_MISSED)
        else:
            super().misheard(turn)

    def time_out(self, turn: Turn) -> None:
        if self.topic is Topic.GAME:
            turn.close()
        else:
            super().time_out(turn)

    def _move_on(self, turn: Turn, variant: Variant, accepts_length: bool) -> None:
        plan = replace(self.plan.with_speaker_unnamed(), missed_a_name=False)
        if not plan.has_everyone and plan.seats and plan.head_count is None:
            say_table_size(turn, variant)
            if plan.seats == 1:
                turn.say(Line.OFFER_OPPONENTS)
        elif accepts_length and self.topic is Topic.LENGTH:
            plan = replace(plan, has_length=True)
        turn.become(SettingUp(plan))


def offer_earlier_game(turn: Turn) -> bool:
    """With no game begun, "carry on" means the last one."""
    if has_one := bool(turn.state.earlier_games):
        turn.to_do.insert(0, GoBack())
    return has_one


def _ask_for_the_rest(turn: Turn, plan: Plan) -> None:
    variant = plan.variant
    if plan.roster.players:
        turn.say(Line.NAMES_SO_FAR, players=roll_call(plan.roster.players))
    if variant is None:
        turn.say(Line.WHICH_GAME)
    elif plan.lacks_speaker:
        turn.say(Line.AND_YOUR_NAME)
    elif plan.has_everyone:
        turn.say(Line.HOW_LONG, target=variant.default_target, word=variant.round_word)
    elif plan.roster.players:
        turn.say(Line.MISSED_A_NAME if plan.missed_a_name else Line.WHO_ELSE_PLAYS)
    else:
        turn.say(Line.WHICH_COLOURS if variant.colours else Line.WHICH_NAMES)


def _with_detail(turn: Turn, before: Plan, detail: Detail) -> Plan:
    plan = detail.planned(turn, before)
    if (variant := plan.variant) is None:
        return plan
    if plan.seats == variant.most_players:
        plan = replace(plan, lacks_speaker=False)  # So "me" was one of those named.
    if plan.seats > variant.most_players:
        is_replaced = before.is_inherited and any(isinstance(each, Seat) for each in turn.to_do)
        if not is_replaced:
            say_table_size(turn, variant)
        fits = before.variant is variant and len(before.roster.players) <= variant.most_players
        roster = before.roster if fits else Roster()
        return replace(plan, roster=roster, opponents=0, lacks_speaker=False)
    if detail.people and plan.seats < variant.most_players:
        turn.hesitate()
    return plan


def _counted_in(turn: Turn, plan: Plan) -> Plan:
    """A number of players is seated as colours, or as Player 1, Player 2 and so on."""
    count, variant = plan.head_count, plan.variant
    if count is None or variant is None:
        return plan
    plan = replace(plan, head_count=None)
    if count == len(plan.roster.players):
        return plan
    if not (count and variant.fewest_players <= count + plan.opponents <= variant.most_players):
        say_table_size(turn, variant)
        return plan
    players = variant.colours[:count] or tuple(numbered(seat + 1) for seat in range(count))
    return replace(plan, roster=Roster(players), lacks_speaker=False)
