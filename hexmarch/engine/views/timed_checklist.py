"""Any game's checklist with the timers laid over it: what is coming, and the halt for what has fallen due."""

from msgspec.structs import replace

from hexmarch.engine import falling_due
from hexmarch.engine.play import Position
from hexmarch.engine.views.checklist import Checklist, Offer, Prompt, Row, Tone
from hexmarch.engine.views.coming import time_left

_SHOWN = 3
_LONGEST_IN_A_PROMPT = 300  # The log has all of it.


def with_timers(position: Position, checklist: Checklist) -> Checklist:
    """For the GM's screen alone."""
    party, prompt = position.party, checklist.prompt
    if not (party.timers or position.world.timers or party.due or party.interruption):
        return checklist
    next_few = falling_due.coming(position, _SHOWN)
    coming = tuple(Row(time_left(position, timer), timer.text, tone=Tone.SECRET) for timer in next_few)
    if party.due:
        prompt = _halt(position, prompt)
    elif rest := party.interruption:
        prompt = replace(prompt, offers={"go-on": Offer(rest.label, (rest.command,)), **prompt.offers})
    return replace(checklist, coming=coming, prompt=prompt)


def _halt(position: Position, waiting: Prompt) -> Prompt:
    (timer, *others), rest = position.party.due, position.party.interruption
    offers = {
        "next": Offer(f"Seen ({len(others)} more)" if others else "Seen", ("seen",)),
        "tell-more": Offer("Tell them", start=f"seen as {timer.text}"),
    }
    if rest and not others:
        offers["go-on"] = Offer(rest.label, ("seen", rest.command))
    text = timer.text if len(timer.text) <= _LONGEST_IN_A_PROMPT else f"{timer.text[:_LONGEST_IN_A_PROMPT]}…"
    return Prompt(f"Due: {text}", offers, held_back=waiting.slots + waiting.held_back, halted=True)
