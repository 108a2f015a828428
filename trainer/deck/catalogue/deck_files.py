"""Finding deck files."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from trainer.system.folders import bundled_decks, user_decks


def deck_files(paths: Sequence[Path] = ()) -> list[Path]:
    """The files named and the YAML files under the folders named, each once, in a fixed order.

    With no paths: the user's decks, then the bundled course.
    """
    roots = paths or [folder for folder in (user_decks(), bundled_decks()) if folder.is_dir()]
    found: dict[str, Path] = {}
    for root in roots:
        for file in _under(root) if root.is_dir() else [root]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _under(root: Path) -> Iterator[Path]:
    visited = set()
    for folder, folders, files in os.walk(root, followlinks=True):
        visited.add(os.path.realpath(folder))
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".") and os.path.realpath(Path(folder, name)) not in visited
        )
        for name in sorted(files):
            if name.lower().endswith((".yaml", ".yml")) and not name.startswith("."):
                yield Path(folder, name)
