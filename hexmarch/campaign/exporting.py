"""Saving exports. Every path is checked before any is written, and nothing of the GM's is replaced unasked."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hexmarch.campaign.folder import COVER, HOUSE_RULES, JOURNAL, is_campaign
from hexmarch.campaign.written import WrittenFiles
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.text import counted, listed
from hexmarch.engine.views.export import GmView, PlayerView
from hexmarch.exports.bundle import CONTENTS, bundle, in_a_bundle
from hexmarch.exports.export import Account, File
from hexmarch.files import write_whole

PLAYERS, GM = "players", "gm"
_OWN_FILES = (COVER, HOUSE_RULES, "backups", JOURNAL, *(f"{JOURNAL}-{end}" for end in ("wal", "shm", "journal")))
_EXTENSION = re.compile(r"\.\d*[a-z][a-z\d]*")  # The end of "session 1.5" is none.
_SPELLINGS = {".htm": ".html", ".markdown": ".md"}
_MOST_NAMED = 3


class WouldOverwrite(Impossible):
    """Files are in the way that the GM made or edited. Nothing has been written."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        which = "is not as Hexmarch wrote it" if len(paths) == 1 else "are not as Hexmarch wrote them"
        super().__init__(f"Nothing was written: {_named(paths)} {which}. Export to another name, or add --overwrite.")


class WrongExtension(NotUnderstood):
    def __init__(self, path: Path, wanted: str) -> None:
        self.extension = path.suffix
        super().__init__(f"{path} cannot hold this export. End the name in {wanted}.")


class Everything(NamedTuple):
    """What became of the export of everything."""

    files: int
    edited: Sequence[Path]  # Made by an earlier one and not by this, but kept for the GM's changes.

    @property
    def remark(self) -> str:
        return f"Out of date, but kept for your edits: {_named(self.edited)}." if self.edited else ""


def extension_of(path: Path) -> str:
    """As the catalogue spells it, or empty."""
    suffix = path.suffix.casefold()
    return _SPELLINGS.get(suffix, suffix) if _EXTENSION.fullmatch(suffix) else ""


def save_as(file: File, path: Path, data_folder: Path, *, overwrite: bool = False) -> None:
    _write({path: file}, WrittenFiles(data_folder), overwrite=overwrite, by_all=False)


def save(files: Sequence[File], folder: Path, data_folder: Path, *, overwrite: bool = False) -> list[Path]:
    targets = {folder / file.name: file for file in files}
    _write(targets, WrittenFiles(data_folder), overwrite=overwrite, by_all=False)
    return list(targets)


def save_all(
    players: PlayerView,
    gm: GmView,
    folder: Path,
    data_folder: Path,
    *,
    overwrite: bool = False,
    accounts: Collection[Account] = frozenset(Account),
    progress: Callable[[int, int], None],
) -> Everything:
    """Fill `players/` and `gm/`, and take away what an earlier export of everything left there.

    `progress` is told how many exports are made, and of how many.
    """
    sides = {folder / PLAYERS: players, folder / GM: gm}
    written = WrittenFiles(data_folder)
    # A folder that will not do is refused before the wait.
    _check_all({side / CONTENTS: File(CONTENTS, "") for side in sides}, written, overwrite=True)
    total, made = sum(len(in_a_bundle(view, accounts)) for view in sides.values()), count()
    bundles = {side: bundle(view, accounts, lambda: progress(next(made), total)) for side, view in sides.items()}
    progress(total, total)
    targets = {side / file.name: file for side, files in bundles.items() for file in files}
    _write(targets, written, overwrite=overwrite, by_all=True)
    fresh = {path.resolve() for path in targets}
    present = [path for side in sides for path in side.rglob("*") if not path.is_symlink()]
    return Everything(len(targets), _clear_away([path for path in present if path.resolve() not in fresh], written))


def _clear_away(paths: Sequence[Path], written: WrittenFiles) -> list[Path]:
    """Remove those that the export of everything wrote. Returns the ones that stay for having been edited."""
    edited = []
    for path in paths:
        last = written.last(path)
        if last is None or not last.by_all or not path.is_file():
            continue
        try:
            if last.is_still_in(path):
                path.unlink()
                written.forget(path)
            else:
                edited.append(path)
        except OSError as error:
            raise Impossible(f"{path} is out of date, and cannot be removed: {error.strerror}.") from error
    return edited


def _write(targets: Mapping[Path, File], written: WrittenFiles, *, overwrite: bool, by_all: bool) -> None:
    _check_all(targets, written, overwrite=overwrite)
    for path, file in targets.items():
        write_whole(path.resolve(), file.data)
        written.record(path, file.data, by_all=by_all)


def _check_all(targets: Mapping[Path, File], written: WrittenFiles, *, overwrite: bool) -> None:
    in_the_way = []
    for path, file in targets.items():
        try:
            _check_target(path, file)
            if not overwrite and _holds_the_gms_work(path, file, written):
                in_the_way.append(path)
        except (OSError, RuntimeError) as error:
            raise Impossible(f"{path} cannot be written: {getattr(error, 'strerror', error)}.") from error
    if in_the_way:
        raise WouldOverwrite(in_the_way)


def _check_target(path: Path, file: File) -> None:
    """Refuse what not even `overwrite` allows."""
    real = path.resolve()
    if any(part.name.casefold() in _OWN_FILES and is_campaign(part.parent) for part in (real, *real.parents)):
        raise Impossible(f"{path} is one of a campaign's own files. Export to another name.")
    if real.exists() and not real.is_file():
        raise Impossible(f"{path} is there already, and is not a plain file. Export to another name.")
    for parent in real.parents:
        if parent.is_file():
            raise Impossible(f"{parent} is there already, and is not a folder. Export to another name.")
    wanted = extension_of(Path(file.name))
    for name in (path, real):
        if extension_of(name) not in ("", wanted):
            raise WrongExtension(name, wanted)


def _holds_the_gms_work(path: Path, file: File, written: WrittenFiles) -> bool:
    size = path.stat().st_size if path.exists() else 0
    if size == 0 or (size == len(file.data) and path.read_bytes() == file.data):
        return False
    last = written.last(path)
    return last is None or not last.is_still_in(path)


def _named(paths: Sequence[Path]) -> str:
    names = [str(path) for path in paths[:_MOST_NAMED]]
    if len(paths) > _MOST_NAMED:
        names.append(counted(len(paths) - _MOST_NAMED, "more file"))
    return listed(names)
