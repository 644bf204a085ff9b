"""The mark by which spritefx knows a file that it wrote and that nobody has changed since.

A mark is a digest of the file's content, its name and the set that it belongs to, so an edit, a
renamed copy and a namesake from another set all lose it. It lies in the file itself, in a form that
the file's readers pass over, and so survives a move or a clone.
"""

import os
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_DIGEST_BYTES = 8
_PNG_END_BYTES = 12  # the IEND chunk


class _Form(NamedTuple):
    spell: Callable[[bytes], bytes]
    """The mark for a digest. All of a form's marks have one length."""
    is_text: bool = True


def _words(digest: bytes) -> bytes:
    return (
        b"Written by spritefx (%b), which will not replace it once edited" % digest.hex().encode()
    )


def _png_chunk(digest: bytes) -> bytes:
    chunk = b"tEXtComment\0" + _words(digest)
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))


def _blank_line(digest: bytes) -> bytes:
    """JSON has no comments, and games read every key. So a space is a 0, and a tab a 1."""
    bits = f"{int.from_bytes(digest):0{8 * _DIGEST_BYTES}b}"
    return bits.replace("0", " ").replace("1", "\t").encode() + b"\n"


_SLASH_COMMENT = _Form(lambda digest: b"// %b\n" % _words(digest))
_MARKUP_COMMENT = _Form(lambda digest: b"<!-- %b -->\n" % _words(digest))
_FORMS = {
    ".png": _Form(_png_chunk, is_text=False),
    **dict.fromkeys((".json", ".mtl", ".meta"), _Form(_blank_line)),
    **dict.fromkeys((".plist", ".html"), _MARKUP_COMMENT),
    **dict.fromkeys(
        (".vert", ".frag", ".vsh", ".fsh", ".effect", ".js", ".ts", ".h"), _SLASH_COMMENT
    ),
}


def marked(data: bytes, name: str, owner: str) -> bytes:
    """The content of a file called `name`, with the mark of the set called `owner`."""
    import hashlib  # slow to import, and a lone file has no mark

    form = _FORMS[Path(name).suffix.lower()]
    identity = os.fsencode(f"{owner}/{name}/")
    digest = hashlib.sha256(identity + data).digest()[:_DIGEST_BYTES]
    split = len(data) if form.is_text else len(data) - _PNG_END_BYTES
    return data[:split] + form.spell(digest) + data[split:]


def is_ours(path: Path, owner: str) -> bool:
    """Whether the file is as spritefx wrote it for that set."""
    form = _FORMS.get(path.suffix.lower())
    if form is None or not path.is_file():
        return False
    data = path.read_bytes()
    if form.is_text:
        data = data.replace(b"\r\n", b"\n")  # Git does this to a checkout on Windows
    end = len(data) if form.is_text else len(data) - _PNG_END_BYTES
    start = end - len(form.spell(bytes(_DIGEST_BYTES)))
    return start >= 0 and marked(data[:start] + data[end:], path.name, owner) == data
