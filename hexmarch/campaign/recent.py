"""The campaigns that this user opened last, and finding one by its name."""

from contextlib import suppress
from pathlib import Path

from hexmarch.campaign.folder import COVER, JOURNAL, is_campaign, read_cover
from hexmarch.engine.refusals import NotUnderstood, Refusal
from hexmarch.files import write_whole

_LIST = "recent.txt"
_KEPT = 12


def recent_campaigns(data_folder: Path) -> list[Path]:
    try:
        lines = (data_folder / _LIST).read_text(encoding="utf-8", errors="surrogateescape").splitlines()
        return [Path(line) for line in lines if line and is_campaign(Path(line))]
    except OSError:
        return []


def holds_a_campaign(folder: Path) -> bool:
    """Or what is left of one, which is to be mended and not passed over for another of the same name."""
    with suppress(OSError):
        return (folder / COVER).exists() or (folder / JOURNAL).exists()
    return False


def campaign_called(name: str, campaigns_folder: Path, data_folder: Path) -> Path | None:
    folders = recent_campaigns(data_folder)
    with suppress(OSError):
        folders += filter(holds_a_campaign, sorted(campaigns_folder.iterdir()))
    found = list(dict.fromkeys(folder.resolve() for folder in folders if name.casefold() in _names_of(folder)))
    if len(found) > 1:
        raise NotUnderstood(f'"{name}" could be {" or ".join(map(str, found))}. Give the folder that you mean.')
    return found[0] if found else None


def _names_of(folder: Path) -> list[str]:
    names = [folder.name]
    with suppress(Refusal):  # Its fault is told when it is opened.
        names.append(read_cover(folder).name)
    return [name.casefold() for name in names]


def remember(folder: Path, data_folder: Path) -> None:
    latest = list(dict.fromkeys([folder.resolve(), *recent_campaigns(data_folder)]))[:_KEPT]
    with suppress(Refusal):  # A convenience, and no reason to keep anyone from playing.
        write_whole(data_folder / _LIST, "\n".join(map(str, latest)).encode(errors="surrogateescape"))
