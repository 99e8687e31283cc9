"""Choosing which hexes the picture for Roll20's grid shows."""

from collections.abc import Callable

from hexmarch.engine.views.export import View
from tui.dialogs.form import Field, Form, Values


def frame_form(view: View, commit: Callable[[str], None]) -> Form:
    def save(values: Values) -> None:
        commit(f"frame {values['columns']}x{values['rows']} {values['corner']}")

    frame = view.frame
    fields = [
        Field("columns", "Columns", str(frame.columns)),
        Field("rows", "Rows", str(frame.rows)),
        Field("corner", "Top-left hex", view.name_of(frame.corner), hint="Left empty, it is around the party"),
    ]
    return Form("The grid picture's frame", fields, save)
