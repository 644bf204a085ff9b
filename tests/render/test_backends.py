"""Finding OpenGL, and doing without it."""

import os
import shutil
import sys

import pytest

import spritefx as fx
from spritefx import _core
from spritefx._render.runtime import Info

from ..platforms import CARRIES_MESA

REFUSAL = """
    assert fx.uv.moon_lit_fraction(100, 1, 1) == 1
    assert fx.Gas().uniforms(radius=54)["range"] == 0.1
    for _ in range(2):
        try:
            fx.Moon().render()
        except fx.BackendError as error:
            print(error)
"""


SYSTEMS_OWN = pytest.mark.skipif(CARRIES_MESA, reason="the wheel never uses the system's OSMesa")


def without(tmp_path, *libraries):
    """An environment in which the loader finds an empty file for each library."""
    for name in libraries:
        (tmp_path / name).touch()
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("LD_LIBRARY_PATH")]))
    return {"LD_LIBRARY_PATH": path, "SPRITEFX_BACKEND": ""}


def test_info():
    info = fx.info()
    assert info.backend == (os.environ.get("SPRITEFX_BACKEND") or info.backend)
    assert {"osmesa": "mesa", "egl": "egl", "wgl": "opengl32"}[info.backend] in info.library.lower()
    assert info.renderer in str(info)


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_advice_for_a_renderer_with_pixels_of_its_own(monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setenv("SPRITEFX_BACKEND", "gpu")
    gpu, llvmpipe = (Info("", "", name, "", "", "") for name in ("GeForce", "llvmpipe (LLVM 20)"))
    assert "conda install" in str(gpu)
    assert "unset SPRITEFX_BACKEND" in gpu.advice
    assert "advice" not in str(llvmpipe)


@pytest.mark.both_backends
def test_osmesa_is_the_default(run_python):
    assert run_python("print(fx.info().backend)", SPRITEFX_BACKEND="", DISPLAY="") == "osmesa"


@SYSTEMS_OWN
@pytest.mark.system_mesa
def test_egl_serves_where_there_is_no_osmesa(run_python, tmp_path):
    script = "print(fx.Moon().render().shape, fx.info().backend)"
    assert run_python(script, **without(tmp_path, "libOSMesa.so.8")) == "(256, 256, 4) egl"


@SYSTEMS_OWN
@pytest.mark.linux
def test_with_no_gl_at_all(run_python, tmp_path):
    message = run_python(REFUSAL, **without(tmp_path, "libOSMesa.so.8", "libEGL.so.1"))
    assert message.count("libOSMesa.so.8: file too short") == 2
    assert "damaged or made for another system" in message
    assert "apt install" not in message


@pytest.mark.parametrize(
    ("kind", "advice"),
    [("missing", "full path, or unset it"), ("damaged", "reinstall it"), ("other", "not OSMesa")],
)
def test_a_named_osmesa_is_never_swapped_for_another_renderer(run_python, tmp_path, kind, advice):
    library = tmp_path / "图形 库" / "osmesa.dll"
    library.parent.mkdir()
    if kind == "damaged":
        library.write_text("not a library" * 99)
    elif kind == "other":
        shutil.copy(_core.__file__, library)
    message = run_python(REFUSAL, SPRITEFX_OSMESA=str(library), SPRITEFX_BACKEND="")
    assert message.count(str(library)) >= 2
    assert advice in message
    assert "gl:" not in message


@pytest.mark.both_backends
def test_a_named_osmesa_is_used(run_python, tmp_path):
    found = run_python("print(fx.info().library)", SPRITEFX_BACKEND="osmesa")
    (link := tmp_path / "图形.so").symlink_to(found)
    script = "assert fx.Moon().render().any(); print(fx.info().library)"
    assert run_python(script, SPRITEFX_OSMESA=str(link), SPRITEFX_BACKEND="") == str(link)


@pytest.mark.not_under_wine("its WGL leads to the host's Mesa, which is not ours to set up")
@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("GALLIUM_DRIVER", "d3d12"),
        ("GALLIUM_DRIVER", "zink"),
        ("MESA_LOADER_DRIVER_OVERRIDE", "zink"),
        ("MESA_GL_VERSION_OVERRIDE", "2.1"),
    ],
)
def test_settings_for_another_driver(run_python, variable, value):
    script = f"""
        import subprocess, sys
        assert fx.Moon().render().any() and "llvmpipe" in fx.info().renderer
        subprocess.run([sys.executable, "-c", "import os; print(os.environ['{variable}'])"])
    """
    assert run_python(script, **{variable: value}) == value


def test_an_unknown_backend(run_python):
    names = {"linux": "osmesa, egl or gpu", "win32": "osmesa, wgl or gpu", "darwin": "osmesa"}
    message = run_python(REFUSAL, SPRITEFX_BACKEND="metal")
    assert f"must be {names[sys.platform]}, not 'metal'" in message


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only OSMesa")
def test_gpu_never_means_software(run_python):
    script = """
        try:
            print(fx.info().renderer)
        except fx.BackendError as error:
            assert "driver" in str(error)
    """
    assert "llvmpipe" not in run_python(script, SPRITEFX_BACKEND="gpu")


@pytest.mark.linux
def test_importing_loads_nothing_heavy(run_python):
    script = """
        import sys
        print("PIL" in sys.modules, end=" ")
        fx.Gas().uniforms()
        print(any(name in open("/proc/self/maps").read() for name in ("libLLVM", "-mesa.so")))
    """
    assert run_python(script) == "False False"
