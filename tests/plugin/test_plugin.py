"""assert_frame, used as another project would use it."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from spritefx._pytest import names

from ..support import SCREENSHOTS

UPDATE = "--snapshot-update"


@pytest.mark.parametrize("options", [[], ["-n2"], ["-pno:syrupy"]], ids=str)
def test_the_life_of_a_baseline(project, options):
    several = (
        "assert_frame(grey); assert_frame(Image.new('L', (2, 2))); assert_frame([grey] * 2, 'run')"
    )
    project.write(a="assert_frame(grey)", b=several, c="assert_frame(grey)")
    assert "missing. Create it with: pytest --snapshot-update" in project.run(*options, failed=3)
    assert not project.baselines.exists()

    project.run(UPDATE, *options, passed=3)
    before = project.stored()
    assert sorted(before) == [
        f"test_{n}.png" for n in ("a", "b.2", "b", "b.run@000", "b.run@001", "c")
    ]
    assert "llvmpipe" in Image.open(project.baselines / "test_a.png").text["spritefx.renderer"]
    assert not project.failures.exists()

    project.write(a="g = grey.copy(); g[1, 2, 3] += 2; assert_frame(g)", b="assert_frame(grey + 1)")
    output = project.run(*options, passed=1, failed=1)
    assert (
        "1 of 24 pixels (4.17%) differs by more than 1, by up to 2, within x 2..2, y 1..1" in output
    )
    assert "Same renderer" in output
    assert output.count("unused baseline") == 4
    roles = sorted(path.name.split(".")[-2] for path in project.failures.iterdir())
    assert roles == ["actual", "diff", "expected", "spritefx-report"]


def test_an_update_touches_only_what_fails(project):
    project.write(a="assert_frame(grey)", b="assert_frame(grey)", c="assert_frame(grey)")
    project.run(UPDATE, passed=3)
    before = project.stored()
    project.write(
        a="assert_frame(grey + 1)", b="assert_frame(grey + 2)", c="1 / 0; assert_frame(grey)"
    )
    assert "unused" not in project.run(UPDATE, passed=2, failed=1).split("spritefx =")[1]
    assert [name for name, stamp in project.stored().items() if stamp != before.pop(name)] == [
        "test_b.png"
    ]
    assert not before


def test_tests_that_did_not_run_still_need_their_baselines(project):
    project.write(a="assert_frame(grey)", b="assert_frame(grey)", c="assert_frame(grey)")
    project.run(UPDATE, passed=3)
    project.write(a="assert_frame(grey)", b="assert_frame(grey)", c="pytest.skip()")
    for options in (
        ["-k", "not test_b"],
        ["-k", "not test_b", "-n2"],
        ["test_art.py::test_a", "test_art.py::test_c"],
    ):
        assert "unused" not in project.run(*options, passed=1, skipped=1)
    shutil.copytree(project.baselines, project.baselines.with_name("test_gone"))
    gone = Path("__frames__/test_gone")
    assert project.run(passed=2, skipped=1).count(f"unused baseline {gone}") == 3


def test_a_batch_that_lost_frames(project):
    project.write(a="assert_frame(np.stack([grey] * 3))")
    project.run(UPDATE, passed=1)
    project.write(a="assert_frame(np.stack([grey] * 2))")
    assert "has 2 frames but its baseline has 3" in project.run(failed=1)
    project.run(UPDATE, passed=1)
    assert len(project.stored()) == 2


def test_allowances(project):
    project.write(**dict.fromkeys("abcde", "assert_frame(grey)"))
    project.run(UPDATE, passed=5)
    spot = "spot = np.eye(4, 6, dtype=bool); changed = np.where(spot[..., None], 109, grey); "
    options = ["tolerance=10", "max_pixels=4", "ignore=spot", "tolerance=9", "max_pixels=3"]
    project.write(
        **{n: f"{spot}assert_frame(changed, {o})" for n, o in zip("abcde", options, strict=True)}
    )
    project.run(passed=3, failed=2)


def test_each_kind_of_bad_baseline_has_its_own_message(project):
    project.write(**dict.fromkeys(["cut", "lfs", "size", "other"], "assert_frame(grey)"))
    project.run(UPDATE, passed=4)
    cut, lfs, size, other = (
        project.baselines / f"test_{n}.png" for n in ("cut", "lfs", "size", "other")
    )
    cut.write_bytes(cut.read_bytes()[:-30])
    lfs.write_text("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n")
    Image.new("RGBA", (5, 4)).save(size)
    text = PngImagePlugin.PngInfo()
    text.add_text("spritefx.renderer", "a toaster")
    Image.new("RGB", (6, 4)).save(other, pnginfo=text)
    output = project.run(failed=4)
    for message in (
        "is corrupt",
        "git lfs pull",
        "actual is 6x4 but expected is 5x4",
        "baseline's was a toaster",
    ):
        assert message in output
    project.run(UPDATE, passed=3, failed=1)
    assert lfs.read_text().startswith("version")


IDS = [
    "a",
    "A",
    "a/b",
    "a-b",
    "../../x",
    "a.b",
    "..",
    "<b>x</b>",
    "月",
    "日",
    "x" * 300,
    "x" * 301,
    "a::b",
]


def test_awkward_ids_neither_collide_nor_escape(project, pytester):
    project.write_source(
        f"@pytest.mark.parametrize('n', range({len(IDS)}), ids={IDS!a})\n"
        f"def test_a(assert_frame, n):\n for name in {IDS!a}: assert_frame(grey + 9 * n, name)\n"
    )
    project.run(UPDATE, passed=len(IDS))
    assert len({name.lower() for name in project.stored()}) == len(IDS) ** 2
    assert len(list(pytester.path.parent.glob("*.png"))) == 0
    assert "unused" not in project.run(passed=len(IDS))


@pytest.mark.parametrize(
    ("test", "label", "frame", "expected"),
    [
        ("test_moon", 1, None, "test_moon.png"),
        ("test_moon[35-dark]", 2, None, "test_moon-35-dark.2.png"),
        ("test_moon", "full", 7, "test_moon.full@007.png"),
        ("TestMoon::test_a[0.5]", "2", None, "testmoon-test_a-0-5+5063f4830a.2+d4735e3a26.png"),
    ],
)
def test_names_in_format_1_never_change(test, label, frame, expected):
    assert names.file_name(names.stem_for(test), label, frame) == expected


@pytest.mark.parametrize("text", [*IDS, "con", "nul", "com1", "NUL", 'a:*?"<>|\\ .', "é", ""])
def test_names_suit_every_file_system(text):
    name = names.file_name(names.stem_for(text), text, 1)
    assert re.fullmatch(r"[a-z0-9_+][a-z0-9_+@.-]{0,160}\.png", name)
    assert name.partition(".")[0] not in ("con", "nul", "com1")


def test_only_our_own_stale_files_are_deleted(project):
    project.write(a="assert_frame(grey)")
    project.run(failed=1)
    shutil.copy(next(project.failures.glob("*.png")), project.failures / "keep.actual.png")
    (project.failures / "notes.txt").write_text("mine")
    project.write(a="pass")
    project.run(passed=1)
    assert sorted(path.name for path in project.failures.iterdir()) == [
        "keep.actual.png",
        "notes.txt",
    ]


def test_runs_that_do_not_use_it_load_nothing(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    pytester.makepyfile(
        "import sys\ndef test_a(): assert not {'numpy', 'PIL', 'spritefx._core'} & {*sys.modules}"
    )
    pytester.runpytest_subprocess("-p", "spritefx", UPDATE).assert_outcomes(passed=1)


@pytest.mark.both_backends
@pytest.mark.parametrize(("writer", "reader"), [("osmesa", "egl"), ("egl", "osmesa")])
def test_baselines_pass_on_the_other_back_end(project, monkeypatch, writer, reader):
    project.write(
        a="import spritefx as fx; assert_frame(fx.Moon().render(phase=[20, 70]), tolerance=0)"
    )
    for backend, options in ((writer, [UPDATE]), (reader, [])):
        monkeypatch.setenv("SPRITEFX_BACKEND", backend)
        project.run(*options, passed=1)


@pytest.mark.browser
def test_the_report(project, page):
    source = """
import spritefx as fx
@pytest.mark.parametrize("_", [0], ids=["<img src=x onerror=alert(1)>$HEADING"])
def test_moon(assert_frame, _): assert_frame(fx.Moon().render(phase={}), "</h2>月")
"""
    project.write_source(source.format(50))
    project.run(UPDATE, passed=1)
    project.write_source(source.format(56))
    project.run(failed=1)

    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on(
        "request", lambda request: request.url.startswith("data:") or trouble.append(request.url)
    )
    report = (project.failures / "spritefx-report.html").as_uri()
    page.goto(report)
    assert page.inner_text("h2").endswith("[<img src=x onerror=alert(1)>$HEADING] · </h2>月")
    page.get_by_label("wipe").fill("30")
    assert "70%" in page.get_attribute("[data-view=expected]", "style")

    actual = np.asarray(Image.open(next(project.failures.glob("*.actual.png"))))
    picture = page.locator("[data-role=actual]")
    scale = picture.bounding_box()["width"] / 256
    picture.hover(position={"x": 243.5 * scale, "y": 128.5 * scale})
    assert 0 < actual[128, 243, 3] < 40
    assert page.inner_text("output").splitlines()[::2] == [
        "x 243, y 128",
        "actual   " + ", ".join(map(str, actual[128, 243])),
    ]
    page.screenshot(path=SCREENSHOTS / "report.png", full_page=True)
    assert trouble == [report]
