"""Keeps two cores busy with four workers, for `--dist loadgroup --no-loadscope-reorder`.

Tests in real time mostly wait, but sound that comes late is lost. So they run in two lanes, and
every other test runs at a lower priority, on whatever the lanes leave. Long tests start first.
"""

import functools
import itertools
import os

import pytest

_LANES = ("first lane", "second lane")
_LONG_FOLDERS = ("tests/end_to_end/", "tests/bench/")
_BROWSER_FOLDER = "tests/display/page/"
_LOWER_PRIORITY = 10


def pytest_itemcollected(item):
    if "virtual_card" in item.fixturenames:
        item.add_marker("real_time")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    yield  # By now pytest has put together the tests that share a browser.
    items.sort(key=lambda item: (not _is_real_time(item), not _is_long(item)))
    lanes = itertools.cycle(_LANES)
    for item in items:
        if _is_real_time(item):
            item.add_marker(pytest.mark.xdist_group(next(lanes)))
        elif not (_is_long(item) or item.nodeid.startswith(_BROWSER_FOLDER)):
            # A file's tests share fixtures, grammars and pronunciations.
            item.add_marker(pytest.mark.xdist_group(str(item.path)))


def pytest_runtest_setup(item):
    if not _is_real_time(item) and "PYTEST_XDIST_WORKER" in os.environ:
        _give_way()


@functools.cache
def _give_way():
    """It cannot be undone, and need not be, as a worker takes its lane before anything else."""
    os.nice(_LOWER_PRIORITY)


def _is_real_time(item):
    return item.get_closest_marker("real_time") is not None


def _is_long(item):
    return item.nodeid.startswith(_LONG_FOLDERS) or bool(item.get_closest_marker("hypothesis"))
