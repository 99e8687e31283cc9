import pytest

from hexmarch.engine.commands.decide import commands_of
from hexmarch.engine.commands.hints import completions, preview
from tests.memory_game import MemoryGame


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("dec", ["declare"]),
        ("force lo", ["force long-rest"]),
        ("lead b", ["lead Bryn"]),
        ("food a", ["food all", "food Ash"]),
        ("lead o", ['lead "Old Tam"']),
        ("weather he", ["weather Heat Wave", "weather Heavy Rain"]),
        ("weather light r", ["weather Light Rain"]),
        ("assist Cor l", ["assist Cor lead"]),
        ("set edition ", ["set edition 2014", "set edition 2024"]),
        ("fog 0202 0302 ex", ["fog 0202 0302 explored"]),
        ("discover sh", ["discover Shrine"]),
        ("stay 3 ", ["stay 3 fed", "stay 3 rest", "stay 3 at"]),
        ("zzz ", []),
    ],
)
def test_completions(typed, expected):
    vale = MemoryGame()
    vale.do('join "Old Tam"')
    assert completions(vale.position, typed) == expected


def test_the_nearest_hexes_are_offered_first():
    assert completions(MemoryGame().position, "declare ")[:4] == [
        f"declare {hex}" for hex in ("0101", "0201", "0202", "0103")
    ]


@pytest.mark.parametrize(
    ("typed", "text", "refused"),
    [
        ("food Ash -2", "Ash: food 3 → 1.", False),
        ("lead Ash 21", "Ash: 21 against DC 11, great success: 3 hexes.", False),
        ("dc-of forest Hot", "Hot: DC 15 = 14 +1", False),
        ("food", "food [WHO|all] ±N: ", False),
        ("scout Ash 9", "Against the rules: Ash already", True),
        ("food Zed 1", 'There is no member "Zed"', True),
    ],
)
def test_a_preview_says_what_would_happen(typed, text, refused):
    vale = MemoryGame()
    vale.do("declare 0202 ; weather Hot ; lead Ash 3")
    shown = preview(vale.position, typed)
    assert (shown.text[: len(text)], shown.refused) == (text, refused)


@pytest.mark.parametrize(
    ("game", "script", "typed"),
    [
        ("verdigras", "hold", "weather"),
        *(("verdigras", "hold ; weather", typed) for typed in ("redraw", "encounter", "scout Bryn", "watch 1 Ash")),
        *(("verdigras", "hold ; weather", typed) for typed in ("roll 2d6", "gmroll d20", "draw forest", "reroll")),
        ("verdigras", "hold ; weather ; encounter 4", "fire"),
        ("verdigras", "provisions 1 ; fog 0202 explored", "uneventful 0202 cook Dov"),
        *(("dae", "move 0202", typed) for typed in ("hazard", "resolve", "weather")),
        ("dae", "forage", "resolve 1"),
    ],
)
def test_a_preview_never_shows_a_roll_or_a_card(game, script, typed):
    vale = MemoryGame(game)
    vale.do(script)
    command = commands_of(vale.position.procedure)[typed.split()[0]]
    assert preview(vale.position, typed).text == f"{command.usage}: {command.help}"
