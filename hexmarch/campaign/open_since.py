"""Since when each of the players' checks has been open, and which of them have been called for."""

from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.views.checklist import Checklist, OpenCheck, Status

_CALLED = "checks-called"
_CALLS_REMEMBERED = 200


class OpenSince:
    """A check that closes and opens again, by an undo or a change of party, is as good as new."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._moment = ""
        self._is_encounter_due = False
        self._since: dict[tuple[str, str], float] = {}
        self._called = campaign.jotting(_CALLED).splitlines()
        self.checks: list[OpenCheck] = []  # With those that are held back.
        self.ready: list[OpenCheck] = []

    def watch(self, checklist: Checklist, now: float) -> None:
        party, prompt = self._campaign.position.party, checklist.prompt
        turn = next((turn.number for turn in checklist.clock if turn.status is Status.CURRENT), 0)
        self._moment = f"{party.name} {party.date} {turn}"
        self._is_encounter_due = prompt.firing != ()
        self.ready = [check for check in prompt.slots if check.call]
        self.checks = [*self.ready, *(check for check in prompt.held_back if check.call)]
        self._since = {key: self._since.get(key, now) for key in map(self._key, self.checks)}

    def of(self, check: OpenCheck) -> float:
        return self._since[self._key(check)]

    @property
    def is_call_due(self) -> bool:
        """Once for each step, whoever takes its checks, and however often it is undone."""
        if self._is_encounter_due or not self.ready:
            return False
        return not any(self._step(check) in self._called for check in self.ready)

    @property
    def latest(self) -> float:
        return max(self._since.values(), default=0)

    def note_call(self) -> None:
        self._called = [*self._called, *map(self._step, self.ready)][-_CALLS_REMEMBERED:]
        self._campaign.jot(_CALLED, "\n".join(self._called))

    def _step(self, check: OpenCheck) -> str:
        return f"{self._moment} {check.call.title if check.call else ''}"

    def _key(self, check: OpenCheck) -> tuple[str, str]:
        return self._step(check), check.call.who if check.call else ""
