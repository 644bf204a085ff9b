"""What a run has seen of tests and baselines, and its summary."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from . import folder, names

if TYPE_CHECKING:
    from .failures import Failure

NAME = "spritefx-ledger"


def place_of(item: pytest.Item) -> tuple[Path, str]:
    """The folder of a test's baselines, and the stem of their names."""
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return names.baseline_folder(item.path), names.stem_for("::".join([*classes, item.name]))


def has_baselines(item: pytest.Item) -> bool:
    baselines, stem = place_of(item)
    return any(names.owner_of(path) == stem for path in baselines.glob(f"{stem}*.png"))


class Ledger:
    """What one process has seen. Under pytest-xdist, workers hand theirs to the controller."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._is_worker = hasattr(config, "workerinput")
        self.failure_folder = config.rootpath / folder.NAME
        self.used: set[Path] = set()
        self.notes: list[str] = []
        self.failures: list[Failure] = []
        self._collected: defaultdict[Path, list[pytest.Item]] = defaultdict(list)
        self._collection_is_whole = not (
            config.getoption("lf", default=False)
            or any("::" in argument for argument in getattr(config, "args", ()))
        )
        self._ran: set[str] = set()
        self._spoilt: set[str] = set()
        self._unused: set[str] = set()
        self._report = ""

    def pytest_sessionstart(self) -> None:
        if not self._is_worker and not self._config.getoption("collectonly"):
            folder.clear(self.failure_folder)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._collected[item.path].append(item)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed or (report.skipped and "::" in report.nodeid):
            self._collection_is_whole = False

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "setup":  # a plugin may run a test again
            self._ran.discard(report.nodeid)
            self._spoilt.discard(report.nodeid)
        elif report.when == "call":
            self._ran.add(report.nodeid)
        if not report.passed or hasattr(report, "wasxfail"):  # a subtest reports by the same id
            self._spoilt.add(report.nodeid)

    def has_passed(self, test: str) -> bool:
        return test in self._ran and test not in self._spoilt

    def note(self, template: str, baseline: Path) -> None:
        """Add a line to the summary."""
        self.notes.append(template.format(self._short(str(baseline))))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        notes, failures, unused = getattr(node, "workeroutput", {}).get(NAME, ([], [], []))
        self.notes += notes
        self.failures += failures
        self._unused.update(unused)

    def pytest_sessionfinish(self) -> None:
        self._unused.update(map(str, self._find_unused()))
        if self._is_worker:
            findings = (self.notes, self.failures, list(self._unused))
            self._config.workeroutput[NAME] = findings  # type: ignore[attr-defined]
        elif self.failures:
            from .failures import write_report

            self._report = write_report(self.failure_folder, self.failures)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        lines = sorted(self.notes)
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
            tests = {place_of(item)[1]: item.nodeid for item in items}
            for path in baselines:
                test = tests.get(names.owner_of(path))
                judged = self._collection_is_whole if test is None else self.has_passed(test)
                if judged and path not in self.used:
                    yield path
        for directory in {module.parent for module in self._collected}:
            for path in directory.glob(f"{names.FOLDER}/*/*.png"):
                if not (directory / f"{path.parent.name}.py").exists():
                    yield path

    def _short(self, path: str) -> Path:
        root = self._config.rootpath
        return Path(path).relative_to(root) if Path(path).is_relative_to(root) else Path(path)
