"""An entry of the catalogue, as the export screen and the command line see it: what it takes and the files it makes."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from hexmarch.engine.hexes import Hex
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.views.export import GmView, View
from hexmarch.roll20.names import file_stem

_PREVIEW_LINES = 60
SINCE, UNTIL = DAYS = "since", "until"


class Delivery(StrEnum):
    CHAT = "chat"  # Lines for the chat box, which the bridge can type.
    PASTE = "paste"  # One text, for the clipboard.
    BROWSER = "browser"  # One page, to open and copy from.
    FILES = "files"


class Account(StrEnum):
    ANY = "any account"
    PRO = "Pro or Elite"
    VTTES = "the VTTES extension"
    BETTER20 = "the betteR20 extension"


class Options(Struct, frozen=True):
    hex: Hex | None = None  # Without it, the party's.
    step: str = ""  # A topic of the log. Without it, the latest step.
    window: Hex | None = None  # The top-left hex. Without it, round the party.
    day: int | None = None  # Without it, the latest.
    macro: str = ""  # A name. Without it, the first.


class File(NamedTuple):
    name: str
    content: str | bytes

    @property
    def data(self) -> bytes:
        return self.content.encode() if isinstance(self.content, str) else self.content


class Export(Struct, frozen=True, kw_only=True):
    what: str
    format: str
    title: str
    where: str  # Where it goes in Roll20.
    account: Account
    delivery: Delivery
    suffix: str
    gm_only: bool = False
    players_only: bool = False
    implies_gm: bool = False  # To name its format is to ask for the GM's own file.
    takes: tuple[str, ...] = ()  # The fields of Options that it heeds, and the ends of a span of days.
    build: Callable[[View, Options], list[File]]
    describe: Callable[[View, Options], str]

    @property
    def is_a_partys_own(self) -> bool:
        return UNTIL in self.takes

    def make(self, view: View, options: Options) -> list[File]:
        """Refuses when there is nothing to make, as when no rolls are due."""
        self._check(view)
        files = self.build(view, options)
        if self.is_a_partys_own and view.party_name:  # So that one party's file never replaces another's.
            return [File(f"{file_stem(view.party_name)}-{name}", content) for name, content in files]
        return files

    def preview(self, view: View, options: Options) -> str:
        """Plain text, and cheap: no picture is rendered. It refuses whenever `make` would."""
        self._check(view)
        lines = self.describe(view, options).splitlines()
        if len(lines) > _PREVIEW_LINES:
            lines[_PREVIEW_LINES:] = ["…"]
        return "\n".join(lines)

    def _check(self, view: View) -> None:
        if self.gm_only:
            as_gm(view)
        if self.players_only and isinstance(view, GmView):
            raise Impossible(f"The {self.what} is for the players, and has no GM's form. Your secrets are in: log --gm")


def as_gm(view: View) -> GmView:
    if not isinstance(view, GmView):
        raise Impossible("That export holds secrets, so it has no form for the players.")
    return view


def marked(stem: str, view: View) -> str:
    """So that the GM's file never replaces the players', or passes for it."""
    return f"{stem}-gm" if isinstance(view, GmView) else stem
