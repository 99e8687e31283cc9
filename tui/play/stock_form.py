"""The form that adds stock of any name to a pack or the pool, and says how fast it is used up."""

from collections.abc import Callable

from hexmarch.engine.commands.words import in_quotes, quote
from hexmarch.engine.play import Position
from hexmarch.engine.refusals import NotUnderstood
from hexmarch.engine.roster import Interval, Member
from tui.dialogs.form import Field, Form, Values


def stock_form(position: Position, member: Member | None, supply: str, commit: Callable[..., None]) -> Form:
    """With no member, it is for the pool. It opens on `supply`, if that is given."""
    rate = position.party.rates.get(supply)
    fields = [
        Field("name", "What", supply, hint="torches, rope, feed for the mule"),
        Field("more", "How many more", hint="none"),
        Field("paid", "Paid, in all", hint="nothing; or 2, 1.5, 8 sp"),
        Field("used", "The party uses", str(rate.amount) if rate else "", hint="none; or how many a day"),
    ]
    if position.procedure.turns_in_a_day(position):
        fields[-1] = fields[-1]._replace(hint="none; or how many")
        fields.append(Field("per", "Each", rate.per if rate else Interval.DAY, {period: period for period in Interval}))

    def save(values: Values) -> None:
        if not values["name"]:
            raise NotUnderstood("Say what it is, as in: torches")
        name, holder = in_quotes(values["name"]), quote(member.name) if member else "pool"
        more = values["more"].removeprefix("+")
        commands = []
        if values["paid"]:
            commands.append(f"buy {name} {quote(more or '1')} for {quote(values['paid'])}")
            if member:
                commands.append(f"give pool {holder} {name} {quote(more or '1')}")
        elif more or values["name"] != supply:
            change = more if more.startswith("-") else f"+{more or 0}"
            commands.append(f"stock {name} {holder} {quote(change)}")
        if values["used"] or (rate and values["name"] == supply):
            use = f"consume {name} {quote(values['used'] or '0')} {values.get('per', Interval.DAY)}"
            if rate is None or use != f"consume {in_quotes(supply)} {quote(str(rate.amount))} {rate.per}":
                commands.append(use)
        if commands:
            commit(*commands)

    return Form(f"Stock for {member.name if member else 'the pool'}", fields, save)
