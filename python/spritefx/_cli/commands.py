"""The spritefx command. A command's module is imported only to run it, so that help is instant."""

import atexit
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from .._base.wording import suggestion
from .parser import FAILED, INTERRUPTED, Parser, is_users_error, report_error

_COMMANDS = {
    "gallery": ("gallery", "Put every shader of a project on one page."),
    "render": ("render", "Render your own shader, effect or material."),
    "check": ("check", "Say whether shaders will run in their engines, and exit with 1 if not."),
    "export": ("export", "Write the files with which an engine shows an effect."),
    "gas": ("render", "Render the battle-royale gas."),
    "moon": ("render", "Render the moon."),
    "diff": ("diff", "Compare two images or animations, and exit with 1 if they differ."),
    "info": ("info", "Say which OpenGL is in use."),
}


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # then the process is ours
        _start_and_end_quickly()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # names and comments may be in any language
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run(*(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if not is_users_error(error):
            raise
        report_error(error)
        return FAILED


def _start_and_end_quickly() -> None:
    """A third of a short run would go on threads for NumPy, and on collecting no garbage."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _start_opengl_meanwhile() -> None:
    """Loading Mesa takes as long as importing the rest of spritefx."""
    import threading

    # No other library can load while Mesa does, so those that are sure to be needed go first.
    for name in ("bisect", "unicodedata", "spritefx._formats.save"):
        import_module(name)
    from .._render.runtime import warm_up

    threading.Thread(target=warm_up).start()


def _run(command: str = "", *words: str) -> int:
    if command in ("", "-h", "--help"):
        print("usage: spritefx COMMAND [--help]\n       spritefx --version\n")
        print(*(f"  {name:<9}{summary}" for name, (_, summary) in _COMMANDS.items()), sep="\n")
        return 0 if command else FAILED
    if command == "--version":
        print("spritefx", import_module("spritefx").__version__)
        return 0
    if command not in _COMMANDS:
        hint = suggestion(command, [*_COMMANDS, "--version"])
        raise ValueError(f"unknown command {command!r}; {hint}")
    module, summary = _COMMANDS[command]
    if module == "render":
        _start_opengl_meanwhile()
    # argparse takes "-100,50" for an option, unless it starts with something else.
    guarded = [re.sub(r"^-(?=\.?\d)", " -", word) for word in words]
    status: int = import_module(f".{module}", __package__).run(Parser(command, summary), guarded)
    return status
