"""The players' view, for as long as it is on: what the screen is drawn from, and what its keys may do."""

from collections.abc import Callable, Sequence

from hexmarch.campaign.campaign import Behind, Campaign, Result
from hexmarch.engine.commands.decide import open_line
from hexmarch.engine.play import Position
from hexmarch.engine.refusals import AgainstRules, Refusal
from hexmarch.engine.views.players.commands import Declined, rehearse
from hexmarch.engine.views.players.position import known_position


class PlayersView:
    def __init__(self, campaign: Campaign, key: str) -> None:
        """`key` is the one that turns it off."""
        self._campaign, self._key = campaign, key
        self._known: tuple[Position, Position] | None = None
        self.first_line = campaign.position.state.lines + 1
        self.rulings: list[str] = []  # The GM's own history of them may hold secrets.
        self.kept_for_gm: list[Callable[[], object]] = []  # To be done when the view goes off.
        self.start_afresh()

    def start_afresh(self) -> None:
        """Undo and redo keep to the steps that the players have watched from here on."""
        self._first_step = self._last_step = self._campaign.head.step

    @property
    def position(self) -> Position:
        whole = self._campaign.position
        if self._known is None or self._known[0] is not whole:
            self._known = whole, known_position(whole)
        return self._known[1]

    def declined(self) -> Declined:
        """Always the same words, so that they do not tell why."""
        return Declined(f"Not in the players' view: press {self._key} first.")

    def do(self, *commands: str) -> Result:
        try:
            answers = rehearse(self.position, commands)
        except Declined:
            raise self.declined() from None
        except AgainstRules:
            raise
        except Refusal as refusal:
            refusal.args = (f"{refusal} (For what the players do not know, press {self._key} first.)",)
            raise
        if answers:
            return Result(answers=answers)
        step, names = self._campaign.head.step, {open_line(self.position, command)[1] for command in commands}
        if ("undo" in names and step <= self._first_step) or ("redo" in names and step >= self._last_step):
            raise self.declined()
        was_due = self._firing()
        result = self._commit(commands)
        if result.rewound:  # The command that it names may hold a secret die.
            return result._replace(rewound="Undone." if "undo" in names else "Redone.")
        if was_due or not (firing := self._firing()):
            return result
        # To stop and ask would announce the encounter, and to play on would lose it. It is an undo of its own.
        return Result([*result.lines, *self._commit(firing).lines])

    def fire_if_due(self, also: Sequence[str]) -> Result | None:
        """For an encounter that fell due before the view went on: the key that would play on past it fires it."""
        try:
            rehearse(self.position, also)
        except Refusal:  # It is to be refused in the usual words, whether or not anything is due.
            return None
        firing = self._firing()
        return self._commit([*firing, *also]) if firing else None

    def _firing(self) -> tuple[str, ...]:
        """The commands of the GM's own Enter, if that would fire an encounter."""
        whole = self._campaign.position
        return whole.procedure.checklist(whole).prompt.firing

    def _commit(self, commands: Sequence[str]) -> Result:
        try:
            result = self._campaign.do(*commands, watched=True)
        except Behind:
            self.start_afresh()
            raise
        except Refusal:
            raise self.declined() from None
        if not result.rewound:
            self._last_step = self._campaign.head.step
        return result
