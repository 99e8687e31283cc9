"""What a recap says."""

import re

import pytest

from hexmarch.handouts.discord_text import escaped
from hexmarch.web.recap import build_recap
from tests.memory_game import MemoryGame


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("@everyone <@&1> <#2> <t:3>", "@\u200beveryone \\<@\u200b&1\\> \\<\\#2\\> \\<t:3\\>"),
        ("[a](https://b) :skull:", r"\[a\](https\://b) \:skull:"),
        ("-# small", r"\-\# small"),
        ("> said", r"\> said"),
        ("1. first", r"1\. first"),
        ("06:00 Ash: 14 (d20 +5), half-way.", "06:00 Ash: 14 (d20 +5), half-way."),
    ],
)
def test_text_stays_text(typed, sent):
    assert escaped(typed) == sent


def test_a_recap_is_the_report_and_the_map():
    vale = MemoryGame()
    vale.do("note The mayor lies. ; tell A crow follows. ; exhaustion Bryn 1")
    recap = build_recap(vale.player_view(), None)
    for expected in ("A crow follows.", "Bryn (exhaustion 1", "3 days of food"):
        assert expected in recap.preview
        assert expected in recap.messages[0].content
    assert "mayor" not in repr(recap.messages)
    assert recap.map_png.startswith(b"\x89PNG")


def test_secrets_make_no_difference():
    plain, secretive = MemoryGame(seed=1), MemoryGame(seed=2)
    secretive.do("note Hush. ; gmroll 2d6 ; terrain 0905 desert ; goal 0904")
    assert build_recap(plain.player_view(), None) == build_recap(secretive.player_view(), None)


def test_a_long_log_is_split_within_the_limit_and_loses_nothing():
    vale, told = MemoryGame(), ["*" * 5000, "🐉" * 3000, " ".join(f"word{number}" for number in range(900))]
    vale.together(*(f"tell {text}" for text in told))
    messages = build_recap(vale.player_view(), None, with_log=True).messages
    assert max(len(message.content.encode("utf-16-le")) // 2 for message in messages) <= 2000
    sent = "\n".join(message.content for message in messages)
    assert (sent.count("\\*"), sent.count("🐉"), re.findall(r"word\d+", sent)) == (5000, 3000, told[2].split())
    assert [bool(message.map_png) for message in messages] == [True] + [False] * (len(messages) - 1)
