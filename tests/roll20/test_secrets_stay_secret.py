"""Campaigns with the same public history give byte-identical player exports, whatever their secrets and seeds."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from config.rule_packs import load_rules
from hexmarch.engine.hexes import Hex
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.rules import Table, TableRow
from hexmarch.engine.world import Chart, Place, Road, Site, Tier
from hexmarch.exports.catalogue import CATALOGUE, Options
from hexmarch.handouts.pictures import png
from tests.memory_game import MemoryGame
from tests.roll20.games import IN_OWN_ART

RULES = {game: load_rules(procedure) for game, procedure in PROCEDURES.items()}
# Every public roll is typed, so that the seed decides only secrets.
HISTORIES = {
    "verdigras": "declare 0303 ; weather Foggy ; encounter {roll} ; lead Ash 13 ; scout Bryn 2 ; forage Cor 3 ; "
    "move 0303 ; tell We sing ; camp ; watch 1 Bryn 12 ; rest ; hold ; weather Hot ; encounter {roll}",
    "dae": "move 0303 ; hazard {quiet} ; resolve 6 ; end ; tell We sing ; "
    "camp ; hazard {quiet} ; resolve ; end ; forage",
}
NEAR = [Hex(col, row) for col in range(1, 5) for row in range(1, 6)]
OPTIONS = [Options(), Options(hex=Hex(7, 3), step="encounter", window=Hex(6, 1))]

words = st.text("abcdefgh", min_size=1, max_size=8)
unfound = st.lists(
    st.builds(Site, words, st.sampled_from([Tier.HIDDEN, Tier.SECRET])), max_size=2, unique_by=lambda s: s.name
)
keys = st.fixed_dictionaries({"notes": words, "region": words, "label": words, "sites": unfound.map(tuple)})
far_places = st.builds(
    Place,
    terrain=st.sampled_from([None, "swamp", "water"]),
    road=st.sampled_from(Road),
    river=st.booleans(),
    danger=st.integers(0, 2),
    players=words,
    sites=st.builds(lambda name: (Site(name),), words),
)
secrets = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 2**32),
        "key": keys,
        "far": st.dictionaries(st.builds(Hex, st.integers(5, 9), st.integers(1, 7)), far_places, max_size=8),
        "monster": words,
        "roll": st.integers(2, 12),
        "quiet": st.sampled_from([5, 6]),
        "asides": st.dictionaries(
            st.integers(0, 14),
            st.sampled_from(["note a trap", "gmroll 3d6", "goal 0405", "peril 2 0405", "key 0303 notes a lie"]),
        ),
    }
)


def campaign(game, secret, steps):
    places = {hex: Place("grassland", road=Road.TRAIL, river=True, **secret["key"]) for hex in NEAR} | secret["far"]
    rows = (TableRow(secret["monster"], roll="2-12"),)
    rules = replace(
        RULES[game], tables={name: Table(rows=rows, dice="2d6") for name in ("anywhere", secret["monster"])}
    )
    vale = MemoryGame(game, "0203", seed=secret["seed"], chart=Chart(places), rules=rules, attended=False)
    vale.do(f"note {secret['seed']}")
    for step, command in enumerate(HISTORIES[game].format(**secret).split(" ; ")[:steps]):
        vale.do(command)
        if step in secret["asides"]:
            vale.do(secret["asides"][step])
    return vale


def outcome(export, view, options):
    try:
        return export.make(view, options), export.preview(view, options)
    except Refusal as refusal:
        return str(refusal)


def everything(view):
    return [outcome(one, view, options) for one in CATALOGUE for options in OPTIONS[: 1 + bool(one.takes)]]


@pytest.mark.parametrize("game", HISTORIES)
@settings(max_examples=20, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(one=secrets, other=secrets, steps=st.integers(0, 14))
def test_the_same_public_history_gives_the_same_exports(game, one, other, steps):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(png, "to_png", str.encode)  # A PNG is made from its SVG alone. The next test renders them.
        assert everything(campaign(game, one, steps).player_view()) == everything(
            campaign(game, other, steps).player_view()
        )


def test_rendered_pictures_are_the_same_too_and_the_gms_exports_are_not():
    plain = {"seed": 1, "key": {}, "far": {}, "monster": "rats", "roll": 7, "quiet": 6, "asides": {}}
    dark = plain | {"seed": 2, "key": {"sites": (Site("Crypt", Tier.SECRET),)}, "far": {Hex(7, 3): Place("swamp")}}
    one, other = campaign("verdigras", plain, 14), campaign("verdigras", dark | {"monster": "bats"}, 14)
    for export in (export for export in CATALOGUE if export.suffix == ".png" and export.format not in IN_OWN_ART):
        files = export.make(one.player_view(), Options())
        assert files == export.make(other.player_view(), Options())
        assert all(file.content.startswith(b"\x89PNG") for file in files)
    texts = [export for export in CATALOGUE if export.suffix != ".png"]
    differing = {
        e.what for e in texts if outcome(e, one.gm_view(), Options()) != outcome(e, other.gm_view(), Options())
    }
    assert differing >= {"chat", "deck", "log", "hex", "map", "mod"}


@pytest.mark.parametrize("game", HISTORIES)
def test_timers_change_no_export_whether_waiting_or_fallen_due(game, monkeypatch):
    monkeypatch.setattr(png, "to_png", str.encode)
    plain = {"seed": 1, "key": {}, "far": {}, "monster": "rats", "roll": 7, "quiet": 6, "asides": {}}
    timers = {0: "timer 1 day Fever", 1: "every 2 days Spy", 2: "on 40 Cult"}
    one, other = campaign(game, plain, 14), campaign(game, plain | {"asides": timers}, 14)
    for vale in (one, other):
        vale.do("calendar earth ; stay 4 fed")
    assert "Falls due: Spy" in other.said(secret=True)
    assert everything(one.player_view()) == everything(other.player_view())
