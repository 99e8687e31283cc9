"""Parts of a checklist that every game makes the same way."""

from collections.abc import Mapping

from msgspec.structs import replace

from hexmarch.engine import encounters, firing, supplies
from hexmarch.engine.commands.words import quote
from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Position
from hexmarch.engine.quantities import times
from hexmarch.engine.roster import WATER
from hexmarch.engine.rules import Price
from hexmarch.engine.views.checklist import Offer, Prompt, Row, Tone, towards
from hexmarch.engine.views.party_offers import merge_offer
from hexmarch.engine.world import SiteKind, Tier

SAY_WHAT_THEY_MEET = Offer("Say what they meet", start="meet ")


def run(label: str, *commands: str, detail: str = "") -> Offer:
    return Offer(label, commands, detail=detail)


def unhinted(offers: Mapping[str, Offer], *, but: str = "") -> dict[str, Offer]:
    """Their keys still work."""
    return {id: offer if id == but else replace(offer, quiet=True) for id, offer in offers.items()}


def moves_from(position: Position, start: Hex, *stem: str) -> dict[Hex, Offer]:
    """Each hex is added to the last of the commands."""
    layout = position.world.layout
    around = zip(layout.neighbours(start), layout.directions, strict=True)
    return {
        hex: Offer(position.named(hex), towards(stem, hex), detail=way, stem=stem)
        for hex, way in around
        if _is_open(position, hex)
    }


def _is_open(position: Position, hex: Hex) -> bool:
    return position.may_enter(hex) or position.is_yet_to_be_drawn(hex)


def onward(position: Position) -> Hex | None:
    """The next hex of the route to the goal, or else straight on."""
    state = position.state
    if state.party.route:
        return state.party.route[0]
    if state.party.heading is None or state.party.goal == state.party.at:
        return None
    ahead = state.world.layout.step(state.party.at, state.party.heading)
    return ahead if _is_open(position, ahead) else None


def card_choices(position: Position, command: str) -> tuple[Offer, ...]:
    deck, cards = position.world.deck, position.rules.cards
    in_deck = sorted((name for name in cards if name in deck.cards), key=lambda name: name not in deck.draw)
    return tuple(
        run(
            name, f"{command} {quote(name)}", detail=f"{cards[name].modifier:+}{'' if name in deck.draw else '  spent'}"
        )
        for name in in_deck
    )


def standing_offers(position: Position, *, at_leisure: bool = False, looking_round: bool = False) -> dict[str, Offer]:
    """What can be done at any step: about the pending encounter, the deck, and whatever is at hand in this hex.

    Shopping is hinted at only while the party is at leisure, and its unknown sites only while it is looking round.
    """
    state, place = position.state, position.place(position.party.at)
    command = "redraw" if state.party.weather else "weather"
    offers = {"name-card": Offer("Name the card", choices=card_choices(position, command), quiet=True)}
    if state.party.pending:
        due = state.party.pending.shift or 0
        # The next comes first, since that is what deferring usually means.
        shifts = sorted(set(position.procedure.shifts(position)) - {due}, key=lambda shift: (shift < due, shift))
        moments = [run(f"{position.procedure.shift_name.capitalize()} {shift}", f"defer {shift}") for shift in shifts]
        moments += moves_from(position, state.party.at, "defer").values()
        offers |= {
            "fire": run("Fire", "fire"),
            "defer": Offer("Defer", choices=(*moments, Offer("Another hex", start="defer "))),
            "reroll": run("Re-roll", "reroll"),
            "drop": run("Drop", "drop"),
        }
        if not state.party.pending.text:
            offers["meet"] = SAY_WHAT_THEY_MEET
    if merge := merge_offer(position):
        offers["merge"] = merge
    if withheld := firing.just_withheld(position):
        offers["tell-more"] = Offer("Tell more", start=f"tell {withheld}")
    settled = place.sites_of(SiteKind.SETTLEMENT, SiteKind.INN)
    thirsty = any(
        one.carries(WATER) < times(one.need(WATER), position.rules.refill.days) for one in state.party.present
    )
    if (place.river or settled) and thirsty and state.party.tracks(WATER):
        offers["refill"] = Offer("Refill water", ("refill",), quiet=not at_leisure and not place.river)
    if settled:
        prices = supplies.for_sale(position).items()
        wares = (Offer(name, start=f"buy {quote(name)} ", detail=_price(position, price)) for name, price in prices)
        offers["buy"] = Offer("Buy", choices=tuple(wares), quiet=not at_leisure)
    unknown = [site for tier in Tier for site in state.world.unknown_sites(state.party.at, tier)]
    if unknown:
        sites = (run(site.name, f"discover {quote(site.name)} {state.party.at}", detail=site.tier) for site in unknown)
        offers["reveal"] = Offer("Reveal a site", choices=tuple(sites), quiet=not looking_round)
    return offers


def pause_for_encounter(position: Position, waiting: Prompt, *also: str) -> Prompt:
    """No key plays on until it is fired, deferred or dropped. A ruling still can. `also` are offers to keep."""
    offers = standing_offers(position)
    offers |= {id: offer for id, offer in waiting.offers.items() if id in also}
    offers["next"] = run("Fire it", "fire")
    return Prompt("The encounter falls due.", offers, held_back=waiting.slots, halted=True)


def alerts(position: Position) -> list[Row]:
    """These stay in sight until they are dealt with."""
    rows = [Row("Supplies", shortage, tone=Tone.BAD) for shortage in supplies.shortages(position.party)]
    if pending := position.party.pending:
        rows.insert(
            0, Row(f"Pending {encounters.when(position, pending)}", encounters.summary(pending), tone=Tone.SECRET)
        )
    return rows


def encounter_marks(position: Position) -> dict[Hex, str]:
    pending = position.party.pending
    return {pending.hex: "!"} if pending and pending.hex else {}


def _price(position: Position, price: Price) -> str:
    return ", ".join(filter(None, [f"{price.gold} gp", position.label_of(price.source)]))
