"""The form for one member's sheet."""

from collections.abc import Callable

from hexmarch.engine.commands.words import in_quotes, quote
from hexmarch.engine.play import Position
from hexmarch.engine.refusals import NotUnderstood
from hexmarch.engine.roster import FOOD, GOLD, WATER, Kind, Member
from hexmarch.engine.sheet_layout import SheetField, SheetLayout
from tui.dialogs.form import Field, Form, Values


def member_form(position: Position, member: Member | None, commit: Callable[..., None], *, for_gm: bool) -> Form:
    """With no member, the form adds one. Only the GM's has their note."""
    shown = member or Member("")
    layout = position.procedure.sheet.offered()
    fields = [
        Field("name", "Name", shown.name),
        Field("kind", "Kind", shown.kind, {kind: kind for kind in Kind}),
        *_skill_fields(layout, shown),
        *(_own_field(field, shown) for field in layout.fields),
        Field("eats", "Food a day", str(shown.need(FOOD)), hint="0.5 for half rations"),
        Field("drinks", "Water a day", str(shown.need(WATER))),
        Field("player", "Player", shown.player, hint="their name in Roll20"),
    ]
    if for_gm:
        fields.append(Field("note", "Note", shown.note, hint="for you alone"))
    pack = [] if member else [Field(supply, f"{supply.capitalize()} carried", hint="none") for supply in layout.carried]
    purse = str(shown.carries(GOLD) or "")
    pack.append(Field(GOLD, "Purse", purse, hint="none; or 12, 2.5, 8 sp"))
    left_empty = {"proficient": "none", "player": "", "note": ""}

    def save(values: Values) -> None:
        if not values["name"]:
            raise NotUnderstood("A member needs a name.")
        name = quote(values["name"])
        edits = " ".join(
            f"{field.id} {in_quotes(values[field.id] or left_empty.get(field.id, '0'))}" for field in fields
        )
        changed = (field for field in pack if values[field.id] != field.value)
        stock = (f"{field.id} {name} {quote(values[field.id] or '0')}" for field in changed)
        commit(f"sheet {quote(member.name)} {edits}" if member else f"join {name} {edits}", *stock)

    return Form(member.name if member else "A new member", fields + pack, save)


def _skill_fields(layout: SheetLayout, member: Member) -> list[Field]:
    skills = layout.skill_names
    if not skills:
        return []
    bonuses = (Field(skill, skill.capitalize(), f"{member.bonus(skill):+}") for skill in skills)
    example = " ".join([*skills[:2], "..."])
    return [*bonuses, Field("proficient", "Proficient in", " ".join(sorted(member.proficient)), hint=example)]


def _own_field(field: SheetField, member: Member) -> Field:
    if field.is_flag:
        return Field(field.name, field.label, field.typed(member), {"no": "no", "yes": "yes"})
    return Field(field.name, field.label, field.typed(member))
