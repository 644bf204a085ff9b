"""Following the files that an effect and its parts were loaded from."""

from collections.abc import Iterator
from pathlib import Path

from .signature import Signature


def source_files(signature: Signature) -> Iterator[Path]:
    yield from signature.subject.files
    for _, inner in signature.inner():
        yield from source_files(inner)


def reloaded(signature: Signature) -> Signature:
    """With every file read again, and the defaults that still fit."""
    parts = {name: reloaded(inner) for name, inner in signature.inner() if any(source_files(inner))}
    if any(signature.subject.files):
        fresh: Signature = signature.subject.reloaded()
        signature = fresh.with_defaults(fresh.surviving(signature.chosen), exact=True)
    return signature.with_parts(parts)
