"""Where files live."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from sabacc_tui.schema import BadFile

_PACKAGE = Path(__file__).parent.parent


def bundled(name: str) -> Path:
    """A top-level folder of the project: inside the package in a wheel, beside it in a checkout."""
    packed = _PACKAGE / "_bundled" / name
    return packed if packed.is_dir() else _PACKAGE.parent / name


def is_shipped(file: Path) -> bool:
    return file.is_relative_to(_PACKAGE) or file.parent in (bundled("themes"), bundled("saves"))


def typed_path(words: str) -> Path:
    """The path with `~` expanded. One that names no home folder stays as it is, as it does in a shell."""
    return Path(os.path.expanduser(words))  # noqa: PTH111


def config_folder() -> Path:
    return _folder(platformdirs.user_config_path)


def data_folder() -> Path:
    return _folder(platformdirs.user_data_path)


def _folder(usual: Callable[..., Path]) -> Path:
    chosen = os.environ.get("SABACC_HOME")
    cure = "Set SABACC_HOME to the full path of a folder for the game's files."
    try:
        return (Path(chosen) if chosen else usual("sabacc", appauthor=False)).expanduser().absolute()
    except RuntimeError:
        raise BadFile(chosen or "~", f"The home folder can't be found. {cure}") from None
    except FileNotFoundError:
        raise BadFile(chosen or ".", f"The current folder has been deleted. {cure}") from None
