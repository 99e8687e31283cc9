"""What becomes of each roll that the bridge brings: it fills a check, waits for the GM, or is passed over."""

from collections import deque
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.campaign.campaign import Campaign
from hexmarch.campaign.open_since import OpenSince
from hexmarch.campaign.rolls import Match, Rolls, described, sifted
from hexmarch.campaign.stray_rolls import why_perhaps_stray
from hexmarch.engine.text import joined
from hexmarch.engine.views.checklist import Checklist, OpenCheck
from hexmarch.roll20.bridge.news import ChatMessage
from hexmarch.roll20.markup import UnknownShape, read_message
from hexmarch.roll20.pasted import has_title, match_rolls, says_what_it_is_for
from hexmarch.roll20.transcript import ChatRoll

_SEEN = "rolls-seen"
_IDS_REMEMBERED = 200  # A page loads the last 100 messages.
_MOST_KEPT = 100
_LONGEST_DICE = 70
_PERHAPS_OLD = "it may have been rolled before the check opened"


class Arrival(NamedTuple):
    message: ChatMessage
    roll: ChatRoll
    whispered: bool

    def __str__(self) -> str:
        return joined(str(self.roll), self.roll.dice and f"({self.roll.dice})", "whispered" if self.whispered else "")


class Fill(NamedTuple):
    arrival: Arrival
    match: Match

    def __str__(self) -> str:
        why = f" ({self.match.why})" if self.match.why else ""
        return f"{described(self.match)}, from {shorten(self.arrival.roll.dice, _LONGEST_DICE, placeholder='…')}{why}."


class Doubt(NamedTuple):
    arrival: Arrival
    options: tuple[Match, ...]


class Unread(NamedTuple):
    message: ChatMessage
    why: str


class RollDesk:
    """It commits nothing. Whoever does takes `next_fill` when the GM is ready for one, and says how that went."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._seen = campaign.jotting(_SEEN).split()
        self._in_hand = deque[Arrival](maxlen=_MOST_KEPT)
        self._queue: dict[Arrival, str] = {}  # With why the engine refused it, if it did.
        self._told_of_unread = 0.0
        self._checklist: Checklist | None = None
        self._weighed: dict[Arrival, list[Match]] = {}
        self.open = OpenSince(campaign)
        self.outcomes = deque[tuple[Arrival, str]](maxlen=_MOST_KEPT)
        self.unread: Unread | None = None  # The latest.

    def watch(self, checklist: Checklist, now: float) -> None:
        """To be shown every checklist that the GM is. A roll is weighed once against each, not at every key."""
        if checklist is not self._checklist:
            self._checklist, self._weighed = checklist, {}
            self.open.watch(checklist, now)

    def receive(self, message: ChatMessage) -> Unread | None:
        """Returns it if it cannot be read, and a check may be waiting for it: once a step, as there may be many."""
        if message.id in self._seen:
            return None
        try:
            said = read_message(message.markup, message.speaker_markup)
        except UnknownShape as fault:  # Its id is not kept: a sheet may send the rest under the same one.
            self.unread = Unread(message, str(fault))
            is_awaited = any(self._is_new(message, check) for check in self.open.checks)
            if not is_awaited or self._told_of_unread >= self.open.latest:
                return None
            self._told_of_unread = message.latest
            return self.unread
        if said.rolls:
            self._seen = [*self._seen, message.id][-_IDS_REMEMBERED:]
            self._campaign.jot(_SEEN, " ".join(self._seen))
            self._in_hand += (Arrival(message, roll, said.whispered) for roll in said.rolls)
        return None

    @property
    def in_hand(self) -> int:
        """How many wait for the GM to be ready."""
        return sum(bool(self._options(arrival)) for arrival in self._in_hand)

    def next_fill(self, *, watched: bool) -> Fill | None:
        """While the players are watching, what was whispered stays in hand."""
        for arrival in list(self._in_hand):
            if watched and arrival.whispered:
                continue
            if not self._options(arrival):
                self._done(arrival, f"Passed over: {self._why_unused(arrival)}.")
            elif (match := self._sure_match(arrival)) is None:
                self._ask_about(arrival)
            elif match.slot in self.open.ready:
                return Fill(arrival, match)
        return None

    def filled(self, fill: Fill) -> None:
        self._done(fill.arrival, f"Entered as {described(fill.match)}.")

    def refused(self, fill: Fill, why: str) -> None:
        self._ask_about(fill.arrival, why)

    def doubts(self) -> list[Doubt]:
        """The oldest first. One that has no check left to fill leaves the queue."""
        doubts = []
        for arrival, refusal in list(self._queue.items()):
            options = self._options(arrival)
            if not options:
                self._done(arrival, "Passed over: it was unclear, and its check has closed.")
            elif ready := tuple(_warned(one, refusal) for one in options if one.slot in self.open.ready):
                doubts.append(Doubt(arrival, ready))
        return doubts

    def ignore(self, arrival: Arrival) -> None:
        self._done(arrival, "You ignored it.")

    def _ask_about(self, arrival: Arrival, refusal: str = "") -> None:
        self._in_hand.remove(arrival)
        self._queue[arrival] = refusal
        if len(self._queue) > _MOST_KEPT:
            self._done(next(iter(self._queue)), "Passed over: too many were waiting.")

    def _done(self, arrival: Arrival, outcome: str) -> None:
        self._queue.pop(arrival, None)
        self._weighed.pop(arrival, None)
        if arrival in self._in_hand:
            self._in_hand.remove(arrival)
        self.outcomes.append((arrival, outcome))

    def _is_new(self, message: ChatMessage, check: OpenCheck) -> bool:
        return message.earliest >= self.open.of(check)

    def _matched(self, arrival: Arrival, checks: Sequence[OpenCheck]) -> Rolls:
        position = self._campaign.position
        return sifted(match_rolls([arrival.roll], checks, position.party, position.procedure.sheet))

    def _in_time_for(self, arrival: Arrival) -> list[OpenCheck]:
        return [check for check in self.open.checks if arrival.message.latest >= self.open.of(check)]

    def _sure_match(self, arrival: Arrival) -> Match | None:
        taken = self._matched(arrival, self._in_time_for(arrival)).taken
        return next((match for match in taken if not self._misgiving(arrival, match.slot)), None)

    def _misgiving(self, arrival: Arrival, check: OpenCheck) -> str:
        if not self._is_new(arrival.message, check):
            return _PERHAPS_OLD
        if check.call is None:
            return ""
        expected = self.open.was_expected(check, arrival.message.latest)
        return why_perhaps_stray(arrival.roll, check.call, self._campaign.position, expected=expected)

    def _is_a_repeat(self, arrival: Arrival) -> bool:
        """The button of a check that has closed was clicked again."""
        if any(check.call and says_what_it_is_for(arrival.roll, check.call) for check in self.open.checks):
            return False
        return any(has_title(arrival.roll, title) for title in self.open.closed_titles)

    def _options(self, arrival: Arrival) -> list[Match]:
        if arrival not in self._weighed:
            self._weighed[arrival] = self._weigh(arrival)
        return self._weighed[arrival]

    def _weigh(self, arrival: Arrival) -> list[Match]:
        if self._is_a_repeat(arrival):
            return []
        rolls = self._matched(arrival, self._in_time_for(arrival))
        options = rolls.doubt.options if rolls.doubt else rolls.taken
        return [_warned(one, self._misgiving(arrival, one.slot)) for one in options]

    def _why_unused(self, arrival: Arrival) -> str:
        if self._is_a_repeat(arrival):
            return "its check has closed"
        rolls = self._matched(arrival, self.open.checks)
        return "it was rolled before its check opened" if rolls.taken or rolls.doubt else "it fits no open check"


def _warned(match: Match, warning: str) -> Match:
    return replace(match, why="; ".join(filter(None, (warning, match.why))))
