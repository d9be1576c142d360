"""Every command. Each is declared in its feature's module, and importing that lists it."""

import functools
import importlib
import pkgutil

from voicecaller import dialogue
from voicecaller.dialogue.command import DECLARED, Command
from voicecaller.dialogue.expectation import Topic

for _module in pkgutil.iter_modules(dialogue.__path__, f"{dialogue.__name__}."):
    importlib.import_module(_module.name)

ALL = tuple(DECLARED)


@functools.cache
def kind_of(act: str, topic: Topic) -> type[Command] | None:
    """What an act means where it is understood. A name in set-up is not a name in a claim."""
    return next((kind for kind in ALL if kind.act == act and topic in kind.topics), None)


@functools.cache
def declared(act: str, topic: Topic) -> type[Command]:
    """As `kind_of`, for a listed phrase, which the grammar may listen for elsewhere too."""
    return kind_of(act, topic) or next(kind for kind in ALL if kind.act == act)
