"""Where files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent.parent


def bundled(name: str) -> Path:
    """A top-level folder of the project: inside the package in a wheel, beside it in a checkout."""
    packed = _PACKAGE / "_bundled" / name
    return packed if packed.is_dir() else _PACKAGE.parent / name


def _home() -> Path | None:
    home = os.environ.get("SABACC_HOME")
    return Path(home).expanduser().absolute() if home else None


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path("sabacc", appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("sabacc", appauthor=False)
