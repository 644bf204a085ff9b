"""Importing what only an optional extra installs."""

from importlib import import_module


def require(module: str, *, extra: str, purpose: str) -> None:
    """Raise an ImportError that names the extra, unless the module can be imported."""
    try:
        import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise ImportError(
            f"{purpose} needs {package}: install spritefx[{extra}], or run: pip install {package}",
            name=package,
        ) from error
