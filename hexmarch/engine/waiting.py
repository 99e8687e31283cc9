"""One party waiting for another."""

from hexmarch.engine import supplies, travel
from hexmarch.engine.play import Play
from hexmarch.engine.text import counted


def wait(play: Play, days: int, waiting_for: str, *, in_town: bool) -> None:
    play.procedure.leave_day(play)
    play.tell("Stay", f"They wait {counted(days, 'day')} for {waiting_for} at {play.landmark(play.party.at)}.")
    for _ in range(days):
        if in_town:
            supplies.feed(play)
        else:
            supplies.tell_rations(play, supplies.eat(play, again=False))
        travel.end_date(play)
