"""A project that uses the plugin."""

import pytest

HEADER = (
    "import numpy as np, pytest\nfrom PIL import Image\ngrey = np.full((4, 6, 4), 99, np.uint8)\n"
)


@pytest.fixture
def project(pytester):
    class Project:
        baselines = pytester.path / "__frames__" / "test_art"
        failures = pytester.path / "frame-failures"

        def write(self, **tests):
            """Each test's body, by the end of its name."""
            lines = (f"def test_{name}(assert_frame): {body}\n" for name, body in tests.items())
            self.write_source("".join(lines))

        def write_source(self, source):
            (pytester.path / "test_art.py").write_text(HEADER + source)

        def run(self, *options, **outcomes):
            result = pytester.runpytest_subprocess(*options)
            result.assert_outcomes(**outcomes)
            return result.stdout.str()

        def stored(self):
            return {path.name: path.stat().st_mtime_ns for path in self.baselines.iterdir()}

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        patch.setenv("PYTEST_ADDOPTS", "-p no:regressions -p no:hypothesispytest")
        yield Project()
