"""Since when each of the players' checks has been open, which have been called for, and when a roll is expected."""

from collections import defaultdict
from collections.abc import Sequence

from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.views.checklist import Checklist, OpenCheck, Status

SECONDS_EXPECTED = 180.0
_CALLED = "checks-called"
_CALLS_REMEMBERED = 200

_Key = tuple[str, str]


class OpenSince:
    """A check that closes and opens again, by an undo or a change of party, is as good as new."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._moment = ""
        self._since: dict[_Key, float] = {}
        self._asked_at = defaultdict[_Key, list[float]](list)
        self._reached: set[_Key] = set()
        self._called = campaign.jotting(_CALLED).splitlines()
        self._is_time_to_roll = False
        self._titles: set[str] = set()
        self.checks: list[OpenCheck] = []  # With those that are held back.
        self.ready: list[OpenCheck] = []

    def watch(self, checklist: Checklist, now: float) -> None:
        party, prompt = self._campaign.position.party, checklist.prompt
        turn = next((turn.number for turn in checklist.clock if turn.status is Status.CURRENT), 0)
        if (moment := f"{party.name} {party.date} {turn}") != self._moment:
            self._moment, self._titles = moment, set()
        self.ready = [check for check in prompt.slots if check.call]
        self.checks = [*self.ready, *(check for check in prompt.held_back if check.call)]
        self._titles |= _titles_of(self.checks)
        self._since = {key: self._since.get(key, now) for key in map(self._key, self.checks)}
        self._expect_rolls(checklist, now)

    def _expect_rolls(self, checklist: Checklist, now: float) -> None:
        self._reached &= self._since.keys()
        for closed in self._asked_at.keys() - self._since.keys():
            del self._asked_at[closed]
        # The watch is open before camp is made, while the party may yet cook, take rooms or arrive.
        to_come = {row.slot for step in checklist.steps if step.status is Status.TO_COME for row in step.rows}
        is_firing = bool(checklist.prompt.firing)
        reached = {self._key(check) for check in (self.checks if is_firing else self.ready) if check.id not in to_come}
        for key in reached - self._reached:
            self._asked_at[key].append(now)
        self._reached |= reached
        self._is_time_to_roll = bool(reached) and not is_firing
        if is_firing:  # The next dice are likely a fight's.
            self._asked_at.clear()

    def of(self, check: OpenCheck) -> float:
        return self._since[self._key(check)]

    def was_expected(self, check: OpenCheck, at: float) -> bool:
        """A roll is expected for a while after a call, and after the day reaches its step: the GM may ask aloud."""
        return any(0 <= at - asked <= SECONDS_EXPECTED for asked in self._asked_at[self._key(check)])

    @property
    def closed_titles(self) -> set[str]:
        """Of the checks that were open earlier in this day or turn."""
        return self._titles - _titles_of(self.checks)

    @property
    def is_call_due(self) -> bool:
        """Once for each step, whoever takes its checks, and however often it is undone."""
        return self._is_time_to_roll and not any(self._step(check) in self._called for check in self.ready)

    @property
    def latest(self) -> float:
        return max(self._since.values(), default=0)

    def note_call(self, now: float) -> None:
        for check in self.checks:
            self._asked_at[self._key(check)].append(now)
        self._called = [*self._called, *map(self._step, self.checks)][-_CALLS_REMEMBERED:]
        self._campaign.jot(_CALLED, "\n".join(self._called))

    def _step(self, check: OpenCheck) -> str:
        return f"{self._moment} {check.call.title if check.call else ''}"

    def _key(self, check: OpenCheck) -> _Key:
        return self._step(check), check.call.who if check.call else ""


def _titles_of(checks: Sequence[OpenCheck]) -> set[str]:
    return {check.call.title for check in checks if check.call}
