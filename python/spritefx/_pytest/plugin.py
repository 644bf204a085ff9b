"""The hooks and the `assert_frame` fixture."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from . import folder, names

if TYPE_CHECKING:
    from .checker import FrameChecker
    from .failures import Failure

_UPDATE = "--snapshot-update"
_LEDGER = "spritefx-ledger"


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser
) -> Generator[None]:
    """Other snapshot plugins have the same option, so we add it last, and only if none did."""
    yield
    if early_config.getoption(_UPDATE, default=None) is None:
        parser.getgroup("spritefx").addoption(
            _UPDATE,
            action="store_true",
            default=False,
            help="Write the baselines of assert_frame that are missing or have changed",
        )


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(Ledger(config), _LEDGER)


@pytest.fixture
def assert_frame(request: pytest.FixtureRequest) -> Iterator[FrameChecker]:
    """assert_frame(frame, name=None, *, tolerance=1, max_pixels=0, ignore=None)

    Compare a frame, a batch or a Pillow image with its stored baseline.
    Run pytest --snapshot-update to write the baseline.
    """
    from .checker import FrameChecker

    ledger = request.config.pluginmanager.get_plugin(_LEDGER)
    assert isinstance(ledger, Ledger)
    checker = FrameChecker(
        request.node.nodeid,
        *_place_of(request.node),
        failure_folder=ledger.failure_folder,
        update=request.config.getoption(_UPDATE, default=False),
    )
    yield checker
    ledger.used |= checker.used
    ledger.written += map(str, checker.written)
    ledger.failures += checker.failures


def _place_of(item: pytest.Item) -> tuple[Path, str]:
    """The folder of a test's baselines, and the stem of their names."""
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return names.baseline_folder(item.path), names.stem_for("::".join([*classes, item.name]))


class Ledger:
    """What one process has seen. Under pytest-xdist, workers hand theirs to the controller."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._is_worker = hasattr(config, "workerinput")
        self.failure_folder = config.rootpath / folder.NAME
        self.used: set[Path] = set()
        self.written: list[str] = []
        self.failures: list[Failure] = []
        self._collected: defaultdict[Path, list[pytest.Item]] = defaultdict(list)
        self._collection_is_whole = not (
            config.getoption("lf", default=False)
            or any("::" in argument for argument in getattr(config, "args", ()))
        )
        self._passed: set[str] = set()
        self._unused: set[str] = set()
        self._report: Path | None = None

    def pytest_sessionstart(self) -> None:
        if not self._is_worker and not self._config.getoption("collectonly"):
            folder.clear(self.failure_folder)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._collected[item.path].append(item)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed or (report.skipped and "::" in report.nodeid):
            self._collection_is_whole = False

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.passed:
            self._passed.add(report.nodeid)
        elif not report.passed:  # a teardown or a subtest
            self._passed.discard(report.nodeid)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        written, failures, unused = getattr(node, "workeroutput", {}).get(_LEDGER, ([], [], []))
        self.written += written
        self.failures += failures
        self._unused.update(unused)

    def pytest_sessionfinish(self) -> None:
        self._unused.update(map(str, self._find_unused()))
        if self._is_worker:
            findings = (self.written, self.failures, list(self._unused))
            self._config.workeroutput[_LEDGER] = findings  # type: ignore[attr-defined]
        elif self.failures:
            from .failures import write_report

            self._report = write_report(self.failure_folder, self.failures)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        lines = [f"wrote baseline {self._short(path)}" for path in sorted(self.written)]
        lines += [f"unused baseline {self._short(path)}" for path in sorted(self._unused)]
        if self._report:
            lines.append(f"report of the frames that failed: {self._report}")
        if lines:
            terminalreporter.section("spritefx")
            terminalreporter.write_line("\n".join(lines))

    def _find_unused(self) -> Iterator[Path]:
        """Baselines whose test is gone, or passed without them. Any other may yet be wanted."""
        for module, items in self._collected.items():
            if not (baselines := list(names.baseline_folder(module).glob("*.png"))):
                continue
            tests = {_place_of(item)[1]: item.nodeid for item in items}
            for path in baselines:
                test = tests.get(names.owner_of(path))
                judged = self._collection_is_whole if test is None else test in self._passed
                if judged and path not in self.used:
                    yield path
        for directory in {module.parent for module in self._collected}:
            for path in directory.glob(f"{names.FOLDER}/*/*.png"):
                if not (directory / f"{path.parent.name}.py").exists():
                    yield path

    def _short(self, path: str) -> Path:
        root = self._config.rootpath
        return Path(path).relative_to(root) if Path(path).is_relative_to(root) else Path(path)
