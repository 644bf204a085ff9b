"""The Mesa that the Linux wheel carries. `make test-wheel` runs these."""

import os
import shutil

import pytest

import spritefx as fx

from . import CARRIES_MESA, PACKAGE

pytestmark = pytest.mark.skipif(not CARRIES_MESA, reason="this build carries no Mesa")

LIBRARY = "mesa/libspritefx-mesa.so"


def test_it_is_what_draws():
    info = fx.info()
    assert info.library == str(PACKAGE / LIBRARY)
    assert "llvmpipe" in info.renderer
    assert "Mesa 25.0.7" in info.gl_version


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("mesa", "Brian Paul"),
        ("llvm", "LLVM Exceptions"),
        ("zlib", "Mark Adler"),
        ("zstd", "Zstandard"),
        ("gcc", "RUNTIME LIBRARY EXCEPTION"),
    ],
)
def test_its_licences_come_with_it(part, words):
    assert any(words in path.read_text() for path in (PACKAGE / "mesa/licenses" / part).iterdir())


@pytest.mark.parametrize("variable", ["XDG_CACHE_HOME", "MESA_SHADER_CACHE_DIR"])
def test_its_shader_cache_is_its_own(run_python, tmp_path, variable):
    (cache := tmp_path / "cache").mkdir()
    run_python("fx.Moon().render()", **{variable: str(cache)})
    assert {path.name[:21] for path in cache.iterdir()} == {"spritefx_shader_cache"}
    assert any(b"MESA_DB" in path.read_bytes()[:8] for path in cache.rglob("*.db"))


def test_it_needs_no_cache(run_python):
    script = "print(fx.Moon().render().any())"
    assert run_python(script, XDG_CACHE_HOME=os.devnull) == "True"


@pytest.mark.parametrize("damage", ["deleted", "emptied"])
def test_no_other_renderer_takes_its_place(run_python, tmp_path, damage):
    copy = tmp_path / "site/spritefx"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("libspritefx-*"))
    if damage == "emptied":
        (copy / LIBRARY).touch()
    script = """
        try:
            print(fx.info())
        except fx.BackendError as error:
            print(error)
    """
    message = run_python(script, PYTHONPATH=str(copy.parent))
    assert message.startswith(f"cannot start OpenGL.\n  osmesa: {copy / LIBRARY}")
    assert "reinstall it" in message
    assert "egl:" not in message
