"""What the bridge forwards: a message of Roll20's chat page, which any player can shape."""

from contextlib import suppress

from hexmarch.engine.commands.decide import decide
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.text import clean_line
from hexmarch.roll20.markup import read_message
from hexmarch.roll20.pasted import match_rolls
from scripts.fuzz import Target
from tests.fuzz.mutations import encoded, spoilt, worn
from tests.fuzz.typed import open_checks
from tests.roll20.page_markup import default, inline, message, sheet_2014, sheet_2024, talk, typed

_MESSAGES = [
    message(typed("2d20kh1+5 Lead the March", 17, 12, 9, dropped=9), "Ash (GM)"),
    message(talk(f"Survival {inline('1d20+5', 17, 12)}"), "(From Ash)", "whisper"),
    message(default("Lead the March", Who="Ash", Survival=inline("1d20+5", 17, 12))),
    message(sheet_2014("Survival", 5, 3, 12, grey=0, name="Ash", extra=inline("1d4", 2, 2)), "Sam"),
    message(sheet_2024("Ash", "Survival Check", 17, 9), "Sam"),
]


def _read(data):
    html = data.decode(errors="surrogateescape")
    position, slots = open_checks()
    for roll in read_message(html, html[-30:]).rolls:
        shown = f"{roll} {roll.dice}"
        assert clean_line(shown).split() == shown.split()
        assert len(shown) < 3000
        for match in match_rolls([roll], slots, position.party, position.procedure.sheet).matches:
            with suppress(Refusal):
                decide(position, match.commands)


def _make(random):
    return worn(encoded(spoilt(random.choice(_MESSAGES), random)), random)


def _shape(body):
    return lambda: message(body()).encode()


MESSAGE = Target(
    _read,
    _make,
    {
        "deep tags": _shape(lambda: talk("<div>" * 2900 + inline("1d20", 3, 3))),
        "rolls inside rolls": _shape(lambda: talk('<span class="inlinerollresult by">' * 2900 + "3")),
        "tables inside tables": _shape(lambda: default("x", a="<table><tr><td>a<td>" * 700 + inline("1d20", 3, 3))),
        "a deep tooltip": _shape(lambda: talk(inline("<b><p>" * 50_000, 3, 3))),
        "a crowd of extras": _shape(lambda: sheet_2014("Survival", 5, 3, extra=inline("1d4", 2, 2) * 900)),
    },
    {"a long speech": _shape(lambda: talk("and so on " * 1_000_000 + inline("1d20", 3, 3)))},
)
