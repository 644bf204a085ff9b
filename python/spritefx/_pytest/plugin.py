"""The options and the `assert_frame` fixture."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import pytest

from .ledger import NAME as LEDGER
from .ledger import Ledger, has_baselines, place_of
from .tracebacks import without_our_frames
from .updates import Mode, Updates

if TYPE_CHECKING:
    from .checker import FrameChecker

_UPDATE = "--snapshot-update"
_UPDATE_DEST = "snapshot_update"
_ASKED_TO_UPDATE = pytest.StashKey[bool]()
_UPDATES = pytest.StashKey[Updates]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("spritefx").addoption(
        "--snapshot-missing",
        action="store_true",
        help="Write the baselines of assert_frame that are missing, and change no others. "
        f"{_UPDATE} also replaces those that fail",
    )


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> Generator[None]:
    """Takes --snapshot-update out of the arguments, unless another plugin has added it.

    Adding it ourselves would break any conftest.py that does so later, during collection.
    """
    yield
    if early_config.getoption(_UPDATE, default=None) is None and _UPDATE in args:
        args[:] = [word for word in args if word != _UPDATE]
        early_config.stash[_ASKED_TO_UPDATE] = True


def pytest_configure(config: pytest.Config) -> None:
    if _ASKED_TO_UPDATE in config.stash:
        setattr(config.option, _UPDATE_DEST, True)  # where such a conftest.py will look for it
    config.pluginmanager.register(Ledger(config), LEDGER)


@pytest.fixture
def assert_frame(request: pytest.FixtureRequest) -> Iterator[FrameChecker]:
    """assert_frame(frame, name=None, *, tolerance=1, max_pixels=0, ignore=None)

    Compare an image, a batch or an animated file with its stored baseline.
    Run pytest --snapshot-update to write the baseline.
    """
    from .checker import FrameChecker

    item = request.node
    ledger = request.config.pluginmanager.get_plugin(LEDGER)
    assert isinstance(ledger, Ledger)
    updates = item.stash[_UPDATES] = Updates(_mode_for(item))
    checker = FrameChecker(
        item.nodeid, *place_of(item), failure_folder=ledger.failure_folder, updates=updates
    )
    yield checker
    ledger.used |= checker.used
    ledger.failures += checker.failures
    updates.settle(test_passed=ledger.has_passed(item.nodeid))
    for path, template in updates.notes.items():
        ledger.note(template, path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, object, object]:
    """Skips what `find_shaders` found and no sprite can draw, unless it was drawn once."""
    __tracebackhide__ = True
    try:
        return (yield)
    except ValueError as error:
        from .._glsl.errors import LeftOutError

        if isinstance(error, LeftOutError) and not has_baselines(item):
            pytest.skip(error.faults[0].message)
        raise


@pytest.hookimpl(tryfirst=True)
def pytest_exception_interact(
    node: pytest.Item | pytest.Collector,
    call: pytest.CallInfo[object],
    report: pytest.CollectReport | pytest.TestReport,
) -> None:
    """For a shader that is loaded at the top of a test module."""
    if isinstance(node, pytest.Collector) and call.excinfo:
        shorter = without_our_frames(call.excinfo, node.config)
        report.longrepr = node.repr_failure(shorter) if shorter else report.longrepr


def _mode_for(item: pytest.Item) -> Mode:
    option = item.config.getoption
    if option("runxfail", default=False) and item.get_closest_marker("xfail"):
        return Mode.NONE
    if option(_UPDATE, default=False) or option(_UPDATE_DEST, default=False):
        return Mode.ALL
    return Mode.MISSING if option("snapshot_missing") else Mode.NONE


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """An xfail test that passed only because its checks were set to update has still failed."""
    if call.excinfo:
        call.excinfo = without_our_frames(call.excinfo, item.config) or call.excinfo
    report = yield
    updates = item.stash.get(_UPDATES, None)
    is_strict_xpass = report.failed and str(report.longrepr).startswith("[XPASS(strict)]")
    is_xpass = is_strict_xpass or (report.passed and hasattr(report, "wasxfail"))
    if call.when == "call" and is_xpass and updates and updates.notes:
        report.outcome = "skipped"
        report.wasxfail = getattr(report, "wasxfail", "its frames differ from their baselines")
    return report
