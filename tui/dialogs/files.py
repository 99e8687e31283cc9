"""Picking a file by walking folders, or by typing or pasting a path or a link."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from hexmarch.campaign.importing import is_link
from hexmarch.engine.text import clean_line
from hexmarch.files import typed_path
from tui.dialogs.choices import Choice
from tui.dialogs.picker import Picker


def unquoted(source: str) -> str:
    """A file dragged onto a terminal, or copied from Explorer, arrives in quotes, or with its spaces escaped."""
    bare = source.strip().strip("\"'")
    return bare if os.sep == "\\" else re.sub(r"\\(.)", r"\1", bare)


def pick_file(
    open_dialog: Callable[[Picker], object],
    folder: Path,
    picked: Callable[[str], object],
    first: Sequence[Choice] = (),
    *,
    or_folder: bool = False,
    pasted: Callable[[str], object] | None = None,
) -> None:
    """With `or_folder`, a folder of notes can be picked too, from inside it."""

    def choice(path: Path, label: str) -> Choice:
        if _is_folder(path):
            enter = partial(pick_file, open_dialog, path.resolve(), picked, or_folder=or_folder, pasted=pasted)
            return Choice(f"{clean_line(label)}/", enter)
        return Choice(clean_line(label), partial(picked, str(path)))

    def typed_in(typed: str) -> list[Choice]:
        source = unquoted(typed)
        if is_link(source):
            return [Choice("Download this link", partial(picked, source))]
        path = typed_path(source)
        return [choice(folder / path, source.rstrip("/\\"))] if len(path.parts) > 1 or path.anchor else []

    try:
        inside = sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=_folders_last)
    except OSError:
        inside = []
    choices = [*first, *(choice(path, path.name) for path in inside), choice(folder.resolve().parent, "..")]
    if or_folder:
        whole = Choice("This whole folder", partial(picked, str(folder.resolve())), "a note to each hex")
        choices.insert(len(first) if any(map(_is_a_hexs_note, inside)) else -1, whole)
    placeholder = f"Type to narrow, or paste a path{', a link or a table' if pasted else ' or a link'}"
    open_dialog(
        Picker(clean_line(str(folder.resolve())), choices, placeholder=placeholder, also=typed_in, pasted=pasted)
    )


def _is_a_hexs_note(path: Path) -> bool:
    return path.suffix.casefold() == ".md" and re.search("[0-9]{4}", path.stem) is not None


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def _folders_last(path: Path) -> tuple[bool, str]:
    return _is_folder(path), path.name.casefold()
