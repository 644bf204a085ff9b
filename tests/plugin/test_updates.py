"""Which pictures become baselines, and which never do."""

import pytest

UPDATE, MISSING = "--snapshot-update", "--snapshot-missing"

KNOWN_BAD = """
@pytest.mark.xfail
def test_a(assert_frame): assert_frame(bad)
@pytest.mark.xfail(strict=True)
def test_b(assert_frame): assert_frame(bad)
def test_c(assert_frame): assert_frame(bad); pytest.xfail("known")
def test_d(assert_frame, request): request.applymarker(pytest.mark.xfail); assert_frame(bad)
def test_e(assert_frame): assert_frame(bad); assert False
def test_f(assert_frame): assert_frame(bad); pytest.skip()
bad = grey + 50
"""


@pytest.mark.parametrize(
    ("options", "outcomes"),
    [
        ([], {"xfailed": 4, "failed": 1, "skipped": 1}),
        (["-n2"], {"xfailed": 4, "failed": 1, "skipped": 1}),
        (["--runxfail", "-k", "not (test_c or test_d or test_e or test_f)"], {"failed": 2}),
    ],
    ids=str,
)
def test_a_known_bad_picture_never_becomes_the_baseline(project, options, outcomes):
    project.write(**dict.fromkeys("abcdef", "assert_frame(grey)"))
    project.run(UPDATE, passed=6)
    before = project.stored()
    project.write_source(KNOWN_BAD)
    project.run(UPDATE, *options, **outcomes)
    assert project.stored() == before


def test_an_xfail_that_does_not_apply_is_updated(project):
    project.write_source(
        "@pytest.mark.xfail(False, reason='macOS')\ndef test_a(assert_frame): assert_frame(grey)"
    )
    project.run(UPDATE, passed=1)
    assert list(project.stored()) == ["test_a.png"]


def test_writing_only_what_is_missing(project):
    project.write(a="assert_frame(grey)")
    project.run(MISSING, passed=1)
    before = project.stored()
    project.write(a="assert_frame(grey + 9)", b="assert_frame(grey)")
    project.run(MISSING, passed=1, failed=1)
    assert project.stored().items() > before.items()


def test_the_summary_names_a_transparent_baseline(project):
    project.write(a="assert_frame([grey, 0 * grey])")
    lines = project.run(UPDATE, passed=1).splitlines()
    assert ["@001" in line for line in lines if "wholly transparent" in line] == [True]


def test_every_frame_of_an_animated_file_is_checked(project):
    body = "import spritefx as fx; assert_frame(fx.save({}, 'a.webp'))"
    project.write(a=body.format("[grey, grey, grey]"))
    project.run(UPDATE, passed=1)
    project.write(a=body.format("[grey, grey + 9]"))
    output = project.run(failed=1)
    assert "frame 1: 24 of 24 pixels" in output
    assert "has 2 frames but its baseline has 3" in output


def test_the_difference_is_reported_when_its_pictures_cannot_be(project):
    project.write(a="assert_frame(grey)")
    project.run(UPDATE, passed=1)
    project.write(a="assert_frame(grey + 9)")
    project.failures.write_text("a file, where the folder should be")
    output = project.run(failed=1)
    assert "AssertionError: 24 of 24 pixels" in output
    assert "pictures: not written" in output


@pytest.mark.parametrize("options", [[], ["-n2"]], ids=str)
def test_a_conftest_further_down_may_add_the_same_option(project, pytester, options):
    option = f"def pytest_addoption(parser): parser.addoption({UPDATE!r}, action='store_true')"
    pytester.makepyfile(
        **{
            "sub/conftest": option,
            "sub/test_theirs": f"def test_t(request): assert request.config.getoption({UPDATE!r})",
        }
    )
    project.write(a="assert_frame(grey)")
    project.run("-pno:syrupy", UPDATE, *options, passed=2)
    project.run("-pno:syrupy", *options, passed=1, failed=1)
