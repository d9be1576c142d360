import queue

import pytest

from voicecaller.display.server import Display


@pytest.fixture
def lines():
    """What the display has passed on to the dialogue."""
    return queue.SimpleQueue()


@pytest.fixture
def display(lines):
    served = Display("0", lines.put)
    yield served
    served.close()
