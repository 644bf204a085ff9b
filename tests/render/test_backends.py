"""Finding OpenGL, and doing without it."""

import os

import pytest

import spritefx as fx

REFUSAL = """
    assert fx.uv.moon_lit_fraction(100, 1, 1) == 1
    assert fx.Gas().uniforms(radius=54)["range"] == 0.1
    for _ in range(2):
        try:
            fx.Moon().render()
        except fx.BackendError as error:
            print(error)
"""


def without(tmp_path, *libraries):
    """An environment in which the loader finds an empty file for each library."""
    for name in libraries:
        (tmp_path / name).touch()
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("LD_LIBRARY_PATH")]))
    return {"LD_LIBRARY_PATH": path, "SPRITEFX_BACKEND": ""}


def test_info():
    info = fx.info()
    assert info.backend == (os.environ.get("SPRITEFX_BACKEND") or info.backend)
    assert ("OSMesa" if info.backend == "osmesa" else "EGL") in info.library
    assert info.renderer in str(info)


@pytest.mark.both_backends
def test_osmesa_is_the_default(run_python):
    assert run_python("print(fx.info().backend)", SPRITEFX_BACKEND="", DISPLAY="") == "osmesa"


def test_egl_serves_where_there_is_no_osmesa(run_python, tmp_path):
    script = "print(fx.Moon().render().shape, fx.info().backend)"
    assert run_python(script, **without(tmp_path, "libOSMesa.so.8")) == "(256, 256, 4) egl"


def test_with_no_gl_at_all(run_python, tmp_path):
    message = run_python(REFUSAL, **without(tmp_path, "libOSMesa.so.8", "libEGL.so.1"))
    assert message.count("libOSMesa.so.8: file too short") == 2
    assert "damaged or made for another system" in message
    assert "apt install" not in message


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
        import subprocess
        assert fx.Moon().render().any() and "llvmpipe" in fx.info().renderer
        subprocess.run(["printenv", "{variable}"])
    """
    assert run_python(script, **{variable: value}) == value


def test_an_unknown_backend(run_python):
    assert "must be osmesa, egl or gpu, not 'metal'" in run_python(
        REFUSAL, SPRITEFX_BACKEND="metal"
    )


def test_gpu_never_means_software(run_python):
    script = """
        try:
            print(fx.info().renderer)
        except fx.BackendError as error:
            assert "no hardware device" in str(error)
    """
    assert "llvmpipe" not in run_python(script, SPRITEFX_BACKEND="gpu")


def test_importing_loads_nothing_heavy(run_python):
    script = """
        import sys
        print("PIL" in sys.modules, end=" ")
        fx.Gas().uniforms()
        print("libLLVM" in open("/proc/self/maps").read())
    """
    assert run_python(script) == "False False"
