"""The Weather pane, when only one card can come next."""

import re

from tests.app.gm import in_app


def test_a_cards_modifier_stands_apart_from_odds_of_three_digits(tmp_path):
    async def play(gm):
        for card in set(gm.status["deck"]["draw"]) - {"Windy"}:
            await gm.rule(f"remove-card {card}")
        await gm.press("W")
        assert re.search(r"Windy +\+1 100%", gm.text)

    in_app(tmp_path, play)
