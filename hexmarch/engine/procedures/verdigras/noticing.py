"""Who sees a threat coming: the scout on the march, that shift's watch by night, and always an inn."""

from hexmarch.engine.log import Paragraph, Story
from hexmarch.engine.party import Encounter
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.verdigras import day_so_far
from hexmarch.engine.procedures.verdigras.day import DayStage, Night, TravelAction, VerdigrasPlay, VerdigrasPosition
from hexmarch.engine.text import listed


def shift_now(position: VerdigrasPosition) -> int:
    return max((watch.shift for watch in position.progress.watches), default=1)


def _lookouts(position: VerdigrasPosition, encounter: Encounter) -> tuple[dict[str, int], int]:
    """Their totals, and the DC. One that was meant for the night, but is fired before camp, meets the scout."""
    day = position.progress
    if encounter.hex is not None or day.stage < DayStage.WATCH:
        scout = day.checks.get(TravelAction.SCOUT)
        return ({scout.who: scout.total}, scout.dc or 0) if scout else ({}, 0)
    shift = encounter.shift or shift_now(position)
    return {watch.who: watch.total for watch in day.watches if watch.shift == shift}, day_so_far.watch_dc(position)


def _tell(play: VerdigrasPlay, said: str, *in_the_story: str) -> None:
    play.tell("Encounter", said, story=Story(in_turn(play, *in_the_story), paragraph=Paragraph.TOPIC))


def meet(play: VerdigrasPlay, encounter: Encounter, stealth: int | None) -> None:
    if play.progress.night is Night.INN:
        said = "The inn raises the alarm in good time."
        _tell(play, said, said, "Someone at the inn cries out, in good time.", "The inn is roused in time.")
        return
    lookouts, usual = _lookouts(play, encounter)
    dc = usual if stealth is None else stealth
    noticed = [who for who, total in lookouts.items() if total >= dc]
    if noticed:
        who, s = listed(noticed), "" if noticed[1:] else "s"
        ways = (f"{who} see{s} it coming.", f"{who} give{s} warning in time.", f"{who} notice{s} in time.")
        _tell(play, f"Noticed in time by {who}.", *ways)
    else:
        said = "Nobody sees it coming."
        _tell(play, said, said, "It comes without warning.", "Nobody notices in time.")
    rolls = listed(f"{who}'s {total}" for who, total in lookouts.items())
    play.note("Encounter", f"{rolls} against {dc}." if lookouts else "Nobody was on the lookout.")
