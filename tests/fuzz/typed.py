"""What a GM types or pastes: commands, dice, and Roll20's chat."""

from contextlib import suppress
from functools import cache, partial
from random import Random

from hexmarch.engine.commands.decide import commands_of, decide
from hexmarch.engine.commands.hints import completions, preview
from hexmarch.engine.dice import parse_dice
from hexmarch.engine.play import Position
from hexmarch.engine.refusals import Refusal
from hexmarch.roll20.pasted import read_paste
from scripts.fuzz import Target
from tests.engine.random_play import check_sound, next_commands, positions
from tests.fuzz.mutations import ODD_WORDS, encoded, spoilt, worn
from tests.memory_game import MemoryGame

_KEYWORDS = "0203 ne w 6 40m 14t Ash a all pool none force vs to cook inns fed today for Hot forest Shrine yes 2d6"
_WORDS = [
    *_KEYWORDS.split(),
    *[
        "night",
        "road",
        "d66",
        "2-4",
        "00",
        "weights",
        "total",
        "reaction",
        "+1",
        "same",
        "name",
        "winter",
        "{table:forest}",
    ],
]


def _text(data):
    return data.decode(errors="surrogateescape")


@cache
def _moments(game):
    return [MemoryGame(game).position, *(vale.position for vale in positions(game, 9, 80))]


def _read_commands(game, data):
    """The first line says how far into a game the others are typed. The last is also completed and previewed."""
    moment, *earlier, line = _text(data).split("\n")
    position = _moments(game)[int(moment)]
    if earlier:
        position = Position(position.procedure, position.beneath, decide(position, earlier).state)
    before = repr(position.state)
    for typed in (line[: len(line) // 2], f"{line} "):
        assert all(option.strip() for option in completions(position, typed))
        assert "\n" not in preview(position, typed).text
    assert repr(position.state) == before
    check_sound(decide(position, [line]))


def _make_command(game, random):
    moment = random.randrange(len(_moments(game)))
    position = _moments(game)[moment]
    if random.random() < 0.5:
        line = spoilt(next_commands(position, random)[0], random, _WORDS)
    else:
        name = random.choice(list(commands_of(position.procedure)))
        line = " ".join([name, *random.choices(_WORDS * 2 + ODD_WORDS, k=random.randrange(4))])
    return b"%d\n" % moment + worn(encoded(line), random).replace(b"\n", b" ")


def _script(*lines):
    return lambda: "\n".join(["0", *lines]).encode()


def commands(game):
    crowd = [f"join M{number} eats 100 drinks 100" for number in range(190)]
    shapes = {
        "open quotes": _script("fog " + "“a " * 6000),
        "a long way round": _script("road " + "se nw " * 500 + "yes"),
        "an endless way": _script("move" + " 0102" * 100_000),
        "a long run of spaces": _script("note" + " " * 200_000),
        "a row of dice": _script("meet " + "2d4 a and (" * 1800, "fire"),
        "tables in a ring": _script("new-table a", "add-row a 1 {table:a} {table:a} {table:a}", "reroll a", "fire"),
        "a far hex": _script("terrain 99999.99999 -99999.-99999 forest", "goal 99999.99999"),
    }
    giants = {
        "a crowd stays": _script(*crowd, "food all 1000000", "water all 1000000", "stay 1000"),
        "a crowd starves": _script(*crowd, "food all 0", "water all 0", "stay 1000"),
        "a crowd eats from one pack": _script(*crowd, "food all 0", "food M0 1000000", "stay 1000"),
    }
    return Target(partial(_read_commands, game), partial(_make_command, game), shapes, giants)


def _read_dice(data):
    random = Random(data)
    assert parse_dice(_text(data)).roll(lambda sides: random.randint(1, sides)).working


def _make_dice(random):
    pieces = ["2d6", "d%", "d", "0", "1", "3", ".", "k", "l", "h", "r", "ro", "!", "floor(", *"<>=+-*/() "]
    if random.random() < 0.5:
        return "".join(random.choices(pieces, k=random.randint(1, 6))).encode()
    return encoded(spoilt(random.choice(["4d6k3 + 1", "floor(3d6r<2 / 2) * 1.5", "5d10!>7"]), random, pieces))


DICE = Target(
    _read_dice,
    _make_dice,
    {
        "all but one face explodes": lambda: b"1000d1000000!>2",
        "many cuts": lambda: b"1000d6!>2" + b"d1" * 240,
        "a tiny fraction": lambda: b"1" + b"/d999999" * 60,
    },
    {},
)

_CHATS = [
    "5:31PM\nAsh:rolling 1d20+5 Survival\n(\n12\n)+5\n=\n17\n(To GM) rolling 2d6 (3+4)= 7",
    "March 3, 2024 5:31PM (From Cor):8 + 2 | 14\nSURVIVAL (3)\nCor\nSam (GM):hello",
    "Lead the March\nWho Ash\nSurvival 17\nLead the March\nWho\nBryn\nSurvival\n-3",
    "6:13PMSam:\nLead the March Who\tAsh\nSurvival\t17\nAsh Greymantle\nSurvival Check\n17\n9\nDetails",
    "Ash, AC: 15, PP: 10:my go\nCor: after you\n(To GM)rolling 2d20kl1+5\n(\n12\n+\n3\n)+5\n=8\nCor hums",
    "(To GM) Hexmarch sheet; survival_bonus=7; survival_prof=(3*1); constitution_mod=3; speed=35 ft.; name=Ila",
]


@cache
def open_checks():
    vale = MemoryGame()
    vale.do("declare 0202 ; weather ; encounter ; role Ash lead ; role Bryn scout ; role Cor forage")
    assert len(vale.checklist.prompt.slots) == 3
    return vale.position, vale.checklist.prompt.slots


def _read_chat(data):
    position, slots = open_checks()
    paste = read_paste(_text(data), slots, position.party, position.procedure.sheet)
    assert len({match.slot.id for match in paste.matches}) == len(paste.matches)
    for command in (*paste.sheets, *(command for match in paste.matches for command in match.commands)):
        with suppress(Refusal):
            decide(position, [command])


def _make_chat(random):
    return worn(encoded(spoilt("\n".join(random.sample(_CHATS, 2)), random)), random)


CHAT = Target(
    _read_chat,
    _make_chat,
    {"a column of totals": lambda: b"17\n" * 50_000, "unfinished rolls": lambda: b"rolling 1d20\n(\n" * 10_000},
    {"a year of chat": lambda: "\n".join(_CHATS * 20_000).encode()},
)
