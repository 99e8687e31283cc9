"""Everything in the catalogue at once, with a list of what each file is for."""

from collections.abc import Callable, Collection

from hexmarch.engine.refusals import Refusal
from hexmarch.engine.views.export import GmView, View
from hexmarch.exports.catalogue import CATALOGUE, NIGHT, Account, Export, File, Options
from hexmarch.handouts.document import GM_ONLY

CONTENTS = "README.txt"


def directions(export: Export, view: View, options: Options) -> str:
    """Where an export goes and what it needs; for a map on the grid, the page's set-up too."""
    needs = export.where if export.account is Account.ANY else f"{export.where} Needs: {export.account}."
    return " ".join([needs, *export.preview(view, options).splitlines()]) if "window" in export.takes else needs


def in_a_bundle(view: View, accounts: Collection[Account]) -> list[Export]:
    """The night's files are there already, each in its own right."""
    able = (one for one in CATALOGUE if one.account in accounts and one is not NIGHT)
    return [one for one in able if not (one.players_only if isinstance(view, GmView) else one.gm_only)]


def bundle(view: View, accounts: Collection[Account], starting: Callable[[], object]) -> list[File]:
    """The names are paths within one folder. An export of several files has a folder of its own."""
    audience = GM_ONLY if isinstance(view, GmView) else "For the players"
    files: list[File] = []
    contents = [f"{audience}: Hexmarch's exports of {view.whose} on day {view.day}."]
    for export in in_a_bundle(view, accounts):
        starting()
        try:
            made = export.make(view, Options())
        except Refusal as refusal:
            contents.append(f"(left out)\n  {export.title}. {refusal}")
            continue
        folder = f"{export.what}-{export.format}/" if len(made) > 1 else ""
        files += [File(folder + name, content) for name, content in made]
        contents.append(f"{folder or made[0].name}\n  {export.title}. {directions(export, view, Options())}")
    return [File(CONTENTS, "\n\n".join(contents) + "\n"), *files]
