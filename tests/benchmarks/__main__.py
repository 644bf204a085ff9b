"""Prints each table of the benchmark as Markdown. Name tables as arguments to run only those."""

import os
import sys

import spritefx as fx

from . import checking, commands, footprint, rendering, saving, scaling, shaders, uv_math

TABLES = {
    "saving": saving,
    "checking": checking,
    "commands": commands,
    "rendering": rendering,
    "shaders": shaders,
    "uv": uv_math,
    "scaling": scaling,
    "footprint": footprint,
}

info = fx.info()
print(f"{os.cpu_count()} cores, {info.backend}, {info.renderer}, {info.gl_version}")
for name in sys.argv[1:] or TABLES:
    table = TABLES[name]
    print(f"\n| {' | '.join(table.COLUMNS)} |\n|{'---|' * len(table.COLUMNS)}")
    for row in table.rows():
        print(f"| {' | '.join(row)} |", flush=True)
