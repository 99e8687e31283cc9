"""The Verdigras rules in our own words, with the campaign's own numbers."""

from hexmarch.engine.procedures import articles as shared
from hexmarch.engine.procedures.base import Article
from hexmarch.engine.procedures.verdigras import arithmetic, day_so_far
from hexmarch.engine.procedures.verdigras.day import VerdigrasPosition
from hexmarch.engine.procedures.verdigras.rules import Band
from hexmarch.engine.rules import Source
from hexmarch.engine.text import counted


def articles(position: VerdigrasPosition) -> list[Article]:
    return [*_setting_out(position), *_actions(position), *_marching(position), *_nights(position), *_wear(position)]


def _setting_out(position: VerdigrasPosition) -> list[Article]:
    terrains = [
        (terrain.name, str(terrain.dc) if terrain.passable else "impassable")
        for terrain in position.rules.terrains.values()
    ]
    return [
        Article(
            "The travel day",
            "Pick a neighbouring hex, turn up the weather, roll for an encounter and take your travel actions. "
            "Then march, camp, stand watch, and take a short rest at dawn.",
            Source.TEXT,
            ("day", "declare", "steps"),
        ),
        Article(
            "Travel DC",
            "All of a day's checks share one DC: the terrain of the hex you picked, plus the weather card.",
            Source.TEXT,
            ("dc", "terrain"),
            [("Terrain", "Base DC"), *terrains],
            {terrain.name: terrain.source for terrain in position.rules.terrains.values()},
        ),
        shared.weather(position, "One card a day adds to the Travel DC.", Source.TEXT),
        Article(
            "Encounters",
            "A player rolls 2d6 each day. Only the GM knows what it means, and it can strike at any hour until dawn.",
            Source.TEXT,
            ("encounter",),
        ),
    ]


def _margin(band: Band, better: Band | None) -> str:
    top = better.margin - 1 if better and better.margin is not None else None
    if band.margin is None:
        return "any" if top is None else f"{top:+} or less"
    return f"{band.margin:+} or more" if top is None else f"{band.margin:+} to {top:+}"


def _actions(position: VerdigrasPosition) -> list[Article]:
    bands = arithmetic.bands(position.rules)
    results = [
        (
            band.name.capitalize(),
            _margin(band, better),
            counted(band.hexes, "hex")
            + (f", and {counted(band.exhaustion, 'level')} of exhaustion" if band.exhaustion else ""),
        )
        for band, better in zip(bands, [None, *bands], strict=False)
    ]
    each = (
        "Each of you takes one action" if position.is_on("one_action_each") else "Each of you may take several actions"
    )
    return [
        Article(
            "Lead the March",
            "Somebody must find the way, with a Survival check. How far it beats or misses the DC "
            "sets the day's distance.",
            shared.source_of(*bands),
            ("lead", "bands", "lost"),
            [("Result", "Total minus DC", "The party gets"), *results],
        ),
        Article(
            "Scout Ahead",
            "A Perception check. Succeed, and you see the hexes around each one you enter, and the GM may warn you "
            "of what lies ahead.",
            Source.TEXT,
            ("scout",),
        ),
        Article(
            "Hunt and Forage",
            "A Survival check. Success brings in "
            f"{counted(position.rules.march.forage_provisions, 'provision')} for the pot.",
            position.rules.march.source,
            ("forage", "hunt", "provision"),
        ),
        Article(
            "Track",
            "Follow a creature rather than picking a hex. Roll Survival against the Travel DC or your quarry's "
            "Cover Tracks, whichever is higher. Success gives the trail's direction and age; failure may mislead you.",
            Source.TEXT,
            ("follow", "trail"),
        ),
        Article("Cover Tracks", "Roll Stealth. That total is the DC to follow you.", Source.TEXT, ("cover",)),
        Article(
            "Assist",
            "Give up your own action to help with one whose skill you are proficient in. Any number may help.",
            Source.TEXT,
            ("help",),
        ),
        Article(
            "Who acts",
            f"{each}; cooking and watches come on top. Help gives advantage, which does not stack and cancels "
            "disadvantage. On a day spent in one hex, that hex sets the DC and nobody leads.",
            Source.FILLER,
            ("advantage", "hold", "roles"),
        ),
    ]


def _marching(position: VerdigrasPosition) -> list[Article]:
    march = position.rules.march
    stop = "still earns" if position.is_on("road_ignores_stop") else "loses"
    return [
        Article(
            "Roads",
            "If every hex of the day's march has a road, you may go "
            f"{counted(march.road_bonus, 'hex')} further, on or off it.",
            march.source,
            ("road", "road bonus"),
        ),
        Article(
            "Harder terrain",
            "Your first step is into the hex you picked. Entering terrain with a higher base DC than that one ends "
            "the day's march.",
            Source.TEXT,
            ("move", "stop"),
        ),
        Article(
            "Stopping and arriving",
            "You may stop or turn back after the first hex, and nothing carries over. A march "
            f"ended by harder terrain {stop} "
            "the road bonus. A day of arrival needs no camp, watch or ration.",
            Source.FILLER,
            ("arrive", "arrival"),
        ),
        Article(
            "Uneventful days",
            "In country you have explored, the GM may pass over whole days: "
            f"{counted(march.uneventful_hexes, 'hex')} each, "
            "plus any bonus, with a camp but no weather, checks or encounters.",
            march.source,
            ("uneventful",),
        ),
    ]


def _nights(position: VerdigrasPosition) -> list[Article]:
    watch = position.rules.watch
    water = "" if position.is_on("meal_covers_water") else " By house rule, water is still drunk."
    return [
        Article(
            "Camp",
            "Unless somebody cooks, each of you uses one food and one water.",
            Source.TEXT,
            ("rations", "food", "water"),
        ),
        Article(
            "Cooking",
            "One provision feeds everyone, however the cook rolls. If their check with cook's utensils meets the "
            f"Travel DC, Hit Dice spent that night give their maximum.{water}",
            Source.TEXT,
            ("cook", "chef", "hit dice"),
        ),
        Article(
            "Inns",
            "A paid bed needs no cook and no watch, and Hit Dice spent there give their maximum. Trouble can still "
            "come, but never unannounced. Inns sell supplies too.",
            Source.TEXT,
            ("inn",),
        ),
        shared.half_rations(),
        shared.prices(position),
        Article(
            "Night watch",
            f"The night has {counted(watch.shifts, 'shift')}, and each watcher rolls Perception. You can stand "
            f"{watch.free_shifts} and still rest, or {watch.trance_shifts} with Trance. Dawn brings a short rest.",
            watch.source,
            ("watch", "shift", "trance", "elf", "short rest", "rest"),
        ),
    ]


def _wear(position: VerdigrasPosition) -> list[Article]:
    edition, year = day_so_far.edition(position), position.setting("edition")
    fast = (
        f"{edition.fast_days} + your Constitution modifier (at least 1)" if edition.fast_adds_con else edition.fast_days
    )
    effects = [effect.replace("disadv.", "disadvantage") for effect in edition.effects]  # Shortened for the pane.
    again = edition.thirst_levels_if_exhausted
    policy = {"ask": "The GM decides each time whether this applies.", "srd": "", "off": "This table does not use it."}
    return [
        Article(
            "Exhaustion",
            f"By the {year} rules. Nights on the road remove none; a long rest removes one level.",
            edition.source,
            ("long rest", "tired"),
            [("Level", "Effect"), *((f"Level {level}", effect) for level, effect in enumerate(effects, 1))],
        ),
        Article(
            "Going without",
            "A day without water is a level of "
            f"exhaustion{f', or {again} if you already have one' if again != 1 else ''}. So is each "
            f"day without food after the first {fast}. Those levels stay until you have drunk or eaten, "
            "so at a long rest you first take a ration, if there is one. "
            f"{policy[position.setting('privation')]}".strip(),
            edition.source,
            ("hunger", "thirst", "privation", "starvation"),
        ),
    ]
