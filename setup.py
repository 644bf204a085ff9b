"""Builds the C extension. Everything else about the package is in pyproject.toml.

tools/build-wheel sets two variables that a user's own build leaves alone:

    SPRITEFX_MESA    a folder made by tools/build-mesa, to carry in the wheel
    SPRITEFX_TARGET  a folder made by tools/fetch-python, to compile for another system
"""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

GENERATED = Path("build/glad")
MESA = os.environ.get("SPRITEFX_MESA")
TARGET = os.environ.get("SPRITEFX_TARGET")

# Zig's name for each wheel tag that it builds.
ZIG_TARGETS = {
    "win_amd64": "x86_64-windows-gnu",
    "macosx_11_0_arm64": "aarch64-macos.11.0",
    "macosx_11_0_x86_64": "x86_64-macos.11.0",
    "linux_aarch64": "aarch64-linux-gnu.2.17",
}
TAG = Path(TARGET).name if TARGET else sysconfig.get_platform().replace("-", "_")
SYSTEM = {"win": "windows", "mac": "macos"}.get(TAG[:3], "linux")
HAS_STABLE_ABI = bool(TARGET) or not sysconfig.get_config_var("Py_GIL_DISABLED")

OPTIONS = [
    "-std=c11",
    "-O3",
    "-fvisibility=hidden",
    # A fused multiply-add rounds differently, and only some CPUs have one.
    "-ffp-contract=off",
    # These two change no result. They let loops with sqrt and selects vectorise.
    "-fno-math-errno",
    "-fno-trapping-math",
]
LIBRARIES = {"linux": ["dl", "m", "pthread"], "macos": [], "windows": ["gdi32", "user32"]}
MACROS = {"linux": "_GNU_SOURCE", "macos": "_DARWIN_C_SOURCE", "windows": "_USE_MATH_DEFINES"}


def is_for_this_system(source: Path) -> bool:
    """A file whose name starts with a system's is built only there."""
    systems = {"posix": ("linux", "macos"), **{name: (name,) for name in LIBRARIES}}
    return SYSTEM in systems.get(source.stem.partition("_")[0], (SYSTEM,))


def generate_gl_loader() -> None:
    """So that building needs no GL headers."""
    glad = [sys.executable, "-m", "glad", "--quiet", "--reproducible"]
    apis = "--api=gl:compatibility=3.3,egl=1.5"
    extensions = (
        "--extensions=EGL_EXT_device_base,EGL_EXT_platform_device,EGL_KHR_no_config_context"
    )
    subprocess.run([*glad, apis, extensions, f"--out-path={GENERATED}", "c"], check=True)


def compile_with_zig(extension: Extension, output: Path) -> None:
    """MSVC lacks the vector extensions that the code uses. Zig's Clang has them, and is on PyPI."""
    if TAG not in ZIG_TARGETS:
        sys.exit(f"spritefx needs an x86-64 Python on Windows, and this one is for {TAG}")
    prefix = Path(TARGET or sys.base_prefix)
    headers = next(prefix.glob("include/**/Python.h")).parent
    if SYSTEM == "windows":
        version = "3" if HAS_STABLE_ABI else "{}{}t".format(*sys.version_info)
        python = [str(prefix / "libs" / f"python{version}.lib")]
    else:
        python = ["-undefined", "dynamic_lookup"] if SYSTEM == "macos" else []
    output.parent.mkdir(parents=True, exist_ok=True)
    command = [
        *(sys.executable, "-m", "ziglang", "cc", "-target", ZIG_TARGETS[TAG], "-shared", "-s"),
        *extension.extra_compile_args,
        *shlex.split(os.environ.get("CFLAGS", "")),
        *(f"-D{name}={value}" for name, value in extension.define_macros),
        *(f"-I{folder}" for folder in extension.include_dirs),
        f"-isystem{headers}",
        *extension.sources,
        *python,
        *(f"-l{name}" for name in extension.libraries),
        *("-o", str(output)),
    ]
    if subprocess.run(command).returncode:
        sys.exit("Zig could not compile spritefx")
    for import_library in output.parent.glob("*.lib"):
        import_library.unlink()


class BuildCore(build_ext):
    def run(self) -> None:
        generate_gl_loader()
        super().run()
        if MESA:
            self.copy_tree(MESA, str(Path(self.build_lib, "spritefx", "mesa")))

    def build_extension(self, extension: Extension) -> None:
        if TARGET or SYSTEM == "windows":
            compile_with_zig(extension, Path(self.get_ext_fullpath(extension.name)))
        else:
            super().build_extension(extension)

    def get_ext_filename(self, name: str) -> str:
        if TARGET:
            return str(Path(*name.split("."))) + (".pyd" if SYSTEM == "windows" else ".abi3.so")
        return super().get_ext_filename(name)


sources = filter(is_for_this_system, sorted(Path("csrc").rglob("*.c")))
numpy_headers = Path(TARGET, "site/numpy/_core/include") if TARGET else np.get_include()
macros = {MACROS[SYSTEM]: "1"}
macros |= {"Py_LIMITED_API": "0x030B0000"} if HAS_STABLE_ABI else {"Py_GIL_DISABLED": "1"}
if MESA:
    macros["SFX_BUNDLED_OSMESA"] = '"mesa/libspritefx-mesa.so"'

core = Extension(
    "spritefx._core",
    sources=[path.as_posix() for path in (*sources, GENERATED / "src/gl.c")],
    depends=[path.as_posix() for path in sorted(Path("csrc").rglob("*.h"))],
    include_dirs=["csrc", str(GENERATED / "include"), str(numpy_headers)],
    define_macros=list(macros.items()),
    extra_compile_args=OPTIONS,
    libraries=LIBRARIES[SYSTEM],
    py_limited_api=HAS_STABLE_ABI,
)

wheel = {"py_limited_api": "cp311"} if HAS_STABLE_ABI else {}
if TARGET:
    wheel["plat_name"] = TAG

setup(ext_modules=[core], cmdclass={"build_ext": BuildCore}, options={"bdist_wheel": wheel})
