"""Everything in the catalogue at once, with a list of what each file is for."""

from hexmarch.engine.refusals import Refusal
from hexmarch.engine.views.export import GmView, View
from hexmarch.exports.catalogue import CATALOGUE, Export, File, Options
from hexmarch.handouts.document import GM_ONLY

CONTENTS = "README.txt"


def directions(export: Export, view: View, options: Options) -> str:
    """Where an export goes and what it needs; for a map on the grid, the page's set-up too."""
    needs = f"{export.where} Needs: {export.account}."
    return " ".join([needs, *export.preview(view, options).splitlines()]) if "window" in export.takes else needs


def bundle(view: View) -> list[File]:
    """The names are paths within one folder. An export of several files has a folder of its own."""
    for_gm = isinstance(view, GmView)
    files: list[File] = []
    contents = [f"{GM_ONLY if for_gm else 'For the players'}: Hexmarch's exports of {view.whose} on day {view.day}."]
    for export in CATALOGUE:
        if export.gm_only and not for_gm:
            continue
        try:
            made = export.make(view, Options())
        except Refusal as refusal:
            contents.append(f"(left out)\n  {export.title}. {refusal}")
            continue
        folder = f"{export.what}-{export.format}/" if len(made) > 1 else ""
        files += [File(folder + name, content) for name, content in made]
        contents.append(f"{folder or made[0].name}\n  {export.title}. {directions(export, view, Options())}")
    return [File(CONTENTS, "\n\n".join(contents) + "\n"), *files]
