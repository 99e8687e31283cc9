"""Who goes tonight: the form that makes a party."""

from collections.abc import Callable

from hexmarch.engine.commands.words import quote
from hexmarch.engine.party import Party
from hexmarch.engine.play import Position
from hexmarch.engine.quantities import goods_in_words
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.roster import Member
from hexmarch.engine.text import joined
from hexmarch.engine.views.party_offers import take_up
from hexmarch.engine.views.whereabouts import standing
from tui.dialogs.form import Field, Form, Values

_SHARES = {"heads": "a fair share, by heads", "none": "nothing", "50%": "half", "100%": "all of it"}


def tick_list(position: Position, parent: Party, commit: Callable[..., object]) -> Form:
    members = parent.living
    if not members:
        raise Impossible(f"{parent.name} has nobody to form a party of. Add members with: join NAME")
    fields = [Field("name", "Name", hint="Blank names it after its first member")]
    fields += [
        Field(_id(member), "" if place else "Who goes", tick=_described(position, member))
        for place, member in enumerate(members)
    ]
    if pool := goods_in_words(parent.pool):
        fields.append(
            Field("share", "From the pool", options={id: f"{share}: of {pool}" for id, share in _SHARES.items()})
        )

    def save(values: Values) -> None:
        going = [member.name for member in members if values[_id(member)]]
        if not going:
            raise Impossible("Nobody is going yet. Move down to a name, and press space to tick it.")
        name = values["name"] or f"{going[0]}'s party"
        commands = [*take_up(position, parent), f"form {quote(name)} {' '.join(map(quote, going))}"]
        if (share := values.get("share", "none")) != "none":
            commands.append(joined(f"share {quote(parent.name)}", "" if share == "heads" else share))
        commit(*commands)

    return Form(f"A new party, from {parent.name}", fields, save, verb="Set out")


def _id(member: Member) -> str:
    return f"member {member.name}"


def _described(position: Position, member: Member) -> str:
    about = ", ".join(filter(None, [member.player, standing(position, member)]))
    return f"{member.name} ({about})" if about else member.name
