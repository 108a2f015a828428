"""Where the bundled course and the user's files live. Nothing here creates a folder."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_USUAL = PlatformDirs("trainer", appauthor=False)


def _folder(usual: Path, inside_home: str = "") -> Path:
    home = os.environ.get("TRAINER_HOME")
    return Path(home).expanduser() / inside_home if home else usual


def data_folder() -> Path:
    return _folder(_USUAL.user_data_path)


def config_folder() -> Path:
    return _folder(_USUAL.user_config_path)


def cache_folder() -> Path:
    """Holds only what can be rebuilt."""
    return _folder(_USUAL.user_cache_path, "cache")


def user_decks() -> Path:
    return data_folder() / "decks"


def bundled_decks() -> Path:
    """Inside the package once installed; beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "bundled"
    return installed if installed.is_dir() else package.parent / "decks"
