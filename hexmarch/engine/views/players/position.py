"""The position, and the log, as the players know them."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexmarch.engine import weather
from hexmarch.engine.deck import Deck
from hexmarch.engine.log import Line
from hexmarch.engine.party import Party
from hexmarch.engine.play import Position
from hexmarch.engine.roster import Member
from hexmarch.engine.state import State
from hexmarch.engine.views.checklist import Checklist
from hexmarch.engine.views.players.game import known_procedure, public_side
from hexmarch.engine.views.players.rules import known_rules
from hexmarch.engine.views.players.world import known_world


def known_position(position: Position, *, labelled: bool = False) -> Position:
    deck = weather.on_its_own_day(position)
    deck = Deck(draw=tuple(sorted(deck.draw)), discard=deck.discard, face_up=deck.face_up)
    recorded = weather.on_record(position)
    sky = {position.party.day: recorded} if recorded else {}
    world = replace(known_world(position.world, position.rules), deck=deck, sky=sky)
    known = State(_party(position), world, settings={key: position.setting(key) for key in position.rules.settings})
    return Position(known_procedure(position.procedure), known_rules(position), known, for_players=not labelled)


def known_checklist(known: Position) -> Checklist:
    return public_side(known.procedure).checklist(known)


def known_lines(log: Iterable[Line]) -> list[Line]:
    """A line keeps its number, to be found by. It is never to be shown, for it counts the secret lines between."""
    return [
        Line(
            number=line.number,
            date=line.date,
            day=line.day,
            topic=line.topic,
            text=line.text,
            secret=False,
            voice=line.voice,
            path=line.path,
            id=line.id,
            party=line.party,
            time=line.time,
            fact=line.fact,
            story=line.story,
            amended=line.amended,
            struck=line.struck,
        )
        for line in log
        if not line.secret
    ]


def _party(position: Position) -> Party:
    party = position.party
    return Party(
        members=tuple(map(_member, party.members)),
        pool=party.pool,
        rates=party.rates,
        tracked=party.tracked,
        progress=public_side(position.procedure).progress(position),
        name=party.name,
        day=party.day,
        date=party.date,
        trail=party.trail,
        heading=party.heading,
        weather=party.weather,
        drew_weather=party.drew_weather,
        pace=party.pace,
        pace_today=party.pace_today,
    )


def _member(member: Member) -> Member:
    return Member(
        name=member.name,
        kind=member.kind,
        skills=member.skills,
        proficient=member.proficient,
        fields=member.fields,
        counts=member.counts,
        causes=member.causes,
        needs=member.needs,
        pack=member.pack,
        presence=member.presence,
        had_today=member.had_today,
        days_without=member.days_without,
        served_last=member.served_last,
        player=member.player,
    )
