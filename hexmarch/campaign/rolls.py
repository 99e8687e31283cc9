"""Taking rolls from Roll20's chat. Whoever calls this asks the GM about those in doubt, and runs the commands."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.campaign.totals import beyond_the_dice
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.roster import Roster
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.text import counted, listed
from hexmarch.engine.views.checklist import OpenCheck, Prompt
from hexmarch.roll20.pasted import Match as Match
from hexmarch.roll20.pasted import Paste, Unclear, read_paste


class NoRolls(Impossible):
    """The text is nothing from the chat, so it may be something else."""


class Rolls(Struct, frozen=True):
    """Nothing is entered until the last doubt is settled, so that they are one undo."""

    paste: Paste
    taken: tuple[Match, ...]
    unsettled: tuple[Unclear, ...]

    @property
    def doubt(self) -> Unclear | None:
        """The next roll to ask about, with the checks that it could still fill."""
        return self.unsettled[0] if self.unsettled else None

    def answered(self, match: Match | None) -> "Rolls":
        """With the doubt settled as one of its options, or ignored."""
        taken = (*self.taken, match) if match else self.taken
        return Rolls(self.paste, taken, _still_open(self.unsettled[1:], taken))

    def commands(self, checks: Sequence[OpenCheck]) -> list[str]:
        """`checks` are those open now, which may be fewer than when the text was read."""
        return [*(command for match in self._in_order(checks) for command in match.commands), *self.paste.sheets]

    def summary(self, checks: Sequence[OpenCheck]) -> str:
        sentences = []
        if matches := self._in_order(checks):
            entered = (f"{described(match)} ({match.why})" if match.why else described(match) for match in matches)
            sentences.append(f"Entered {listed(entered)}.")
        if self.paste.sheets:
            sentences.append(f"Took {counted(len(self.paste.sheets), 'character sheet')}.")
        return " ".join([*sentences, *(f"Ignored: {one}" for one in self.paste.ignored)])

    def _in_order(self, checks: Sequence[OpenCheck]) -> list[Match]:
        return [match for check in checks for match in self.taken if match.slot.id == check.id]


def read_answers(text: str, prompt: Prompt, party: Roster, layout: SheetLayout) -> Rolls:
    """Rolls for the checks that are held back are taken only along with every roll that must come first."""
    if prompt.slots and prompt.held_back:
        whole = read_rolls(text, (*prompt.slots, *prompt.held_back), party, layout)
        if all(any(match.slot == slot for match in whole.taken) for slot in prompt.slots):
            return whole
    return read_rolls(text, prompt.slots, party, layout)


def read_rolls(text: str, checks: Sequence[OpenCheck], party: Roster, layout: SheetLayout) -> Rolls:
    paste = read_paste(text, checks, party, layout)
    if not (paste.matches or paste.unclear or paste.sheets):
        if paste.ignored and checks and not any(check.call for check in checks):
            raise Impossible(f"Only the players' rolls are read from chat. Type {checks[0].ask} instead.")
        if paste.ignored:
            raise Impossible(" ".join([*paste.ignored[:3], "Paste it again once its check is open."]))
        raise NoRolls("The pasted text holds no roll and no character line.")
    return sifted(paste)


def sifted(paste: Paste) -> Rolls:
    """A total that the dice cannot give joins the doubts."""
    taken = tuple(match for match in paste.matches if not suspicion(match))
    suspect = [Unclear(described(match), (match,)) for match in paste.matches if suspicion(match)]
    return Rolls(paste, taken, _still_open([*suspect, *paste.unclear], taken))


def question_about(options: Sequence[Match]) -> str:
    return "Does this count?" if len({match.slot.id for match in options}) == 1 else "Which check is this?"


def suspicion(match: Match) -> str:
    return beyond_the_dice(match.slot, str(match.total))


def described(match: Match) -> str:
    call = match.slot.call
    if call is None:
        return str(match.total)
    return f"{call.title}: {call.who} {match.total}" if call.who else f"{call.title}: {match.total}"


def _still_open(rolls: Sequence[Unclear], taken: Sequence[Match]) -> tuple[Unclear, ...]:
    filled = {match.slot.id for match in taken}
    narrowed = (
        replace(roll, options=tuple(one for one in roll.options if one.slot.id not in filled)) for roll in rolls
    )
    return tuple(roll for roll in narrowed if roll.options)
