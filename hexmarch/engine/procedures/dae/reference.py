"""The Dae Empire rules in our own words, with the campaign's own numbers."""

from hexmarch.engine.procedures import articles as shared
from hexmarch.engine.procedures.base import Article
from hexmarch.engine.procedures.dae.rules import FORAGE_IN_6
from hexmarch.engine.procedures.dae.turn import DaePosition
from hexmarch.engine.rules import Source
from hexmarch.engine.text import counted


def articles(position: DaePosition) -> list[Article]:
    return [*_travelling(position), *_stopping(position), *_meeting(position)]


def _travelling(position: DaePosition) -> list[Article]:
    clock, speed = position.rules.clock, position.rules.speed
    per = (
        f"a day, shared between {counted(clock.marches, 'march')}"
        if position.setting("speed_is_per") == "day"
        else "a turn"
    )
    roads = (
        "Roads and trails are no help"
        if position.is_on("lost_on_roads")
        else "Nobody gets lost along a road or a trail"
    )
    terrains = [
        (one.name, f"{one.lost_in_6} in 6", "challenging" if one.challenging else "easy")
        for one in position.rules.terrains.values()
        if one.passable
    ]
    return [
        Article(
            "The day",
            f"A day is {counted(clock.turns, 'turn')} of {counted(clock.hours, 'hour')}. Up to {clock.marches} can be "
            f"marched, one goes on camp and {clock.sleeps} on sleep. In each you choose an action, the GM checks for "
            "hazards, and the action plays out.",
            clock.source,
            ("turn", "clock", "sleep"),
        ),
        Article(
            "Speed",
            f"A hex is {counted(speed.hex_miles, 'mile')}. Base move ÷ {speed.move_divisor:g} gives miles, "
            f"×{speed.challenging:g} in challenging terrain and ×{speed.road:g} on a kept road.",
            speed.source,
            ("move", "road", "miles"),
        ),
        Article(
            "Pace and leftover miles",
            f"The slowest of you sets the pace, and those miles are for {per}. Miles that do not "
            "finish a hex are kept if "
            "you go on the same way. A march beyond the day's limit leaves a day of rest owed: "
            "you may not march until a date has passed with a camp and a full sleep.",
            Source.FILLER,
            ("pace", "banked", "forced march"),
        ),
        Article(
            "Getting lost",
            "Before each march the GM rolls a d6 in secret. If you are lost, the turn is gone and "
            "you are where you began.",
            Source.TEXT,
            ("lost", "direction", "terrain"),
            [("Terrain", "Lost", "Going"), *terrains],
            {one.name: one.source for one in position.rules.terrains.values() if one.passable},
        ),
        Article(
            "Finding the way",
            f"The worst terrain that a march would enter sets the chance of getting lost. {roads}."
            + (" From open ground you can see the hexes around you." if position.is_on("see_neighbours") else ""),
            Source.FILLER,
            ("trail", "seeing"),
        ),
    ]


def _stopping(position: DaePosition) -> list[Article]:
    odds = sorted({terrain.forage_in_6 for terrain in position.rules.terrains.values() if terrain.passable}) or [
        FORAGE_IN_6
    ]
    chance = f"{odds[0]} in 6" if len(odds) == 1 else f"{odds[0]} to {odds[-1]} in 6, by terrain"
    return [
        Article(
            "Resting",
            "Each night of a stay that is spent resting takes one fatigue off each of you.",
            Source.FILLER,
            ("rest", "stay"),
        ),
        Article(
            "Stopping on the way",
            "You may halt at anything you come across. A quick look is free; anything longer "
            "gives up the rest of the march.",
            Source.TEXT,
            ("stop", "quick stop"),
        ),
        Article(
            "Exploring",
            "A turn spent searching a hex turns up everything hidden there, and perhaps a clue to what is secret.",
            Source.TEXT,
            ("explore", "hidden", "secret"),
        ),
        Article(
            "Foraging",
            f"One roll for the party, at {chance}. Success feeds 1d{position.rules.forage.food_die} for a day.",
            position.rules.forage.source if odds == [FORAGE_IN_6] else Source.HOUSE,
            ("forage", "hunt"),
        ),
        Article(
            "Entering a location",
            f"Time in a dungeon, a town or a fight uses a turn for every "
            f"{counted(position.rules.clock.hours, 'hour')}.",
            position.rules.clock.source,
            ("enter", "dungeon", "zoom"),
        ),
        Article(
            "Camp",
            "Each character and each animal uses a day's food and water.",
            Source.TEXT,
            ("rations", "food", "water", "hunger"),
        ),
        shared.weather(position, "These rules have no weather; a card is drawn only for colour.", Source.FILLER),
        shared.half_rations(),
        shared.prices(position),
    ]


def _meeting(position: DaePosition) -> list[Article]:
    meeting, hazards = position.rules.meeting, position.rules.hazards
    night = "even" if position.setting("night_hazards") == "each" else "but only once a night"
    yards, nearer = (dice.replace("*", " × ") for dice in (meeting.yards, meeting.surprised_yards))
    # The players' rules leave the faces blank, and the GM's own reactions out.
    faces = [(face, hazard.name) for face, hazard in hazards.items() if hazard.name]
    reactions = [(f"up to {one.up_to}", one.text) for one in meeting.reactions]
    return [
        Article(
            "Hazards",
            f"The GM rolls a hazard die every turn, {night} while you sleep. In dangerous country it is "
            "the lowest of two or three, and the most dangerous hex of the turn counts.",
            shared.source_of(*hazards.values()),
            ("hazard", "danger", "fatigue", "disadvantage"),
            [("Face", "Brings"), *faces] if faces else [],
        ),
        Article(
            "Encounters",
            f"Each side is surprised on {meeting.surprise_in_6} in 6. They meet {yards} yards apart, or "
            f"{nearer} after a surprise, and 2d6 gives the mood.",
            meeting.source,
            ("encounter", "surprise", "distance", "reaction"),
            [("2d6", "Reaction"), *reactions] if reactions else [],
        ),
    ]
