"""Pressing a table's buttons by their words, with no browser."""

import pytest

from voicecaller.display import buttons, hosting
from voicecaller.display.forms import RefusedError
from voicecaller.display.presses import Press, Presses


def every_button(table):
    asked = table.moment.question
    host = (button for group in hosting.for_the_host(table.state) for button in group.buttons)
    return [*buttons.controls(table.state), *asked.answers, *filter(None, [asked.form]), *host]


def press(table, words, /, **values):
    """As the host, and return the caller's reply. The set-up screen's buttons are not listed."""
    button = next((each.id for each in every_button(table) if each.words == words), words)
    pressed = Press(button, table.moment.name, 0, values=values)
    meaning = Presses().meaning(pressed, table.moment, 0)
    assert meaning, f"{words!r} is not on offer"
    return table.mean(meaning[1], meaning[0])


def refusal(table, words, /, **values):
    with pytest.raises(RefusedError) as refused:
        press(table, words, **values)
    return refused.value
