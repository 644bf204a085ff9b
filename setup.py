"""Builds the C extension. Everything else about the package is in pyproject.toml."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

GENERATED = Path("build/glad")


class BuildWithGlad(build_ext):
    """Generates the GL loader first, so that building needs no GL headers."""

    def run(self) -> None:
        glad = [sys.executable, "-m", "glad", "--quiet", "--reproducible"]
        apis = "--api=gl:compatibility=3.3,egl=1.5"
        extensions = (
            "--extensions=EGL_EXT_device_base,EGL_EXT_platform_device,EGL_KHR_no_config_context"
        )
        subprocess.run([*glad, apis, extensions, f"--out-path={GENERATED}", "c"], check=True)
        super().run()


core = Extension(
    "spritefx._core",
    sources=[*sorted(map(str, Path("csrc").rglob("*.c"))), str(GENERATED / "src/gl.c")],
    depends=sorted(map(str, Path("csrc").rglob("*.h"))),
    include_dirs=["csrc", str(GENERATED / "include"), np.get_include()],
    define_macros=[("Py_LIMITED_API", "0x030B0000"), ("_GNU_SOURCE", "1")],
    # The two math options change no result. They let loops with sqrt and selects vectorise.
    extra_compile_args=[
        "-std=c11",
        "-O3",
        "-fno-math-errno",
        "-fno-trapping-math",
        "-fvisibility=hidden",
    ],
    libraries=["dl", "m", "pthread"],
    py_limited_api=True,
)

setup(
    ext_modules=[core],
    cmdclass={"build_ext": BuildWithGlad},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
