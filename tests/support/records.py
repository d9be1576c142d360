"""Games for the record, made without playing them."""

from contextlib import closing

from voicecaller.rules import facts
from voicecaller.rules.facts import Result, Setup, Verdict
from voicecaller.rules.game import Game
from voicecaller.rules.groups import Group
from voicecaller.rules.record import Scope
from voicecaller.rules.settings import Settings
from voicecaller.rules.variants import NINETY
from voicecaller.storage.database import FILE_NAME, Database
from voicecaller.storage.store import Store, peek_record

CLUB = Group("Tuesday club", ("Ann", "Joan", "Bob"), is_settled=True)


def evening(line, house, group=CLUB.name, players=CLUB.players, before=()):
    """One finished hand of 90-ball, for a line and the house."""
    setup = Setup(
        "ninety", players, NINETY.fixed_deck, 1, 1, prizes=("line", "full-house"), group=group
    )
    game = Game.begin(setup).after(*before, facts.RoundBegan(), facts.Drew("1"))
    for player, prize, points in (line, "line", 1), (house, "full_house", 3):
        game = game.after(facts.Settled((Verdict(player, prize, Result.VALID, points),)))
    return game.after(facts.RoundEnded(), facts.GameEnded(game.leaders))


def keep(home, *dated_games):
    """Each game with its day, oldest first, in a home that knows the club."""
    Store(home).save_settings(Settings(groups=(CLUB,)))
    with closing(Database(home / FILE_NAME)) as database, database.writing():
        for number, (day, game) in enumerate(dated_games):
            database.put_game(f"game{number}", game, day)


def history(home):
    with peek_record(home) as record:
        return record.entries(Scope())


def league(home, *scope):
    with peek_record(home) as record:
        return [tuple(standing) for standing in record.league(Scope(*scope))]
