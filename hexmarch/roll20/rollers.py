"""Which member made a roll: its speaker or whoever that player plays, unless the roll itself names its character."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from hexmarch.engine.roster import Roster
from hexmarch.engine.views.checklist import Call
from hexmarch.roll20.sheet_line import member_called
from hexmarch.roll20.transcript import ChatRoll

# What players hang on a display name: "(he/him)", "| Sam", ", AC: 15", "hp 9/12".
_TRIMMINGS = re.compile(r" ?[(\[|].*|,? (?:[^\W\d]{1,4}:? ?)?[0-9].*")
_PARTICLES = {"the", "of", "de", "du", "da", "di", "del", "la", "le", "van", "von", "der", "al", "ibn", "bin"}
_SENTENCE_END = tuple(".!?…")


class Roller(NamedTuple):
    name: str = ""  # The likeliest member, if there is one.
    in_doubt: bool = False
    note: str = ""


def roller(roll: ChatRoll, fitting: Sequence[Call], party: Roster) -> Roller:
    """Where the text can be read in two ways, the bonus that was rolled is the witness."""
    speaker = _member(roll.speaker, party)
    borne_out = {call.who for call in fitting if roll.bonus in (call.bonus, own_bonus(call, party))}
    if roll.character:
        named = _member(roll.character, party)
        return Roller(named or speaker or _played_by(roll.speaker, fitting, borne_out, party).name, in_doubt=not named)
    if named := _member(roll.beneath, party):
        if speaker in ("", named):
            return Roller(named, in_doubt=not speaker and bool(borne_out) and named not in borne_out)
        if named in borne_out and speaker not in borne_out:
            return Roller(named)
        return Roller(speaker, in_doubt=True)
    if not speaker and (played := _played_by(roll.speaker, fitting, borne_out, party)).name:
        if played.in_doubt:
            return played
        speaker = played.name
    if any(member_called(_first_word(rival), party) for rival in roll.rivals):
        return Roller(speaker, in_doubt=True)
    if speaker and roll.beneath.casefold().startswith((f"{speaker.casefold()}'s ", f"{speaker.casefold()}’s ")):
        return Roller(speaker, in_doubt=True)  # A familiar or a mount.
    if _is_a_name(roll.beneath):
        return Roller(speaker, speaker not in borne_out, f'"{roll.beneath}" under it was taken for talk')
    return Roller(speaker, in_doubt=bool(roll.rivals) and speaker not in borne_out)


def _played_by(speaker: str, fitting: Sequence[Call], borne_out: Collection[str], party: Roster) -> Roller:
    """For someone who speaks under their own name. Of several members whom they play, the bonus must pick one."""
    names = {speaker.casefold(), _TRIMMINGS.sub("", speaker).casefold()} - {""}
    theirs = [member.name for member in party.present if member.player.casefold() in names]
    if len(theirs) == 1:
        return Roller(theirs[0])
    due = [name for name in theirs if any(call.who == name for call in fitting)]
    likely = [name for name in due if name in borne_out]
    return Roller(next(iter(likely or due), ""), in_doubt=len(likely) != 1)


def own_bonus(call: Call, party: Roster) -> int:
    """Before their state takes anything off it."""
    member = party.find(call.who)
    return member.bonus(call.skill) if member else call.bonus


def _member(text: str, party: Roster) -> str:
    """Both "Ash Greymantle" and "Ash, AC: 15" are Ash. "Ash hums a song" is not."""
    name = _TRIMMINGS.sub("", text)
    member = party.find(text) or party.find(name)
    if member is None and _is_a_name(name):
        member = member_called(name, party)
    return member.name if member else ""


def _is_a_name(text: str) -> bool:
    initials = [word.lstrip("\"“'")[:1] for word in text.split() if word not in _PARTICLES]
    capitalised = all(initial.isalpha() and not initial.islower() for initial in initials)
    return bool(initials) and capitalised and not text.endswith(_SENTENCE_END)


def _first_word(text: str) -> str:
    return re.split(r"[ ,]", text)[0]
