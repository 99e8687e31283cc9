"""Exploring a hex, and the GM's word on what is found."""

from hexmarch.engine import travel
from hexmarch.engine.commands.arguments import TEXT
from hexmarch.engine.commands.grammar import Commands
from hexmarch.engine.events.world import HexSearched
from hexmarch.engine.facts import SearchMade
from hexmarch.engine.log import AS_TYPED, Paragraph, Story
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.dae.turn import DaePlay
from hexmarch.engine.terrain_words import the_land
from hexmarch.engine.world import Tier

commands = Commands("Dae Empire")

NOTHING = "nothing"
_IN_VAIN = ("Nothing more comes to light.", "There is nothing more to find.", "Nothing else turns up.")


def explore(play: DaePlay) -> None:
    """Only the GM says that there is nothing. Were it said wherever there are no notes, silence would betray them."""
    at, world = play.party.at, play.world
    hidden = world.unknown_sites(at, Tier.HIDDEN)
    play.emit(HexSearched(at))
    travel.discover(play, at, hidden)
    finds = f", and find {travel.names_of(hidden)}" if hidden else ""
    verb = in_turn(play, "search", "explore", "comb")
    story = Story(deed=f"{verb} {the_land(play, at)}{finds}", paragraph=Paragraph.TURN)
    play.tell("Explore", SearchMade(world.name_of(at), play.terrain_word(at), travel.site_names(hidden)), story=story)
    travel.describe(play, at, hidden)
    travel.show_notes(play, at)
    if secret := world.unknown_sites(at, Tier.SECRET):
        play.note("Clue", f"You may give a clue to: {travel.names_of(secret)}.")
    outcome = f"found {travel.names_of(hidden)}" if hidden else "searched"
    play.proceed(outcome=outcome, finds_untold=not hidden or bool(play.place(at).notes))


@commands.add("found", TEXT)
def found(play: DaePlay, text: str) -> None:
    """Tell the players what their search turns up, in a sentence of your own, or with the one word nothing."""
    if text.casefold().rstrip(".") == NOTHING:
        play.tell("Explore", "They find nothing more.", story=Story(in_turn(play, *_IN_VAIN)))
    else:
        play.tell("Found", text, story=AS_TYPED)
    play.proceed(finds_untold=False)
