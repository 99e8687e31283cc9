"""What the players are given after a game night: the report, alone or with the map, the log and the party."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexmarch.engine.views.export import View
from hexmarch.exports.export import DAYS, Account, Delivery, Export, File, Options
from hexmarch.exports.formats import Content, Format
from hexmarch.handouts.report.writing import expedition_report

_MESSAGE = Format("markdown", Account.ANY, Delivery.PASTE, ".md", "Paste it into Discord, with the map.")
_FOLDER = Format(
    "files",
    Account.ANY,
    Delivery.FILES,
    ".md",
    "The report and the map are for Discord; the travel log and the party sheet are for handouts.",
)
_REPORT = Content("report", "Report", "report", lambda view, _: expedition_report(view), lambda text: text.plain, DAYS)

REPORT = replace(_REPORT.in_format(_MESSAGE, lambda text: f"{text.markdown}\n"), players_only=True)


def after_the_night(others: Sequence[Export]) -> Export:
    """Made of the catalogue's other entries, so that each file is just what it would be alone."""
    by_name = {(one.what, one.format): one for one in others}

    def build(view: View, options: Options) -> list[File]:
        map = by_name["map", "picture" if view.art else "png"]
        parts = REPORT, map, by_name["log", "html"], by_name["party", "html"]
        return [file for part in parts for file in part.build(view, options)]

    night = replace(_REPORT, what="night", title="After the night").as_files(_FOLDER, build)
    return replace(night, players_only=True)
