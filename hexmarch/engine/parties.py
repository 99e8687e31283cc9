"""Parties parting and meeting. Nobody and nothing is made or lost on the way."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexmarch.engine import encounters, falling_due, staying
from hexmarch.engine.events.journey import Progressed, WeatherShared
from hexmarch.engine.events.parties import Formed, MembersSent, Merged, Switched
from hexmarch.engine.facts import PartiesMerged, PartyFormed
from hexmarch.engine.log import Paragraph, Story
from hexmarch.engine.party import MAX_PARTIES, Party, needs_no_naming, party_in_words
from hexmarch.engine.phrasing import here
from hexmarch.engine.play import Play
from hexmarch.engine.refusals import AgainstRules, Impossible
from hexmarch.engine.roster import MAX_MEMBERS, Member, Presence
from hexmarch.engine.text import capitalised, counted, listed

_LONGEST_WAIT = 5000  # In days.
_APART = Story(paragraph=Paragraph.OWN)
_A_PARTING = Story(paragraph=Paragraph.OWN, newsworthy=True)


def form(play: Play, name: str, members: Sequence[Member]) -> None:
    check_room_for_a_party(play)
    parent, names = play.party, _ready_to_go(play, members)
    day = play.procedure.split_day(play, names)
    play.emit(Formed(name))
    play.emit(MembersSent(names, name))
    play.emit(Progressed(day.staying))
    called = "" if needs_no_naming(name, names) else f", under the name {name}"
    play.tell("Party", f"{listed(names)} {_verb(names, 'part')} from the rest{called}.", story=_A_PARTING)
    play.emit(Switched(name))
    play.emit(Progressed(day.leaving))
    if day.is_under_way and parent.weather:
        play.emit(WeatherShared(parent.weather))
    formed = PartyFormed(name, names, play.landmark(play.party.at))
    play.tell("Party", formed, story=replace(_APART, sentence=f"{capitalised(here(play))}, {formed.doing()}."))


def send(play: Play, other: Party, members: Sequence[Member]) -> None:
    check_together(play, other)
    if other.day != play.party.day:
        play.against_rules(f"{other.name} is on day {other.day}, and {play.party.name} on day {play.party.day}.")
    origin, names = play.party.name, _ready_to_go(play, members)
    check_room(len(other.members) + len(names))
    day = play.procedure.split_day(play, names)
    play.emit(Progressed(day.staying))
    play.emit(MembersSent(names, other.name))
    play.tell(
        "Party", f"{listed(names)} {_verb(names, 'leave')} to join {party_in_words(other.name)}.", story=_A_PARTING
    )
    with play.as_party(other.name):
        play.tell("Party", PartiesMerged(origin, names, whole=False), story=_APART)
        play.procedure.take_in(play, day.leaving)


def merge(play: Play, other: Party) -> None:
    check_together(play, other)
    check_room(len(play.party.members) + len(other.members))
    ours, theirs = play.party.name, other.name
    _wait(play, until=other.day, waiting_for=theirs)
    day = play.party.day
    with play.as_party(theirs):
        _wait(play, until=day, waiting_for=ours)
    ahead = _catch_up(play, play.state.party_named(theirs))
    with play.as_party(theirs):
        joins = f"join {party_in_words(ours)}"
        play.tell(
            "Party",
            f"They {joins} at {play.landmark(play.party.at)}.",
            story=Story(deed=f"{joins} {here(play)}", newsworthy=True),
        )
        other = play.party
    if play.party.pending and other.pending:
        play.note("Encounter", f"Never fired on {theirs}: {encounters.summary(other.pending)}")
    play.emit(Merged(theirs))
    play.tell("Party", PartiesMerged(theirs, tuple(member.name for member in other.present)), story=_APART)
    play.procedure.join_day(play, other, ahead)
    play.procedure.take_in(play, other.progress)
    falling_due.at_turn(play)  # The others may have been at an earlier turn of the day.


def _catch_up(play: Play, other: Party) -> Party:
    """Returns the party that is further through the day, which in a tie is the one in play."""
    behind, ahead = sorted((other, play.party), key=lambda party: play.procedure.how_far(party.progress))
    with play.as_party(behind.name):
        play.procedure.catch_up(play, ahead.progress)
    return ahead


def check_together(play: Play, other: Party) -> None:
    if other.at != play.party.at:
        there, here = play.world.name_of(other.at), play.world.name_of(play.party.at)
        play.against_rules(f"{other.name} is at {there}, and {play.party.name} at {here}. They must be on one hex.")


def _wait(play: Play, *, until: int, waiting_for: str) -> None:
    name, days = play.party.name, until - play.party.day
    if days <= 0:
        return
    if days > _LONGEST_WAIT:
        raise Impossible(f"{name} would wait {counted(days, 'day')} for {waiting_for}. Correct its day first: day N")
    in_town = play.world.has_known_town(play.party.at)
    try:
        staying.pass_days(play, days, fed=in_town, rest=in_town, waiting_for=waiting_for)
    except AgainstRules as refusal:
        raise AgainstRules(f"{name} cannot wait yet. {refusal}") from refusal


def _ready_to_go(play: Play, members: Sequence[Member]) -> tuple[str, ...]:
    """Their names, in the roster's order. Whoever is picked to go is no longer away."""
    going = [member for member in play.party.members if member in members]
    for member in going:
        if member.presence is Presence.DEAD:
            raise Impossible(f"{member.name} is dead, and goes nowhere. To mend that: member WHO active")
        if member.presence is Presence.AWAY:
            play.change_member(member, presence=Presence.ACTIVE)
    return tuple(member.name for member in going)


def check_room_for_a_party(play: Play) -> None:
    if len(play.state.parties) >= MAX_PARTIES:
        raise Impossible(f"A campaign holds at most {MAX_PARTIES} parties. Merge those that have come home.")


def check_room(members: int) -> None:
    if members > MAX_MEMBERS:
        raise Impossible(f"A party holds at most {MAX_MEMBERS} members.")


def _verb(names: Sequence[str], verb: str) -> str:
    return f"{verb}s" if len(names) == 1 else verb
