"""What differs between systems, and what must not."""

from pathlib import Path

import spritefx as fx

PACKAGE = Path(fx.__file__).parent
CARRIES_MESA = (PACKAGE / "mesa").is_dir()
