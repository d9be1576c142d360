"""Setting up a game: asking for whatever is missing of which one, who and for how long."""

from dataclasses import dataclass, replace

from voicecaller.dialogue import games, preferences
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act, Intent, Wording
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import roll_call
from voicecaller.dialogue.plan import Plan
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.scene import Scene
from voicecaller.dialogue.spelling import keep_its_sound, spell_a_name
from voicecaller.dialogue.state import State
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.opponents import MOST_OPPONENTS
from voicecaller.rules.players import numbered
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import VARIANTS

_DETAILS = (
    Act.START,
    Act.PLAYERS,
    Act.ME_TOO,
    Act.JOIN,
    Act.PLAY_AGAIN,
    Act.PLAYER_COUNT,
    Act.ROUNDS,
    Act.TARGET,
    Act.PATTERN,
    Act.GRID,
    Act.OPPONENTS,
    Act.JUST_CALL,
)
_NO_MORE_NAMES = (Act.DONE, Act.READY, Act.YES, Act.NO)


def begin(turn: Turn, request: Intent | None = None) -> None:
    """Start from the command line's choices, and whatever came with the request to play."""
    games.put_away(turn)
    options = turn.state.options
    plan = Plan(
        VARIANTS.get(options.variant or ""),
        Roster(() if request and request.players else options.players),
        rounds=options.rounds,
        target=options.target,
        has_length=bool(options.players or options.rounds or options.target),
        grid=options.grid,
        programme=options.programme,
        opponents=options.opponents,
        just_calling=options.just_call,
    )
    _open(turn, plan, request or Intent(Act.START))


def revise(turn: Turn, request: Intent) -> None:
    """Another game in place of one that has had no call. Whoever was seated stays so."""
    game = turn.game
    plan = games.plan_like(game)
    if (plan.rounds, plan.target) == game.variant.usual_length(len(game.players), game.rules):
        plan = replace(plan, rounds=None, target=None)
    roster = Roster() if request.players else plan.roster
    games.put_away(turn)
    _open(turn, replace(plan, roster=roster, has_length=bool(plan.rounds or plan.target)), request)


def _open(turn: Turn, plan: Plan, request: Intent) -> None:
    turn.open(SettingUp(plan))
    SettingUp(plan).hear(turn, request)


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
        has_a_length_to_choose = self.plan.roster.players and self.plan.variant.default_target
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
        plan, variant = self.plan, self.plan.variant
        has_length = plan.has_length or turn.state.settings.rules.check == "host"
        if plan.has_everyone and variant and (has_length or self.topic is Topic.PLAYERS):
            # Players named on the command line are for the first game; the next table may differ.
            options = replace(turn.state.options, players=(), opponents=0, just_call=False)
            turn.update(options=options)
            games.start(turn, variant, plan)
            return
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

    def hear(self, turn: Turn, intent: Intent) -> bool:
        plan = self.plan
        if intent.act in _DETAILS:
            self._take_details(turn, intent)
        elif plan.variant is None:
            return False
        elif intent.act is Act.LEAVE:
            turn.become(SettingUp(replace(plan, roster=plan.roster.without(*intent.players))))
        elif intent.act is Act.RESTART:
            turn.become(SettingUp(replace(plan, roster=Roster(), lacks_speaker=False)))
        elif intent.act is Act.SPELL:
            spell_a_name(turn, intent, self.hear)
        elif intent.act is Act.NO and self.topic is Topic.LENGTH:
            turn.remark(Line.WHICH_NAME_IS_WRONG, player=plan.roster.players[-1])
            turn.skip_question = True
        elif intent.act in _NO_MORE_NAMES:
            self._move_on(turn, plan.variant, accepts_length=intent.act is not Act.DONE)
        else:
            return False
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

    def _take_details(self, turn: Turn, intent: Intent) -> None:
        household = games.household(turn.state)
        if intent.act is Act.PLAY_AGAIN and not household.players:
            turn.say(Line.NO_HOUSEHOLD)
        keep_its_sound(turn, self.plan.roster, intent)
        plan = _within_limits(turn, self.plan.hearing(intent, household, turn.state.shelf), intent)
        for request in intent.along_with:
            if request.act is Act.RULE:
                preferences.adopt_rule(turn, str(request.value), plan.variant)
        if variant := plan.variant:
            plan = _counted_in(turn, plan, variant)
            if plan.seats + plan.lacks_speaker > variant.most_players:
                say_table_size(turn, variant)
                before = self.plan.roster if self.plan.variant is variant else Roster()
                fits = len(before.players) <= variant.most_players
                roster = before if fits else Roster()
                plan = replace(plan, roster=roster, opponents=0, lacks_speaker=False)
            elif intent.players and plan.seats < variant.most_players:
                turn.hesitate()
        turn.become(SettingUp(plan))

    def _move_on(self, turn: Turn, variant: Variant, accepts_length: bool) -> None:
        plan = replace(self.plan.with_speaker_unnamed(), missed_a_name=False)
        if not plan.has_everyone:
            say_table_size(turn, variant)
            if plan.seats == 1:
                turn.say(Line.OFFER_OPPONENTS)
        elif accepts_length and self.topic is Topic.LENGTH:
            plan = replace(plan, has_length=True)
        turn.become(SettingUp(plan))


def _within_limits(turn: Turn, plan: Plan, intent: Intent) -> Plan:
    shelf = turn.state.shelf
    if intent.act is Act.START and intent.wording is Wording.STRANGER:
        themes = [deck.name for deck in shelf.decks if deck is not shelf.builtin]
        turn.say(Line.NO_SUCH_GAME, themes=themes)
    if intent.act is Act.PATTERN and shelf.programme(intent.value) is None:
        turn.say(Line.NO_SUCH_PATTERN)
    if plan.opponents > MOST_OPPONENTS:
        turn.say(Line.MOST_OPPONENTS, most=MOST_OPPONENTS)
    return replace(plan, opponents=min(plan.opponents, MOST_OPPONENTS))


def _counted_in(turn: Turn, plan: Plan, variant: Variant) -> Plan:
    """A number of players is seated as colours, or as Player 1, Player 2 and so on."""
    count, plan = plan.head_count, replace(plan, head_count=None)
    if count is None:
        return plan
    if not (count and variant.fewest_players <= count + plan.opponents <= variant.most_players):
        say_table_size(turn, variant)
        return plan
    players = variant.colours[:count] or tuple(numbered(seat + 1) for seat in range(count))
    return replace(plan, roster=Roster(players), lacks_speaker=False)
