"""A West Marches night, by keys."""

from tests.app.gm import in_app
from tests.memory_game import campaign_in


def members_by_party(gm):
    return {party["name"]: party["members"] for party in gm.status["parties"]}


def test_one_group_is_left_in_mid_march_and_taken_up_after_another_has_come_home(tmp_path):
    async def play(gm):
        await gm.rule("gold 100")
        await gm.press("ctrl+n A l p h a down space down space enter")
        assert (members_by_party(gm), gm.status["gold"]) == ({"Party": ["Cor", "Dov"], "Alpha": ["Ash", "Bryn"]}, 50)
        await gm.press("d enter")
        await gm.rule("meet 4 bandits")
        left = gm.screen.campaign.position.party

        await gm.press("@ left n down space enter")
        assert "Cor's party · Day 1" in gm.words
        assert "bandits" not in gm.words
        await gm.rule("stay 2 fed")
        await gm.press("&")
        assert "Cor's party joins Party Party waits 2 days" in gm.words
        await gm.press("enter")
        assert members_by_party(gm) == {"Party": ["Dov", "Cor"], "Alpha": ["Ash", "Bryn"]}

        await gm.press("]")
        assert gm.screen.campaign.position.party == left
        assert "4 bandits" in gm.words

    in_app(tmp_path, play, size=(90, 45))


def test_the_tick_list_needs_someone_and_can_leave_the_pool_alone(tmp_path):
    async def play(gm):
        await gm.rule("gold 100")
        await gm.press("ctrl+n enter")
        assert "Nobody is going yet" in gm.words
        await gm.press("down space down down down down right enter")
        assert (gm.status["party"], gm.status["gold"]) == ("Ash's party", 0)

    in_app(tmp_path, play, size=(80, 24))


def test_the_roster_shows_everyone_with_where_and_when_and_plays_the_chosen_party(tmp_path):
    campaign = campaign_in(tmp_path, attended=True)
    for command in ("form Alpha Ash", "place 0202", "stay 2 fed", "member Ash passive"):
        campaign.do(command)

    async def play(gm):
        await gm.press("@")
        assert "Alpha · 0202 Grasslands · Day 3 │ │ Ash passive" in gm.words
        assert "Day 1 │ │ Bryn" in gm.words
        await gm.press("up enter")
        assert gm.status["party"] == "Party"

    in_app(campaign, play, size=(80, 24))


def test_the_roster_sends_a_member_and_takes_from_a_pool(tmp_path):
    campaign = campaign_in(tmp_path, attended=True)
    for command in ("gold 9", "form Alpha Ash"):
        campaign.do(command)

    async def play(gm):
        await gm.press("@ t enter 4 enter")
        assert gm.status["gold"] == 4
        await gm.press("@ up s enter")
        assert members_by_party(gm)["Alpha"] == ["Ash", "Dov"]

    in_app(campaign, play)


def test_with_one_party_the_screen_says_nothing_of_parties(tmp_path):
    async def play(gm):
        assert "Next party" not in gm.words
        assert "The Vale · Day 1" in gm.words
        await gm.press("]")
        assert "There is only one party" in gm.words

    in_app(tmp_path, play)
