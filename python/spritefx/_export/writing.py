"""Putting an export's files in place."""

import glob
from pathlib import Path

from .._cocos.creator.image_meta import meta_of
from .._cocos.engines.classic import COCOS2D_JS, COCOS2D_X
from .._cocos.engines.engine import Engine
from .._files.file_set import FileSet
from .classic import classic_files
from .creator import creator_files
from .creator_assets import has_our_meta
from .game_maths import maths_files
from .tuned import Tuned


def write(tuned: Tuned, folder: Path, engine: Engine | None, *, overwrite: bool) -> list[Path]:
    own = tuned.loaded.engine
    target = engine or (None if own is COCOS2D_JS else own)
    if tuned.frame and tuned.frame.triangles is not None:
        raise ValueError("a polygon frame cannot be exported in its atlas: use frame.image()")
    if target and target.is_creator:
        files = creator_files(tuned, target, folder)
    elif own.is_creator:
        raise ValueError("a Creator effect exports only to creator2 and creator3")
    else:
        files = classic_files(tuned, target)
    for each in [target] if target else [COCOS2D_JS, COCOS2D_X]:
        files |= maths_files(tuned, each)

    sources = {path.resolve() for path in tuned.loaded.files}
    if clashes := {(folder / file).resolve() for file in files} & sources:
        raise FileExistsError(f"export would overwrite the shader's own source, {clashes.pop()}")
    with FileSet(tuned.name, overwrite=overwrite) as written:
        for file, data in files.items():
            path = folder / file
            is_our_meta = path.suffix == ".meta" and has_our_meta(path.with_suffix(""))
            (written.add_named if is_our_meta else written.add)(path, data)
        for image in folder.glob(f"{glob.escape(tuned.name)}.*.png"):
            if image.name not in files and written.owns(image) and has_our_meta(image):
                written.remove_named(meta_of(image))
            written.remove_stale(image)
        for suffix in () if target else (".js", ".h"):
            written.remove_stale(folder / f"{tuned.name}-sprite{suffix}")
    return sorted(folder / file for file in files)
