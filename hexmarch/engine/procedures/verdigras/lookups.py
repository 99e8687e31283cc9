"""Verdigras questions that change nothing."""

from hexmarch.engine.commands.arguments import CARD, DC, TERRAIN, WHO, named
from hexmarch.engine.commands.grammar import Commands, optional
from hexmarch.engine.play import Answer
from hexmarch.engine.procedures.sheet_parts import SKILLS
from hexmarch.engine.procedures.verdigras import arithmetic, day_so_far
from hexmarch.engine.procedures.verdigras.day import WATCH_SKILL, TravelAction, VerdigrasPlay
from hexmarch.engine.roster import Member
from hexmarch.engine.text import counted, percent

commands = Commands("Look-ups")

_SKILL_OF = (
    {str(action): action.skill for action in TravelAction}
    | {"watch": WATCH_SKILL}
    | {one.name: one.name for one in SKILLS}
)
CHECK = named("CHECK", "check", lambda _: {name: name for name in _SKILL_OF})


@commands.add("dc-of", TERRAIN, optional(CARD), changes_nothing=True)
def dc_of(play: VerdigrasPlay, terrain_id: str, card: str | None) -> None:
    """The Travel DC of a terrain in one weather, or in each."""
    terrain = play.rules.terrains[terrain_id]
    rows = [
        (
            name,
            f"DC {arithmetic.travel_dc(terrain.dc, weather.modifier)} = "
            f"{terrain.dc} {weather.modifier:+}{'' if play.for_players else weather.source.caveat}",
        )
        for name, weather in play.rules.cards.items()
        if card in (None, name)
    ]
    rows = rows if terrain.passable else [("Travel", "impassable")]
    play.answers.append(Answer(f"Travel DC in {terrain.name}", [*rows, *play.source_rows(terrain.source)]))


@commands.add("chance", WHO, CHECK, optional(DC), changes_nothing=True)
def chance(play: VerdigrasPlay, member: Member, check: str, asked: int | None) -> None:
    """A member's chance at a check, against DC N, today's, or else that of the party's hex."""
    known = asked if asked is not None else day_so_far.travel_dc(play)
    dc = known if known is not None else play.rules.terrains[play.terrain_id(play.party.at)].dc
    alone, helped = (day_so_far.d20(play, member, _SKILL_OF[check], assisted=help) for help in (False, True))
    rows = [
        ("Success", f"{percent(alone.chance(dc))} at {alone}"),
        ("Assisted", f"{percent(helped.chance(dc))} at {helped}"),
    ]
    if check == TravelAction.LEAD:
        chances = arithmetic.band_chances(play.rules, alone, dc)
        rows += [
            (band.name.capitalize(), f"{percent(odds)}: {counted(band.hexes, 'hex')}") for band, odds in chances if odds
        ]
    before_weather = "" if known is not None else ", before weather"
    play.answers.append(Answer(f"{member.name}: {check} against DC {dc}{before_weather}", rows))
